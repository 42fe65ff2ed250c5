"use strict";
var p=Object.defineProperty;var E=Object.getOwnPropertyDescriptor;var N=Object.getOwnPropertyNames;var S=Object.prototype.hasOwnProperty;var y=(r,e)=>{for(var t in e)p(r,t,{get:e[t],enumerable:!0})},F=(r,e,t,u)=>{if(e&&typeof e=="object"||typeof e=="function")for(let n of N(e))!S.call(r,n)&&n!==t&&p(r,n,{get:()=>e[n],enumerable:!(u=E(e,n))||u.enumerable});return r};var _=r=>F(p({},"__esModule",{value:!0}),r);var R={};y(R,{a:()=>s,b:()=>f,c:()=>m,d:()=>$,e:()=>g,f:()=>d,g:()=>L,h:()=>h,i:()=>j,j:()=>w,k:()=>x,l:()=>l,m:()=>A});module.exports=_(R);var o=require("./chunk-R566GZP6.js"),c=300,b=600,v=/[`|<]|\]\(|-->|##\[|\\$|^$/,C=/(?<=^|\s)([("']?)(?:`([^`]+)`|([^\s(]+\(\S*\)|\S+?))([.,;:)"'?]{0,3})(?=\s|$)/g,M=new RegExp("^(?![\\da-fA-F]{7})(\\p{L}[\\p{L}\\p{M}'\u2019-]*|[\\d,]+|[\u2026\u2192])$","u");function s(r){let e=(0,o.W)(r,c);return v.test(e)?f(e):`\`${e}\``}function f(r){let e=/[^\p{L}\p{M}\p{N} ._]|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])|(?<=www)\./giu;return`<code>${(0,o.W)(r,c).replace(e,t=>`&#${t.codePointAt(0)};`)}</code>`}function m(r){return(0,o.W)(r,b).replace(C,(e,...t)=>{let{0:u,1:n,2:a="",3:i}=t;return M.test(a)?e:`${u}${s(n??a)}${i}`})}function $(r,e){if(e===null||!/^https?:\/\//.test(e))return r;let t=u=>Buffer.from(u).toString("hex").toUpperCase().replace(/../g,"%$&");return`[${r}](${e.replace(/[^\w%#&*+,./:;=?@~-]/gu,t)})`}var g={error:"\u274C",warning:"\u26A0\uFE0F"};function d(...r){return r.flat().filter(e=>e!=="").join(`

`)}function L(r){return r.map(e=>`- ${e}`).join(`
`)}function h(r,e){if(e.length===0)return"";let t=r.map((n,a)=>e.some(i=>i[a]!=="")),u=n=>`| ${n.filter((a,i)=>t[i]).join(" | ")} |`;return[r,r.map(()=>":--"),...e].map(u).join(`
`)}function j(r,e){return e===""?"":`<details><summary>${r}</summary>

${e}

</details>`}function w(r){return`\`\`\`mermaid
${r}
\`\`\``}function x(r){return r.trimEnd().replace(/^/gm,"    ")}function l(r,e){return r.length>e?`\u2026 and ${(r.length-e).toLocaleString("en")} more`:""}function A(r,e){return[...r.slice(0,e).map(s),l(r,e)].filter(t=>t!=="")}0&&(module.exports={a,b,c,d,e,f,g,h,i,j,k,l,m});
module.exports={__esModule:true,...module.exports};
