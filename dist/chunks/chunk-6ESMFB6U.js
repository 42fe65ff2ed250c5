"use strict";
var f=Object.defineProperty;var n=Object.getOwnPropertyDescriptor;var o=Object.getOwnPropertyNames;var p=Object.prototype.hasOwnProperty;var t=(b,a)=>{for(var c in a)f(b,c,{get:a[c],enumerable:!0})},v=(b,a,c,r)=>{if(a&&typeof a=="object"||typeof a=="function")for(let e of o(a))!p.call(b,e)&&e!==c&&f(b,e,{get:()=>a[e],enumerable:!(r=n(a,e))||r.enumerable});return b};var x=b=>v(f({},"__esModule",{value:!0}),b);var g={};t(g,{a:()=>s,b:()=>d});module.exports=x(g);var s="0.1.1",d="aa0f1cb7acd7eb6f";0&&(module.exports={a,b});
module.exports={__esModule:true,...module.exports};
