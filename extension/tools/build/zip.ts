import { zipSync } from 'fflate'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { listFiles } from './cache.ts'

/**
 * A zip whose bytes depend on names and contents alone: files are sorted, and carry one date and no permissions.
 * `replaced` gives other contents for some of them.
 */
export function zipFolder(folder: string, replaced: Record<string, Uint8Array> = {}): Uint8Array {
  const files = listFiles(folder).map((file) => [file, replaced[file] ?? readFileSync(join(folder, file))])
  // Zip stores local time, so a local date is the same in every time zone.
  return zipSync(Object.fromEntries(files), { level: 9, mtime: new Date(2000, 0, 1, 12) })
}
