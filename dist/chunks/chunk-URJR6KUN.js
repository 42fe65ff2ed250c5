"use strict";
var s=Object.defineProperty;var f=Object.getOwnPropertyDescriptor;var c=Object.getOwnPropertyNames;var d=Object.prototype.hasOwnProperty;var g=(e,t)=>{for(var a in t)s(e,a,{get:t[a],enumerable:!0})},$=(e,t,a,r)=>{if(t&&typeof t=="object"||typeof t=="function")for(let i of c(t))!d.call(e,i)&&i!==a&&s(e,i,{get:()=>t[i],enumerable:!(r=f(t,i))||r.enumerable});return e};var m=e=>$(s({},"__esModule",{value:!0}),e);var y={};g(y,{a:()=>l,b:()=>n});module.exports=m(y);var o=require("./chunk-FONCKJ2O.js"),u=require("./chunk-OTTZFJNB.js"),p=/[\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069]|(?<=##)\[/g;function l(e){return`${JSON.stringify(e,null,2).replace(p,o.g)}
`}function*n({datasets:e,diagnostics:t}){let a=(r,i)=>l(r).trimEnd().replaceAll(`
`,`
${i}`);yield`{
  "datasets": [`;for(let{0:r,1:i}of e.entries())yield`${r>0?",":""}
    ${a((0,u.Eb)(i),"    ")}`;yield`${e.length>0?`
  `:""}],
  "diagnostics": ${a(t,"  ")}
}
`}0&&(module.exports={a,b});
module.exports={__esModule:true,...module.exports};
