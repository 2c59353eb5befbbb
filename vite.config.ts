import { svelte } from '@sveltejs/vite-plugin-svelte'
import { defineConfig } from 'vitest/config'

// What every bundle and the unit tests share. extension/tools/build/ adds the entry points of each bundle.
export default defineConfig({
  plugins: [svelte({ configFile: false })],
  build: { target: 'es2022', modulePreload: { polyfill: false }, assetsInlineLimit: 0, reportCompressedSize: false },
  worker: { format: 'es' },
  test: {
    include: ['{extension,wasm,contracts}/**/*.test.ts'],
    // By default Vitest leaves a core free, which on a machine with two is half of it.
    maxWorkers: '100%',
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
})
