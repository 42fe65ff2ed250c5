"use strict";
var u=Object.defineProperty;var b=Object.getOwnPropertyDescriptor;var g=Object.getOwnPropertyNames;var h=Object.prototype.hasOwnProperty;var S=(n,a)=>{for(var t in a)u(n,t,{get:a[t],enumerable:!0})},w=(n,a,t,r)=>{if(a&&typeof a=="object"||typeof a=="function")for(let e of g(a))!h.call(n,e)&&e!==t&&u(n,e,{get:()=>a[e],enumerable:!(r=b(a,e))||r.enumerable});return n};var j=n=>w(u({},"__esModule",{value:!0}),n);var x={};S(x,{a:()=>d,b:()=>v});module.exports=j(x);var s=require("./chunk-6ZTOPBAO.js"),f=require("./chunk-2OOM7GJF.js"),$=require("./chunk-FONCKJ2O.js"),y=require("./chunk-OTTZFJNB.js"),o=require("node:fs"),l=require("node:path"),c=1,N=(0,s.A)({name:(0,s.G)(),type:(0,s.y)((0,s.G)(),null),partition:(0,s.B)((0,s.r)(),!1),comment:(0,s.y)((0,s.G)(),null)}),J=(0,s.M)((0,s.G)(),(0,s.j)(),(0,s.A)({version:(0,s.u)(c,`this release reads version ${c} only`),tables:(0,s.q)((0,s.A)({name:(0,s.G)(),columns:(0,s.q)(N)}))}));function d(n,a){let t=(0,s.N)(J,a,{abortEarly:!0});if(t.success)return new Map(t.output.tables.map(({name:m,columns:i})=>[m,i]));let{0:r}=t.issues,e=(0,s.a)(r),p=e?`${e}: ${r.message}`:r.message;throw new $.a(`${n} is not a schema snapshot (${p}); run "lineage-delta schemas pull".`)}function v(n,a,t){let r=[...t].sort(({0:m},{0:i})=>(0,y.Fb)(m,i)).map(({0:m,1:i})=>`    {"name":${JSON.stringify(m)},"columns":[
${O(i)}
    ]}`),e=(0,l.resolve)(n.folder,(0,f.e)(a)),p=`${e}.${process.pid}.tmp`;return(0,o.mkdirSync)((0,l.dirname)(e),{recursive:!0}),(0,o.writeFileSync)(p,`{
  "version": ${c},
  "tables": [
${r.join(`,
`)}
  ]
}
`),(0,o.renameSync)(p,e),e}function O(n){return n.map(({name:a,type:t,partition:r,comment:e})=>JSON.stringify({name:a,type:t,partition:r||void 0,comment:e??void 0})).map(a=>`      ${a}`).join(`,
`)}0&&(module.exports={a,b});
module.exports={__esModule:true,...module.exports};
