import { readdirSync, readFileSync } from 'node:fs'
import { basename, dirname, join } from 'node:path'
import type { Plugin, PluginContext } from 'rolldown'

const COMPUTED = /new URL\(\s*`(\.\/[\w/]+)\/\$\{(\w+)\}\.wasm`,\s*import\.meta\.url,?\s*\)/g

/** The code of a URL for the file at `path`, which is `relative` from the module that names it. */
type Address = (context: PluginContext, relative: string, path: string) => string

/**
 * Spells out an address computed from a WASM module's name as a table of fixed addresses. Vite does that by itself;
 * rolldown and the bundlers of the library's users follow fixed addresses only.
 */
function tableOf(address: Address): Plugin['transform'] {
  return {
    filter: { id: /\.ts$/, code: '.wasm`' },
    handler(code, id) {
      return code.replace(COMPUTED, (_match, folder: string, variable: string) => {
        const files = readdirSync(join(dirname(id), folder)).filter((file) => file.endsWith('.wasm'))
        const rows = files
          .sort()
          .map(
            (file) => `'${file.slice(0, -5)}': ${address(this, `${folder}/${file}`, join(dirname(id), folder, file))}`,
          )
        return `({ ${rows.join(', ')} })[${variable}]`
      })
    },
  }
}

/** For ES modules: each address starts from the module's own. */
export const wasmUrlsInModules: Plugin = {
  name: 'wasm-urls-in-modules',
  transform: tableOf((_context, relative) => `new URL('${relative}', import.meta.url)`),
}

/** For a classic script, which has no `import.meta.url`: each address starts from the extension's root. */
export const wasmUrlsInScripts: Plugin = {
  name: 'wasm-urls-in-scripts',
  transform: tableOf((context, _relative, path) => {
    const asset = context.emitFile({ type: 'asset', name: basename(path), source: readFileSync(path) })
    return `new URL(import.meta.ROLLDOWN_FILE_URL_${asset}, location.href)`
  }),
  resolveFileUrl: ({ fileName }) => JSON.stringify(`/${fileName}`),
}
