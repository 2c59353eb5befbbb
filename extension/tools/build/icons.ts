import { initWasm, Resvg } from '@resvg/resvg-wasm'
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import { dirname, join } from 'node:path'
import manifest from '../../../manifest.json' with { type: 'json' }
import { inProject } from './paths.ts'

let ready: Promise<void> | undefined

/** Draws the logo at each size that the manifest names. */
export async function writeIcons(out: string): Promise<void> {
  await (ready ??= initWasm(readFileSync(createRequire(import.meta.url).resolve('@resvg/resvg-wasm/index_bg.wasm'))))
  const logo = readFileSync(inProject('extension/pages/ui/logo.svg'), 'utf8')
  for (const [size, file] of Object.entries(manifest.icons)) {
    mkdirSync(dirname(join(out, file)), { recursive: true })
    writeFileSync(join(out, file), new Resvg(logo, { fitTo: { mode: 'width', value: Number(size) } }).render().asPng())
  }
}
