"use strict";
var r=Object.defineProperty;var n=Object.getOwnPropertyDescriptor;var o=Object.getOwnPropertyNames;var p=Object.prototype.hasOwnProperty;var t=(e,a)=>{for(var f in a)r(e,f,{get:a[f],enumerable:!0})},v=(e,a,f,s)=>{if(a&&typeof a=="object"||typeof a=="function")for(let d of o(a))!p.call(e,d)&&d!==f&&r(e,d,{get:()=>a[d],enumerable:!(s=n(a,d))||s.enumerable});return e};var x=e=>v(r({},"__esModule",{value:!0}),e);var g={};t(g,{a:()=>b,b:()=>c});module.exports=x(g);var b="0.1.0",c="6ded54ed9010ff7c";0&&(module.exports={a,b});
module.exports={__esModule:true,...module.exports};
