"use strict";
var p=Object.defineProperty;var S=Object.getOwnPropertyDescriptor;var _=Object.getOwnPropertyNames;var x=Object.prototype.hasOwnProperty;var y=(t,e)=>{for(var r in e)p(t,r,{get:e[r],enumerable:!0})},E=(t,e,r,u)=>{if(e&&typeof e=="object"||typeof e=="function")for(let n of _(e))!x.call(t,n)&&n!==r&&p(t,n,{get:()=>e[n],enumerable:!(u=S(e,n))||u.enumerable});return t};var F=t=>E(p({},"__esModule",{value:!0}),t);var R={};y(R,{a:()=>s,b:()=>f,c:()=>m,d:()=>$,e:()=>g,f:()=>d,g:()=>h,h:()=>w,i:()=>L,j:()=>j,k:()=>A,l:()=>l,m:()=>N});module.exports=F(R);var o=require("./chunk-QHXSKZLW.js"),c=300,b=600,v=/[`|<]|\]\(|-->|##\[|\\$|^$/,C=/(?<=^|\s)([("']?)(?:`([^`]+)`|([^\s(]+\(\S*\)|\S+?))([.,;:)"'?]{0,3})(?=\s|$)/g,M=new RegExp("^(?![\\da-fA-F]{7})(\\p{L}[\\p{L}\\p{M}'\u2019-]*|[\\d,]+|[\u2026\u2192])$","u");function s(t){let e=(0,o.W)(t,c);return v.test(e)?f(e):`\`${e}\``}function f(t){let e=/[^\p{L}\p{M}\p{N} ._]|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])|(?<=www)\./giu;return`<code>${(0,o.W)(t,c).replace(e,r=>`&#${r.codePointAt(0)};`)}</code>`}function m(t){return(0,o.W)(t,b).replace(C,(e,...r)=>{let{0:u,1:n,2:a="",3:i}=r;return M.test(a)?e:`${u}${s(n??a)}${i}`})}function $(t,e){if(e===null||!/^https?:\/\//.test(e))return t;let r=u=>Buffer.from(u).toString("hex").toUpperCase().replace(/../g,"%$&");return`[${t}](${e.replace(/[^\w%#&*+,./:;=?@~-]/gu,r)})`}var g={error:"\u274C",warning:"\u26A0\uFE0F"};function d(...t){return t.flat().filter(e=>e!=="").join(`

`)}function h(t){return t.map(e=>`- ${e}`).join(`
`)}function w(t,e){if(e.length===0)return"";let r=t.map((n,a)=>e.some(i=>i[a]!=="")),u=n=>`| ${n.filter((a,i)=>r[i]).join(" | ")} |`;return[t,t.map(()=>":--"),...e].map(u).join(`
`)}function L(t,e){return e===""?"":`<details><summary>${t}</summary>

${e}

</details>`}function j(t){return`\`\`\`mermaid
${t}
\`\`\``}function A(t){return t.trimEnd().replace(/^/gm,"    ")}function l(t,e){return t.length>e?`\u2026 and ${(t.length-e).toLocaleString("en")} more`:""}function N(t,e){return[...t.slice(0,e).map(s),l(t,e)].filter(r=>r!=="")}0&&(module.exports={a,b,c,d,e,f,g,h,i,j,k,l,m});
module.exports={__esModule:true,...module.exports};
