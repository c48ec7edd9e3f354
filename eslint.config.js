import js from "@eslint/js";
import { defineConfig, globalIgnores } from "eslint/config";
import globals from "globals";
import typescript from "typescript-eslint";

export default defineConfig(
  globalIgnores(["target", "web/pkg", "www/dist"]),
  js.configs.recommended,
  { rules: { eqeqeq: ["error", "smart"] } },
  { files: ["**/*.js"], languageOptions: { globals: globals.node } },
  // Tests hand functions to the browser to run.
  { files: ["tests/**/*.js"], languageOptions: { globals: globals.browser } },
  {
    files: ["**/*.{ts,tsx}"],
    extends: [typescript.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      "no-restricted-syntax": [
        "error",
        {
          selector:
            ":matches(Identifier, JSXIdentifier)[name=/^(innerHTML|outerHTML|insertAdjacentHTML|dangerouslySetInnerHTML)$/]",
          message: "Users' text must never become markup. Build nodes instead.",
        },
      ],
    },
  },
);
