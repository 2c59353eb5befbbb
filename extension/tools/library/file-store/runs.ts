import { randomBytes } from 'node:crypto'
import { once } from 'node:events'
import { rmSync } from 'node:fs'
import { mkdtemp, rm, stat, symlink } from 'node:fs/promises'
import { connect, createServer } from 'node:net'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import type { RunStanding } from '../provider/types.ts'
import { hasCode, makeFolder, unlessMissing } from './files.ts'

// Each process that uses a store has a folder there, with a socket on which it listens. The system closes that when the
// process dies, and not while it is merely slow or stopped. Process ids and timeouts could not tell those apart.

export interface Run {
  id: string
  /** For its drafts. It goes when the process exits with 0. */
  folder: string
}

/** macOS takes 103 bytes as the path of a socket, and Linux 107. */
const MAX_SOCKET_PATH = 100

const folderOf = (store: string, id: string): string => join(store, 'runs', id)

async function withSocketPath<Result>(folder: string, use: (path: string) => Promise<Result>): Promise<Result> {
  if (Buffer.byteLength(join(folder, 'alive')) <= MAX_SOCKET_PATH) return use(join(folder, 'alive'))
  const short = await mkdtemp(join(tmpdir(), 'twofold-'))
  try {
    await symlink(folder, join(short, 'run'))
    return await use(join(short, 'run', 'alive'))
  } finally {
    await rm(short, { recursive: true })
  }
}

/** By the store's folder. */
const runs = new Map<string, Promise<Run>>()
const folders: string[] = []

function finish(code: number): void {
  if (code || Number(process.exitCode ?? 0)) return
  for (const folder of folders) rmSync(folder, { recursive: true, force: true })
}

async function startRun(store: string): Promise<Run> {
  const id = randomBytes(8).toString('hex')
  const folder = folderOf(store, id)
  await makeFolder(folder)
  // In a cluster's worker, only an exclusive socket is the worker's own.
  const server = createServer((socket) => socket.destroy()).unref()
  await withSocketPath(folder, (path) => once(server.listen({ path, exclusive: true }), 'listening'))
  if (folders.push(folder) === 1) process.once('exit', finish)
  return { id, folder }
}

/** This process's run in a store. It starts with the first call. */
export function currentRun(store: string): Promise<Run> {
  const run = runs.get(store) ?? startRun(store)
  runs.set(store, run)
  run.catch(() => runs.delete(store))
  return run
}

/** Any other answer, such as a full queue of connections, does not show that the process is dead. */
export function isRunning(store: string, id: string): Promise<boolean> {
  return withSocketPath(folderOf(store, id), async (path) => {
    const socket = connect(path)
    try {
      await once(socket, 'connect')
      return true
    } catch (error) {
      return !hasCode(error, 'ECONNREFUSED', 'ENOENT', 'ENOTSOCK')
    } finally {
      socket.destroy()
    }
  })
}

export async function standingOfRun(store: string, id: string): Promise<RunStanding> {
  if (await isRunning(store, id)) return 'running'
  return (await stat(folderOf(store, id)).catch(unlessMissing)) ? 'interrupted' : 'finished'
}
