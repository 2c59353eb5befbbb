import { createHash } from 'node:crypto'
import { existsSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs'
import { join, posix } from 'node:path'
import { inProject } from './paths.ts'

const NOT_BUILT_FROM = /^\.|\.test\.ts$|^(test|testing|node_modules)$/

/** The files under `folder`, as sorted relative paths with forward slashes. */
export function listFiles(folder: string, skip?: RegExp): string[] {
  return readdirSync(folder, { withFileTypes: true })
    .filter(({ name }) => !skip?.test(name))
    .flatMap((entry) =>
      entry.isDirectory()
        ? listFiles(join(folder, entry.name), skip).map((file) => posix.join(entry.name, file))
        : entry.name,
    )
    .sort()
}

/** A hash of the names and contents of files and folders of the project, tests left out. */
export function fingerprint(paths: readonly string[]): string {
  const hash = createHash('sha256')
  for (const path of paths.filter((path) => existsSync(inProject(path)))) {
    const files = statSync(inProject(path)).isDirectory() ? listFiles(inProject(path), NOT_BUILT_FROM) : ['']
    for (const file of files) {
      const content = readFileSync(inProject(path, file))
      hash.update(`${path}/${file}\0${content.length}\0`).update(content)
    }
  }
  return hash.digest('hex')
}

/** Runs `make` unless `outputs` are still what it made from the same `sources` fingerprint. */
export async function cached(sources: string, outputs: readonly string[], make: () => Promise<void>): Promise<void> {
  const file = inProject('.cache/build', outputs.join('+').replaceAll('/', '-'))
  const stamp = () => `${sources} ${fingerprint(outputs)}`
  if (existsSync(file) && readFileSync(file, 'utf8') === stamp()) return
  await make()
  mkdirSync(inProject('.cache/build'), { recursive: true })
  writeFileSync(file, stamp())
}
