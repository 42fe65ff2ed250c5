// Until V8 has optimised a function, `for … of` and `[a, b] = …` go through an iterator even for an array, and most of a
// command's code never runs long enough to be optimised. Where the types say that it is an array, dist/ uses indexes,
// and the loops of array-methods.mjs.
import { resolve } from "node:path";
import ts from "typescript";
import * as methods from "./array-methods.mjs";

const IMPORT = `import * as array$ from ${JSON.stringify(resolve("scripts/array-methods.mjs"))};`;

export function indexedArrays() {
  const host = { ...ts.sys, onUnRecoverableConfigFileDiagnostic: () => undefined };
  const { fileNames, options } = ts.getParsedCommandLineOfConfigFile(resolve("tsconfig.json"), {}, host);
  const program = ts.createProgram(fileNames, options);
  const checker = program.getTypeChecker();
  const isArray = (node) => {
    const type = checker.getTypeAtLocation(node);
    return !(type.flags & ts.TypeFlags.Any) && checker.isArrayLikeType(type);
  };
  const load = ({ path }) => {
    const file = program.getSourceFile(path);
    return file && { contents: IMPORT + rewritten(file, isArray), loader: "ts" };
  };
  return { name: "indexed-arrays", setup: ({ onLoad }) => onLoad({ filter: /\.ts$/, namespace: "file" }, load) };
}

function rewritten(file, isArray) {
  const textOf = (node) => {
    if (ts.isForOfStatement(node) && !node.awaitModifier && isArray(node.expression)) {
      const [items, index] = [`items$${node.pos}`, `index$${node.pos}`];
      const head = `for (let ${index} = 0, ${items} = ${textOf(node.expression)}; ${index} < ${items}.length; ${index}++)`;
      return `${head} { ${textOf(node.initializer)} = ${items}[${index}]; ${textOf(node.statement)} }`;
    }
    if (ts.isArrayBindingPattern(node) && !node.elements.some((each) => each.dotDotDotToken) && isArray(node)) {
      const members = node.elements.flatMap((each, index) => (each.name ? `${index}: ${textOf(each)}` : []));
      return `{ ${members.join(", ")} }`;
    }
    if (ts.isCallExpression(node) && !ts.isOptionalChain(node) && ts.isPropertyAccessExpression(node.expression)) {
      const { expression: items, name } = node.expression;
      if (Object.hasOwn(methods, name.text) && node.arguments.length === 1 && isArray(items))
        return `array$.${name.text}(${textOf(items)}, ${textOf(node.arguments[0])})`;
    }
    let [text, copied] = ["", node.getStart()];
    ts.forEachChild(node, (child) => {
      text += file.text.slice(copied, child.getStart()) + textOf(child);
      copied = child.end;
    });
    return text + file.text.slice(copied, node.end);
  };
  return textOf(file);
}
