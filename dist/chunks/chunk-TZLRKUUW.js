"use strict";
var r=Object.defineProperty;var o=Object.getOwnPropertyDescriptor;var p=Object.getOwnPropertyNames;var t=Object.prototype.hasOwnProperty;var v=(e,a)=>{for(var c in a)r(e,c,{get:a[c],enumerable:!0})},x=(e,a,c,s)=>{if(a&&typeof a=="object"||typeof a=="function")for(let b of p(a))!t.call(e,b)&&b!==c&&r(e,b,{get:()=>a[b],enumerable:!(s=o(a,b))||s.enumerable});return e};var d=e=>x(r({},"__esModule",{value:!0}),e);var g={};v(g,{a:()=>f,b:()=>n});module.exports=d(g);var f="0.1.0",n="60b566ce13af5c6e";0&&(module.exports={a,b});
module.exports={__esModule:true,...module.exports};
