import js from "@eslint/js";
import globals from "globals";

// Users' text must stay text, so nothing may hand a string to the HTML parser.
const parsesHtml = ["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({
  property,
  message: "Build nodes with el() from /assets/shared/dom.js.",
}));

export default [
  { ignores: ["**/target/"] },
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    rules: { eqeqeq: "error", "prefer-const": "error", "no-restricted-properties": ["error", ...parsesHtml] },
  },
  { ignores: ["**/assets/**"], languageOptions: { globals: globals.node } },
];
