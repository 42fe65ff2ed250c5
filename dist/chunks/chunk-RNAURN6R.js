"use strict";
var u=Object.defineProperty;var b=Object.getOwnPropertyDescriptor;var g=Object.getOwnPropertyNames;var h=Object.prototype.hasOwnProperty;var w=(n,a)=>{for(var t in a)u(n,t,{get:a[t],enumerable:!0})},S=(n,a,t,r)=>{if(a&&typeof a=="object"||typeof a=="function")for(let e of g(a))!h.call(n,e)&&e!==t&&u(n,e,{get:()=>a[e],enumerable:!(r=b(a,e))||r.enumerable});return n};var j=n=>S(u({},"__esModule",{value:!0}),n);var O={};w(O,{a:()=>d,b:()=>v});module.exports=j(O);var f=require("./chunk-Q26TFWXG.js"),s=require("./chunk-7OSUJKB7.js"),$=require("./chunk-HRO5UDU4.js"),y=require("./chunk-EYYZBXB3.js"),o=require("node:fs"),l=require("node:path"),c=1,x=(0,s.w)({name:(0,s.C)(),type:(0,s.u)((0,s.C)(),null),partition:(0,s.x)((0,s.n)(),!1),comment:(0,s.u)((0,s.C)(),null)}),J=(0,s.G)((0,s.C)(),(0,s.i)(),(0,s.w)({version:(0,s.q)(c,`this release reads version ${c} only`),tables:(0,s.m)((0,s.w)({name:(0,s.C)(),columns:(0,s.m)(x)}))}));function d(n,a){let t=(0,s.H)(J,a,{abortEarly:!0});if(t.success)return new Map(t.output.tables.map(({name:m,columns:i})=>[m,i]));let[r]=t.issues,e=(0,s.a)(r),p=e?`${e}: ${r.message}`:r.message;throw new y.a(`${n} is not a schema snapshot (${p}); run "lineage-delta schemas pull".`)}function v(n,a,t){let r=[...t].sort(([m],[i])=>(0,f.a)(m,i)).map(([m,i])=>`    {"name":${JSON.stringify(m)},"columns":[
${N(i)}
    ]}`),e=(0,l.resolve)(n.folder,(0,$.d)(a)),p=`${e}.${process.pid}.tmp`;return(0,o.mkdirSync)((0,l.dirname)(e),{recursive:!0}),(0,o.writeFileSync)(p,`{
  "version": ${c},
  "tables": [
${r.join(`,
`)}
  ]
}
`),(0,o.renameSync)(p,e),e}function N(n){return n.map(({name:a,type:t,partition:r,comment:e})=>JSON.stringify({name:a,type:t,partition:r||void 0,comment:e??void 0})).map(a=>`      ${a}`).join(`,
`)}0&&(module.exports={a,b});
module.exports={__esModule:true,...module.exports};
