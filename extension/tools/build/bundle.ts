// The bundles of the extension and the site. Each function adds the files that it really bundled to `modules`.
import { rolldown, type Plugin } from 'rolldown'
import { build } from 'vite'
import { inProject } from './paths.ts'
import { wasmUrlsInScripts } from './wasm-urls.ts'

/** Each page with the folder of `extension/` that holds it. */
const HOMES = { popup: 'pages', approval: 'pages', verifier: 'pages', bench: 'research', lab: 'research' } as const
export const PAGES = Object.keys(HOMES) as Page[]
export const SCRIPTS = {
  background: 'extension/background/index.ts',
  content: 'extension/provider/content.ts',
  inpage: 'extension/provider/inpage.ts',
} as const

export type Page = keyof typeof HOMES
export type Script = keyof typeof SCRIPTS

// One pattern everywhere, so that a WASM file used by pages, workers and the background is shipped once.
const assetFileNames = 'assets/[name]-[hash][extname]'

// liboqs-js has a loader for each runtime. A browser reaches neither Node's modules nor the files for Deno.
const external = [/^node:/, /\.deno\.js$/]

export const checks = { bundlerTimings: false }

export function recordModules(modules: Set<string>): Plugin {
  return {
    name: 'record-modules',
    generateBundle(_options, bundle) {
      for (const file of Object.values(bundle)) {
        for (const id of file.type === 'chunk' ? file.moduleIds : file.originalFileNames) modules.add(id)
      }
    },
  }
}

/** Writes `<page>/index.html` and its assets. Addresses are relative, so the result works from any folder. */
export async function bundlePages(pages: readonly Page[], out: string, modules: Set<string>): Promise<void> {
  for (const home of new Set(pages.map((page) => HOMES[page]))) {
    await bundleHome(
      home,
      pages.filter((page) => HOMES[page] === home),
      out,
      modules,
    )
  }
}

/** A page's address is its path from Vite's root. */
async function bundleHome(home: string, pages: Page[], out: string, modules: Set<string>): Promise<void> {
  await build({
    configFile: inProject('vite.config.ts'),
    root: inProject('extension', home),
    base: './',
    mode: 'production',
    logLevel: 'warn',
    publicDir: false,
    plugins: [recordModules(modules)],
    worker: {
      plugins: () => [recordModules(modules)],
      rolldownOptions: { external, checks, output: { assetFileNames } },
    },
    build: {
      outDir: out,
      emptyOutDir: false,
      chunkSizeWarningLimit: 2000,
      rolldownOptions: {
        input: Object.fromEntries(pages.map((page) => [page, inProject('extension', home, page, 'index.html')])),
        external,
        output: { assetFileNames },
        checks,
      },
    },
  })
}

/**
 * Writes `<script>.js` as one file: a service worker has no import(), and a content script is no module.
 * The background is no module either, because Chromium starts a classic service worker sooner.
 * Vite is left out here, because its loader needs `document` and `window`.
 */
export async function bundleScript(script: Script, out: string, modules: Set<string>): Promise<void> {
  const bundle = await rolldown({
    cwd: inProject(),
    input: { [script]: SCRIPTS[script] },
    platform: 'browser',
    external,
    checks,
    transform: { target: 'es2022', define: { 'process.env.NODE_ENV': '"production"' } },
    plugins: [wasmUrlsInScripts, recordModules(modules)],
  })
  await bundle.write({ dir: out, format: 'iife', strict: true, codeSplitting: false, minify: true, assetFileNames })
  await bundle.close()
}
