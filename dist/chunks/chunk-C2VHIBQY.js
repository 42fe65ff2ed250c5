"use strict";
var r=Object.defineProperty;var o=Object.getOwnPropertyDescriptor;var p=Object.getOwnPropertyNames;var t=Object.prototype.hasOwnProperty;var v=(e,a)=>{for(var d in a)r(e,d,{get:a[d],enumerable:!0})},x=(e,a,d,s)=>{if(a&&typeof a=="object"||typeof a=="function")for(let b of p(a))!t.call(e,b)&&b!==d&&r(e,b,{get:()=>a[b],enumerable:!(s=o(a,b))||s.enumerable});return e};var f=e=>x(r({},"__esModule",{value:!0}),e);var g={};v(g,{a:()=>c,b:()=>n});module.exports=f(g);var c="0.1.0",n="8d6dabeae053c8ab";0&&(module.exports={a,b});
module.exports={__esModule:true,...module.exports};
