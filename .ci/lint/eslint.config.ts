// The recommended rules, for every JavaScript and TypeScript file. Run by ../lint-js from the repository's root.
import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import globals from 'globals';
import tseslint from 'typescript-eslint';

export default defineConfig(
  {
    files: ['**/*.{js,jsx,mjs,cjs,ts,tsx,mts,cts}'],
    extends: [js.configs.recommended, tseslint.configs.recommended],
    languageOptions: { parserOptions: { tsconfigRootDir: process.cwd() } },
  },
  {
    // In TypeScript, tsc knows the globals.
    files: ['**/*.{js,jsx,mjs,cjs}'],
    languageOptions: { globals: { ...globals.browser, ...globals.node } },
    rules: { 'no-redeclare': ['error', { builtinGlobals: false }] },
  },
);
