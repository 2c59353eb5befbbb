import { svelte } from '@sveltejs/vite-plugin-svelte'
import { defineConfig } from 'vitest/config'

const BACKGROUND_TESTS = 'extension/background/**/*.test.ts'

// What every bundle and the unit tests share. extension/tools/build/ adds the entry points of each bundle.
export default defineConfig({
  plugins: [svelte({ configFile: false })],
  build: { target: 'es2022', modulePreload: { polyfill: false }, assetsInlineLimit: 0, reportCompressedSize: false },
  worker: { format: 'es' },
  test: {
    projects: [
      // Loading the background takes seconds, and its tests mock no module, so they share what has been loaded.
      { extends: true, test: { name: 'background', include: [BACKGROUND_TESTS], isolate: false } },
      {
        extends: true,
        test: { name: 'rest', include: ['{extension,wasm,contracts}/**/*.test.ts'], exclude: [BACKGROUND_TESTS] },
      },
    ],
    // By default Vitest leaves a core free, which on a machine with two is half of it.
    maxWorkers: '100%',
    testTimeout: 120_000,
    hookTimeout: 120_000,
    // Vitest's own second is too short on a busy machine. This is still less than the tracker's 20 s between full
    // looks, so such a look cannot stand in for a step that should come at once.
    expect: { poll: { timeout: 10_000 } },
  },
})
