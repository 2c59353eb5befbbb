import { readdirSync } from 'node:fs'
import { dirname, join } from 'node:path'
import type { Plugin } from 'rolldown'

const COMPUTED = /new URL\(\s*`(\.\/[\w/]+)\/\$\{(\w+)\}\.wasm`,\s*import\.meta\.url,?\s*\)/g

/**
 * Spells out an address computed from a WASM module's name as a table of fixed addresses. Vite does that by itself;
 * rolldown and the bundlers of the library's users follow fixed addresses only.
 */
export function fixedWasmUrls(): Plugin {
  return {
    name: 'fixed-wasm-urls',
    transform: {
      filter: { id: /\.ts$/, code: '.wasm`' },
      handler: (code, id) =>
        code.replace(COMPUTED, (_match, folder: string, variable: string) => {
          const files = readdirSync(join(dirname(id), folder)).filter((file) => file.endsWith('.wasm'))
          const rows = files
            .sort()
            .map((file) => `'${file.slice(0, -5)}': new URL('${folder}/${file}', import.meta.url)`)
          return `({ ${rows.join(', ')} })[${variable}]`
        }),
    },
  }
}
