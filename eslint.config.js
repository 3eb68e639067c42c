import js from "@eslint/js";
import typescript from "typescript-eslint";

export default typescript.config(
  { ignores: ["build/"] },
  js.configs.recommended,
  { files: ["tests/**/*.ts", "bench/**/*.ts"], extends: [typescript.configs.recommended] },
  {
    files: ["apps/studio/**/*.{ts,tsx}"],
    extends: [typescript.configs.strictTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      "@typescript-eslint/no-confusing-void-expression": ["error", { ignoreArrowShorthand: true }],
      "@typescript-eslint/restrict-template-expressions": ["error", { allowNumber: true }],
      // Names and words from users' files must stay text.
      "no-restricted-syntax": [
        "error",
        { selector: ":matches(Identifier, JSXIdentifier)[name=/(inner|outer|Adjacent)HTML/i]", message: "Use text." },
      ],
    },
  },
);
