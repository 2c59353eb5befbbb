import { join, resolve } from 'node:path'
import { fileURLToPath } from 'node:url'
import { TwofoldError } from '../../../core/base/errors.ts'
import type { ProviderStore } from '../provider/types.ts'
import { makeFolder, readText, removeFile, writeText } from './files.ts'
import { withLock } from './lock.ts'
import { currentRun, standingOfRun } from './runs.ts'

/** A store in a folder, which is made if need be. Processes of one machine can share it, but not over a network. */
export function fileStore(folder: string | URL): Required<ProviderStore> {
  const root = resolve(folder instanceof URL ? fileURLToPath(folder) : folder)
  const data = join(root, 'data')
  const pathOf = (key: string): string => join(data, `${encodeURIComponent(key)}.json`)

  async function set(key: string, text: string): Promise<void> {
    await makeFolder(data)
    await writeText(pathOf(key), text, (await currentRun(root)).folder)
  }

  async function increment(key: string): Promise<number> {
    const text = (await readText(pathOf(key))) ?? '0'
    if (!/^\d{1,15}$/.test(text)) throw new TwofoldError(`The counter in ${pathOf(key)} is damaged.`)
    await set(key, `${Number(text) + 1}`)
    return Number(text) + 1
  }

  return {
    get: (key) => readText(pathOf(key)),
    set,
    delete: (key) => makeFolder(data).then(() => removeFile(pathOf(key))),
    // It has a lock of its own, so that it can be called with or without the other.
    increment: (key) => withLock(root, 'counter-lock', () => increment(key)),
    lock: (job) => withLock(root, 'lock', job),
    runs: { current: async () => (await currentRun(root)).id, standing: (run) => standingOfRun(root, run) },
  }
}
