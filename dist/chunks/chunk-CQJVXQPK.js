"use strict";
var r=Object.defineProperty;var p=Object.getOwnPropertyDescriptor;var t=Object.getOwnPropertyNames;var v=Object.prototype.hasOwnProperty;var x=(e,a)=>{for(var d in a)r(e,d,{get:a[d],enumerable:!0})},c=(e,a,d,s)=>{if(a&&typeof a=="object"||typeof a=="function")for(let b of t(a))!v.call(e,b)&&b!==d&&r(e,b,{get:()=>a[b],enumerable:!(s=p(a,b))||s.enumerable});return e};var f=e=>c(r({},"__esModule",{value:!0}),e);var g={};x(g,{a:()=>n,b:()=>o});module.exports=f(g);var n="0.1.0",o="0de600804db5a132";0&&(module.exports={a,b});
module.exports={__esModule:true,...module.exports};
