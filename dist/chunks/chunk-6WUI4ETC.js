"use strict";
var s=Object.defineProperty;var t=Object.getOwnPropertyDescriptor;var v=Object.getOwnPropertyNames;var x=Object.prototype.hasOwnProperty;var c=(e,a)=>{for(var r in a)s(e,r,{get:a[r],enumerable:!0})},d=(e,a,r,n)=>{if(a&&typeof a=="object"||typeof a=="function")for(let b of v(a))!x.call(e,b)&&b!==r&&s(e,b,{get:()=>a[b],enumerable:!(n=t(a,b))||n.enumerable});return e};var f=e=>d(s({},"__esModule",{value:!0}),e);var g={};c(g,{a:()=>o,b:()=>p});module.exports=f(g);var o="0.1.1",p="7eb0a95040e679b3";0&&(module.exports={a,b});
module.exports={__esModule:true,...module.exports};
