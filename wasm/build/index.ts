import { existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs'
import { availableParallelism, tmpdir } from 'node:os'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { provideLiboqsJs } from './liboqs-js.ts'
import { recipes, type Recipe } from './recipes.ts'
import { cachePath, readIfPresent, report, sha256, withCacheLock, writeAtomically } from './system.ts'
import { findToolchain, type Toolchain } from './toolchain.ts'

const dist = fileURLToPath(new URL('../dist/', import.meta.url))

interface Target {
  recipe: Recipe
  /** In the cache, under a hash of the recipe's inputs. */
  path: string
}

async function make(missing: Target[]): Promise<void> {
  let toolchain: Promise<Toolchain> | undefined
  const queue = [...missing]
  let done = 0

  async function worker(): Promise<void> {
    for (let target = queue.shift(); target; target = queue.shift()) {
      const work = mkdtempSync(join(tmpdir(), 'twofold-wasm-'))
      try {
        const module = await target.recipe.make(work, () => (toolchain ??= findToolchain()))
        writeAtomically(target.path, module)
        report(`${++done}/${missing.length} ${target.recipe.file}, ${Math.ceil(module.length / 1024)} KiB`)
      } catch (error) {
        queue.length = 0
        throw error
      } finally {
        rmSync(work, { recursive: true, force: true })
      }
    }
  }

  if (missing.length) report(`Building ${missing.length} files. Later runs take them from ${cachePath()}`)
  // Every worker must have ended before the lock is released.
  const results = await Promise.allSettled(Array.from({ length: availableParallelism() }, worker))
  for (const result of results) if (result.status === 'rejected') throw result.reason
}

/** Brings wasm/dist up to date, compiling only what the cache lacks. Safe to run twice at once. */
export async function buildWasm(): Promise<void> {
  await provideLiboqsJs()
  const targets = recipes().map((recipe) => {
    const hash = sha256(JSON.stringify(recipe.inputs)).slice(0, 24)
    return { recipe, path: cachePath('modules', `${hash}-${recipe.file}`) }
  })
  const missing = () => targets.filter(({ path }) => !existsSync(path))
  if (missing().length) await withCacheLock(() => make(missing()))

  mkdirSync(dist, { recursive: true })
  const leftOver = new Set(readdirSync(dist).filter((file) => file.endsWith('.wasm')))
  for (const { recipe, path } of targets) {
    const [file, module] = [recipe.file, readFileSync(path)]
    if (!readIfPresent(join(dist, file))?.equals(module)) writeAtomically(join(dist, file), module)
    leftOver.delete(file)
  }
  for (const file of leftOver) rmSync(join(dist, file), { force: true })
}
