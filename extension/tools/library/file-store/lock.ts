import { randomUUID } from 'node:crypto'
import { mkdir, readdir, rename, rm, writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { setTimeout } from 'node:timers/promises'
import { TwofoldError } from '../../../core/base/errors.ts'
import { hasCode } from './files.ts'
import { currentRun, isRunning } from './runs.ts'

// A lock is a folder that holds one file, named after its holder. A rename puts such a folder in place only while that
// place is empty. A dead holder's file is removed by its name, so two who find it dead cannot remove each other's.

const PAUSE_MS = 20
/** Each look at a stopped holder takes a place in its socket's queue, so not every try has one. */
const TRIES_PER_LOOK = 25
/** Far longer than a turn takes with a node that times out. */
const MAX_WAIT_MS = 10 * 60_000

async function tryToTake(draft: string, lock: string): Promise<boolean> {
  try {
    await rename(draft, lock)
    return true
  } catch (error) {
    if (hasCode(error, 'ENOTEMPTY', 'EEXIST')) return false
    throw error
  }
}

async function removeDeadHolder(store: string, lock: string): Promise<void> {
  for (const holder of await readdir(lock)) {
    if (!(await isRunning(store, holder))) await rm(join(lock, holder), { force: true })
  }
}

export async function withLock<Result>(store: string, name: string, job: () => Promise<Result>): Promise<Result> {
  const { id, folder } = await currentRun(store)
  const [lock, draft] = [join(store, name), join(folder, randomUUID())]
  await mkdir(draft)
  await writeFile(join(draft, id), '')
  const until = performance.now() + MAX_WAIT_MS
  for (let tries = 0; !(await tryToTake(draft, lock)); tries++) {
    if (performance.now() > until) {
      throw new TwofoldError(`Another process has held the store ${store} for ten minutes. Resume it, or end it.`)
    }
    if (tries % TRIES_PER_LOOK === 0) await removeDeadHolder(store, lock)
    await setTimeout(Math.random() * 2 * PAUSE_MS)
  }
  try {
    return await job()
  } finally {
    await rm(join(lock, id), { force: true })
  }
}
