import { rmSync } from 'node:fs'
import { buildContracts } from '../../../contracts/tools/build.ts'
import { buildWasm } from '../../../wasm/build/index.ts'
import { writeAbis } from './abis.ts'
import { cached, fingerprint } from './cache.ts'
import { buildChrome, buildFirefox } from './extension.ts'
import { buildLibrary, buildTypes } from './library.ts'
import { writeLicences } from './licences.ts'
import { inProject } from './paths.ts'
import { buildSite } from './site.ts'

const SOURCES = [
  ...[
    'extension',
    'wasm',
    'contracts/dist',
    'contracts/tools',
    'contracts/verifiers',
    'contracts/create2.ts',
    'LICENSE',
  ],
  ...['manifest.json', 'package.json', 'package-lock.json', 'tsconfig.json', 'vite.config.ts'],
]

type Target = { outputs: string[]; make(...outputs: string[]): Promise<void> }

const TARGETS = {
  extension: {
    outputs: ['dist/chrome', 'dist/firefox'],
    async make(chrome: string, firefox: string): Promise<void> {
      writeLicences(chrome, await buildChrome(chrome))
      buildFirefox(chrome, firefox)
    },
  },
  // One target, since dist/lib/index.d.ts points into dist/types.
  library: {
    outputs: ['dist/lib', 'dist/types'],
    async make(lib: string, types: string): Promise<void> {
      writeLicences(lib, await buildLibrary(lib))
      writeAbis(lib)
      buildTypes(types)
    },
  },
  site: {
    outputs: ['dist/site'],
    make: async (out: string): Promise<void> => writeLicences(out, await buildSite(out)),
  },
} satisfies Record<string, Target>

export type TargetName = keyof typeof TARGETS

/** Compiles the WASM modules and the contracts, then builds `names`. Whatever is up to date is left alone. */
export async function build(names: readonly TargetName[] = Object.keys(TARGETS) as TargetName[]): Promise<void> {
  await step('WebAssembly', buildWasm)
  await step('Contracts', buildContracts)
  const sources = fingerprint(SOURCES)
  for (const name of names) {
    const { outputs, make }: Target = TARGETS[name]
    const folders = outputs.map((output) => inProject(output))
    await step(outputs.join(', '), () =>
      cached(sources, outputs, async () => {
        for (const folder of folders) rmSync(folder, { recursive: true, force: true })
        await make(...folders)
      }),
    )
  }
}

async function step(title: string, run: () => unknown): Promise<void> {
  const started = performance.now()
  console.log(`▸ ${title}`)
  await run()
  const seconds = (performance.now() - started) / 1000
  if (seconds >= 3) console.log(`  took ${seconds.toFixed(0)} s`)
}
