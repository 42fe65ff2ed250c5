"use strict";
var r=Object.defineProperty;var n=Object.getOwnPropertyDescriptor;var o=Object.getOwnPropertyNames;var p=Object.prototype.hasOwnProperty;var t=(b,a)=>{for(var f in a)r(b,f,{get:a[f],enumerable:!0})},v=(b,a,f,s)=>{if(a&&typeof a=="object"||typeof a=="function")for(let e of o(a))!p.call(b,e)&&e!==f&&r(b,e,{get:()=>a[e],enumerable:!(s=n(a,e))||s.enumerable});return b};var x=b=>v(r({},"__esModule",{value:!0}),b);var g={};t(g,{a:()=>c,b:()=>d});module.exports=x(g);var c="0.1.1",d="b7d2215f8bf87c67";0&&(module.exports={a,b});
module.exports={__esModule:true,...module.exports};
