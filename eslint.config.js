import js from "@eslint/js";
import globals from "globals";
import typescript from "typescript-eslint";

export default [
  { ignores: ["dist", "target"] },
  js.configs.recommended,
  ...typescript.configs.strict,
  { files: ["tests/**", "web/build/*.js"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
