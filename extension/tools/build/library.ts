import { spawnSync } from 'node:child_process'
import { chmodSync, writeFileSync } from 'node:fs'
import { join, relative } from 'node:path'
import { rolldown } from 'rolldown'
import project from '../../../package.json' with { type: 'json' }
import { checks, recordModules } from './bundle.ts'
import { inProject } from './paths.ts'
import { wasmUrlsInModules } from './wasm-urls.ts'

/** A bundled package gets the versions that it asks for, which need not be ours, so they are bundled with it. */
function isDependency(id: string, importer = ''): boolean {
  const isOurs = !relative(inProject(), importer).includes('node_modules')
  return isOurs && Object.keys(project.dependencies).some((name) => `${id}/`.startsWith(`${name}/`))
}

/**
 * Writes the library (index.js, node.js) and the `twofold` command (cli.js), and returns the files that went into them.
 * Packages listed under "dependencies" stay imports. All others are bundled.
 */
export async function buildLibrary(out: string): Promise<Set<string>> {
  const modules = new Set<string>()
  const bundle = await rolldown({
    cwd: inProject(),
    input: {
      index: 'extension/tools/library/index.ts',
      node: 'extension/tools/library/node.ts',
      cli: 'extension/tools/cli/index.ts',
    },
    platform: 'neutral',
    // Papa Parse's main file requires Node's streams, which would stop a user's bundler for browsers.
    resolve: { mainFields: ['module', 'main'], alias: { papaparse: 'papaparse/papaparse.min.js' } },
    // '..' is no import, but the address of a folder in contracts/tools/foundry.ts.
    external: (id, importer) => id.startsWith('node:') || isDependency(id, importer) || id === '..',
    checks,
    transform: { target: 'es2022' },
    experimental: { resolveNewUrlToAsset: true },
    plugins: [wasmUrlsInModules, recordModules(modules)],
  })
  await bundle.write({ dir: out, format: 'es', assetFileNames: 'wasm/[name][extname]' })
  await bundle.close()
  chmodSync(join(out, 'cli.js'), 0o755)
  for (const name of ['index', 'node']) {
    writeFileSync(join(out, `${name}.d.ts`), `export * from '../types/extension/tools/library/${name}.js'\n`)
  }
  return modules
}

/** Writes the library's declarations. `npm run check` checks the types, so this need not. */
export function buildTypes(out: string): void {
  const tsc = inProject('node_modules/typescript/bin/tsc')
  const config = inProject('extension/tools/build/tsconfig.types.json')
  const { status } = spawnSync(process.execPath, [tsc, '-p', config, '--outDir', out], { stdio: 'inherit' })
  if (status !== 0) throw new Error("The library's type declarations could not be written.")
}
