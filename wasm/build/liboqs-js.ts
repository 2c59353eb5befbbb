// @oqs/liboqs-js is a pinned source, like the crates. As an entry of package.json it would demand Node 22, although
// what Twofold takes from it (the modules of SNOVA and SLH-DSA, and ML-DSA as the benchmark's peer) runs on Node 20.
import { cpSync, readFileSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { fetchPackage, type NpmPackage } from './npm-package.ts'
import { onceIn, readIfPresent, report } from './system.ts'

const liboqsJs: NpmPackage = {
  name: '@oqs/liboqs-js',
  version: '0.15.1',
  sha512: 'nt1M2CuI4JC1FGoLeD0771C/BcisCuJqh8o/54dcUY0nU88Bf7Qv8vF05SA+wLAVf8UTuZD/l6FlS2LI8NjGbg==',
}

/** Beside the benchmark, which imports it by its name. */
export const liboqsJsFolder: string = fileURLToPath(
  new URL('../../extension/research/node_modules/@oqs/liboqs-js', import.meta.url),
)

export async function provideLiboqsJs(): Promise<void> {
  const manifest = 'package.json'
  const source = await fetchPackage(liboqsJs, () => report(`Fetching ${liboqsJs.name} ${liboqsJs.version}`))
  if (!readIfPresent(join(liboqsJsFolder, manifest))?.equals(readFileSync(join(source, manifest)))) {
    rmSync(liboqsJsFolder, { recursive: true, force: true })
  }
  await onceIn(liboqsJsFolder, async () => cpSync(source, liboqsJsFolder, { recursive: true }))
}
