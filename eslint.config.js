import js from '@eslint/js'
import svelte from 'eslint-plugin-svelte'
import globals from 'globals'
import ts from 'typescript-eslint'

const pages = ['popup', 'approval', 'verifier', 'bench', 'lab', 'ui']
const upper = [...pages, 'background', 'provider', 'vault']
const tests = ['**/*.test.ts', '**/test/**', 'extension/testing/**', 'e2e/**']

/** Forbids `folders` to import from the folders above them. Types may cross, since they leave no code behind. */
function layer(folders, forbidden, { extensionApi }) {
  const patterns = [
    { regex: `(^|/)(${forbidden.join('|')})/`, allowTypeImports: true, message: 'See docs/architecture.md.' },
  ]
  if (!extensionApi) patterns.push({ regex: '^webextension-polyfill', message: 'This layer also runs in Node.' })
  return {
    files: folders.map((folder) => `${folder}/**`),
    ignores: tests,
    rules: {
      '@typescript-eslint/no-restricted-imports': ['error', { patterns }],
      'no-restricted-globals': ['error', 'chrome', 'browser'],
    },
  }
}

const within = (...folders) => folders.map((folder) => `extension/${folder}`)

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
  layer(['wasm'], ['extension'], { extensionApi: false }),
  layer(within('protocol', 'input'), [...upper, 'chain', 'research'], { extensionApi: false }),
  layer(within('chain', 'research', 'lib'), [...upper, 'cli'], { extensionApi: false }),
  layer(within('cli'), upper, { extensionApi: false }),
  layer(within('vault'), [...pages, 'background', 'provider', 'chain', 'research'], { extensionApi: true }),
  layer(within('background'), pages, { extensionApi: true }),
  layer(within(...pages, 'provider'), ['vault', 'background'], { extensionApi: true }),
)
