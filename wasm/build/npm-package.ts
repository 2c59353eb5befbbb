// Packages that are fetched when they are first needed, and so are in no one's node_modules.
import { exec } from 'node:child_process'
import { createHash } from 'node:crypto'
import { existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, renameSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { promisify } from 'node:util'
import { cachePath, run } from './system.ts'

export interface NpmPackage {
  name: string
  version: string
  /** Of the archive, in base64. Without it, npm checks the archive against the registry's own checksum. */
  sha512?: string
}

export function packageFolder({ name, version }: NpmPackage): string {
  return cachePath('npm', `${name.replace('/', '+')}-${version}`)
}

/** The folder of the unpacked package. The first call on a machine fetches it, and runs none of its scripts. */
export async function fetchPackage(wanted: NpmPackage, announce: () => void): Promise<string> {
  const folder = packageFolder(wanted)
  if (existsSync(folder)) return folder
  announce()
  mkdirSync(cachePath('npm'), { recursive: true })
  // Unpacked aside and then moved, so that an interruption leaves no half of a package in the cache.
  const aside = mkdtempSync(cachePath('npm', 'fetching-'))
  try {
    // Through a shell, since npm is a script on Windows. The calling project's .npmrc may name the registry.
    const env = { ...process.env, npm_config_pack_destination: aside, npm_config_dry_run: 'false' }
    await promisify(exec)(`npm pack ${wanted.name}@${wanted.version} --ignore-scripts --loglevel=error`, { env })
    const archive = readdirSync(aside)[0]!
    const sha512 = createHash('sha512')
      .update(readFileSync(join(aside, archive)))
      .digest('base64')
    if (wanted.sha512 && sha512 !== wanted.sha512) {
      throw new Error(`${wanted.name} has SHA-512 ${sha512}, not the pinned ${wanted.sha512}. It was not used.`)
    }
    await run('tar', ['-xzf', archive], { cwd: aside })
    // Another process may have fetched it meanwhile.
    if (!existsSync(folder)) renameSync(join(aside, 'package'), folder)
  } finally {
    rmSync(aside, { recursive: true, force: true })
  }
  return folder
}
