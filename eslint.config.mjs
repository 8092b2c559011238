import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: [".venv/", "_build/", "node_modules/"] },
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    rules: { eqeqeq: "error", "no-var": "error", "prefer-const": ["error", { destructuring: "all" }] },
  },
  { files: ["**/*worker*.js"], languageOptions: { globals: globals.worker } },
  // The mathematics runs under Node in the tests, so it may not touch the page.
  {
    files: ["linclass/widgets/js/maths/**"],
    rules: { "no-restricted-globals": ["error", "document", "window"] },
  },
];
