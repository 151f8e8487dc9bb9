// The recommended rules, for every JavaScript and TypeScript file. Run by ../lint-js from the repository's root.
import js from '@eslint/js';
import type { Linter } from 'eslint';
import { defineConfig } from 'eslint/config';
import globals from 'globals';
import tseslint from 'typescript-eslint';

/** The folders of the UI host, lowest layer first. See docs/ui-dom.md. */
const LAYERS = ['idl loop', 'dom', 'html svg cssom web intl', 'view', 'input', 'loader', 'automation vitest'].map(
  (layer) => layer.split(' '),
);

const layerRules = LAYERS.slice(0, -1).map((layer, index): Linter.Config => {
  const above = LAYERS.slice(index + 1)
    .flat()
    .join('|');
  const message =
    'A layer of the UI host uses only those below it. Give this one an extension point, and fill that in wiring.ts.';
  return {
    files: layer.map((folder) => `ui-tests/engine/js/${folder}/**/*.ts`),
    rules: {
      'no-restricted-imports': [
        'error',
        { patterns: [{ regex: `^(\\.\\./)+((${above})/|(main|window|wiring)$)`, message }] },
      ],
      // Modules that are loaded on demand are named by their paths.
      'no-restricted-syntax': ['error', { selector: `Literal[value=/^(${above})\\W.*\\.ts$/]`, message }],
    },
  };
});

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
  layerRules,
  {
    files: ['ui-tests/engine/js/**/*.ts'],
    rules: {
      // An interface of a class's name tells TypeScript of the mixins that `include` gives the class.
      '@typescript-eslint/no-unsafe-declaration-merging': 'off',
      '@typescript-eslint/no-empty-object-type': ['error', { allowInterfaces: 'with-single-extends' }],
      // The number of a method's parameters is part of its interface.
      '@typescript-eslint/no-unused-vars': ['error', { argsIgnorePattern: '^_' }],
      // The standards' patterns name control characters.
      'no-control-regex': 'off',
    },
  },
);
