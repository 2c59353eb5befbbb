import js from '@eslint/js'
import svelte from 'eslint-plugin-svelte'
import globals from 'globals'
import ts from 'typescript-eslint'
import { layers } from './extension/tools/lint/layers.js'

const tests = ['**/*.test.ts', '**/test/**', 'extension/tools/testing/**', 'e2e/**']

export default ts.config(
  { ignores: ['**/dist/', '**/.cache/', '.twofold/', 'contracts/out/', 'contracts/cache/', 'test-results/'] },
  js.configs.recommended,
  ts.configs.recommended,
  svelte.configs.recommended,
  {
    languageOptions: { globals: { ...globals.browser, ...globals.node } },
    rules: { '@typescript-eslint/no-unused-vars': ['error', { argsIgnorePattern: '^_', ignoreRestSiblings: true }] },
  },
  { files: ['**/*.svelte', '**/*.svelte.ts'], languageOptions: { parserOptions: { parser: ts.parser } } },
  {
    files: ['extension/**/*.ts', 'wasm/**/*.ts', 'contracts/**/*.ts'],
    ignores: tests,
    rules: { '@typescript-eslint/explicit-module-boundary-types': 'error' },
  },
  { files: tests, languageOptions: { globals: { chrome: 'readonly' } } },
  {
    files: ['{extension,wasm,contracts}/**/*.{ts,js,svelte}'],
    ignores: tests,
    plugins: { twofold: { rules: { layers } } },
    rules: { 'twofold/layers': 'error', 'no-restricted-globals': ['error', 'chrome', 'browser'] },
  },
  {
    files: ['{wasm,extension/core,extension/research,extension/tools}/**/*.ts'],
    rules: {
      'no-restricted-imports': ['error', { name: 'webextension-polyfill', message: 'This code also runs in Node.' }],
    },
  },
)
