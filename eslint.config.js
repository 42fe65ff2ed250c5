import js from "@eslint/js";
import globals from "globals";
import typescript from "typescript-eslint";

const core = ["collections", "secrets", "sql", "sources", "lineage", "delta", "report"];
const outer = ["project", "review", "history", "publish", "http", "hive", "datahub", "openlineage", "ci", "github", "gitlab", "cli"];
const layers = [...core, ...outer];
const inputOutput = ["node:fs", "node:fs/*", "node:child_process", "node:http", "node:https", "simple-git", "axios", "@actions/*"];

/** Of a file below `src/`. A path leaves its layer only by going up that far, as `types/hive/` is not `src/hive/`. */
const depths = [1, 2, 3, 4, 5];

/** A folder may import only from those before it, and the core does no I/O. */
const importDirection = layers.slice(0, -1).flatMap((folder, index) => depths.map((depth) => ({
  files: [`src/${folder}/${"*/".repeat(depth - 1)}*.ts`],
  rules: {
    "no-restricted-imports": ["error", {
      patterns: [
        { regex: `^(\\.\\./){${depth}}(${layers.slice(index + 1).join("|")})/`, message: `Imports point one way: ${layers.join(" ← ")}.` },
        ...(core.includes(folder) ? [{ group: inputOutput, message: `${folder}/ does no I/O.` }] : []),
      ],
    }],
  },
})));

export default typescript.config(
  { ignores: ["dist", ".cache"] },
  js.configs.recommended,
  typescript.configs.strict,
  { languageOptions: { globals: globals.node } },
  {
    files: ["src/**/*.ts"],
    extends: [typescript.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      "@typescript-eslint/explicit-function-return-type": ["error", { allowExpressions: true }],
      "@typescript-eslint/consistent-type-assertions": ["error", { assertionStyle: "never" }],
      "@typescript-eslint/switch-exhaustiveness-check": ["error", { considerDefaultExhaustiveForUnions: true }],
      "max-len": ["error", { code: 130, ignoreStrings: true, ignoreTemplateLiterals: true, ignoreRegExpLiterals: true }],
    },
  },
  importDirection,
);
