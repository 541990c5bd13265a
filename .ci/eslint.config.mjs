// ESLint's recommended rules. .ci/check-scripts installs them outside the clone.
import { createRequire } from "node:module";

const { configs } = createRequire(`${process.env.WEB_TOOLS}/`)("@eslint/js");

export default [
  configs.recommended,
  {
    rules: {
      // TypeScript knows the browser's names, and checks this.
      "no-undef": "off",
      eqeqeq: "error",
      "no-var": "error",
      "prefer-const": "error",
      // Names come from maps and spreadsheets, and must stay text.
      "no-restricted-properties": ["error", ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({ property }))],
    },
  },
];
