import { mkdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { publishedAbis } from '../../../contracts/tools/build.ts'

/** Writes each ABI as JSON, for tools that run no JavaScript. */
export function writeAbis(library: string): void {
  mkdirSync(join(library, 'abi'))
  for (const [name, abi] of Object.entries(publishedAbis())) {
    writeFileSync(join(library, 'abi', `${name}.json`), `${JSON.stringify(abi, null, 2)}\n`)
  }
}
