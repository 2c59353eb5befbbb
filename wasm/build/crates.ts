// The C sources of liboqs and libsecp256k1 come from their official Rust crates. No Rust is compiled.
import { existsSync, mkdirSync, readdirSync, writeFileSync } from 'node:fs'
import { homedir } from 'node:os'
import { join } from 'node:path'
import { cachePath, findProgram, onceIn, readIfPresent, report, run, sha256, writeAtomically } from './system.ts'

export interface Crate {
  name: string
  version: string
  sha256: string
  /** Where the C project is inside the crate. */
  folder: string
}

export const liboqsCrate: Crate = {
  name: 'oqs-sys',
  version: '0.11.0+liboqs-0.13.0',
  sha256: 'ac6d66ee528a895ce5cc08851698d109c5d7ee5d7a0b3b40d61550eda91e414f',
  folder: 'liboqs',
}

export const secp256k1Crate: Crate = {
  name: 'secp256k1-sys',
  version: '0.14.1',
  sha256: 'f6b2992d4a3cd244539a7d5d0966aadbe5ca7fb868a5d7e38c29499b9e709bbd',
  folder: 'depend/secp256k1',
}

/** cargo knows the user's mirrors and proxies. */
async function fetchWithCargo({ name, version }: Crate): Promise<Uint8Array | undefined> {
  const project = cachePath('cargo', name)
  writeAtomically(join(project, 'lib.rs'), '')
  writeFileSync(
    join(project, 'Cargo.toml'),
    `[workspace]\n[package]\nname = "sources"\nversion = "0.0.0"\n[lib]\npath = "lib.rs"\n` +
      `[dependencies]\n${name} = { version = "=${version.split('+')[0]}", default-features = false }\n`,
  )
  await run('cargo', ['fetch'], { cwd: project })
  const registries = join(process.env.CARGO_HOME || join(homedir(), '.cargo'), 'registry', 'cache')
  const paths = readdirSync(registries).map((registry) => join(registries, registry, `${name}-${version}.crate`))
  return readIfPresent(paths.find((path) => existsSync(path)) ?? '')
}

async function download({ name, version }: Crate): Promise<Uint8Array> {
  const base = process.env.TWOFOLD_CRATES_URL || 'https://static.crates.io/crates'
  const url = `${base}/${name}/${name}-${encodeURIComponent(version)}.crate`
  try {
    const response = await fetch(url, { signal: AbortSignal.timeout(300_000) })
    if (!response.ok) throw new Error(`HTTP ${response.status}`)
    return new Uint8Array(await response.arrayBuffer())
  } catch (cause) {
    throw new Error(`Could not download ${url}. Check the connection, or install cargo, and try again.`, { cause })
  }
}

/** The folder of the crate's C project: fetched, checked and unpacked once. */
export async function crateSource(crate: Crate): Promise<string> {
  const folder = cachePath('sources', `${crate.name}-${crate.sha256.slice(0, 12)}`)
  await onceIn(folder, async () => {
    report(`Fetching ${crate.name} ${crate.version}`)
    const fromCargo = findProgram('cargo')
      ? await fetchWithCargo(crate).catch((error: Error) => report(`${error.message}\nDownloading it directly`))
      : undefined
    const archive = fromCargo ?? (await download(crate))
    if (sha256(archive) !== crate.sha256)
      throw new Error(`${crate.name} has SHA-256 ${sha256(archive)}, not the pinned ${crate.sha256}. It was not used.`)
    mkdirSync(folder, { recursive: true })
    writeFileSync(join(folder, 'crate.tgz'), archive)
    await run('tar', ['-xzf', 'crate.tgz', '--strip-components=1'], { cwd: folder })
  })
  return join(folder, crate.folder)
}
