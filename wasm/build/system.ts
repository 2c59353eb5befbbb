// Processes, the cache folder and its lock.
import { spawn } from 'node:child_process'
import { createHash } from 'node:crypto'
import { existsSync, mkdirSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs'
import { homedir } from 'node:os'
import { delimiter, dirname, join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'

/** Outside the project, so that every clone shares the toolchain, the sources and the built modules. */
export function cachePath(...parts: string[]): string {
  return join(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'twofold', ...parts)
}

export function report(text: string): void {
  console.error(`[wasm] ${text}`)
}

export function sha256(content: string | Uint8Array): string {
  return createHash('sha256').update(content).digest('hex')
}

export function findProgram(name: string): string | undefined {
  const folders = (process.env.PATH ?? '').split(delimiter).filter(Boolean)
  return folders.map((folder) => join(folder, name)).find((path) => existsSync(path) && statSync(path).isFile())
}

/** Resolves to the program's standard output. If it fails, the error holds the end of all its output. */
export function run(program: string, args: string[], options: { cwd?: string; env?: object } = {}): Promise<string> {
  return new Promise((resolve, reject) => {
    const env = { ...process.env, ...options.env }
    const child = spawn(program, args, { cwd: options.cwd, env, stdio: ['ignore', 'pipe', 'pipe'] })
    let stdout = ''
    let stderr = ''
    child.stdout.on('data', (data) => (stdout += data))
    child.stderr.on('data', (data) => (stderr += data))
    child.on('error', reject)
    child.on('close', (code, signal) => {
      if (code === 0) resolve(stdout)
      else reject(new Error(`${program} failed (${signal ?? `exit code ${code}`}):\n${(stdout + stderr).slice(-4000)}`))
    })
  })
}

/** A reader sees the old file or the new one, never a part. */
export function writeAtomically(path: string, content: string | Uint8Array): void {
  mkdirSync(dirname(path), { recursive: true })
  writeFileSync(`${path}.${process.pid}.tmp`, content)
  renameSync(`${path}.${process.pid}.tmp`, path)
}

const making = new Map<string, Promise<void>>()

/** Has `make` create the folder afresh, unless an earlier call ran to its end. */
export async function onceIn(folder: string, make: () => Promise<unknown>): Promise<void> {
  const marker = join(folder, '.complete')
  if (existsSync(marker)) return
  if (!making.has(folder)) {
    rmSync(folder, { recursive: true, force: true })
    const made = make().then(() => writeFileSync(marker, ''))
    making.set(
      folder,
      made.finally(() => making.delete(folder)),
    )
  }
  return making.get(folder)
}

function holderIsGone(lock: string): boolean {
  try {
    // The holder touches the file as it works. A process id would mislead after a reboot or in another container.
    return Date.now() - statSync(lock).mtimeMs > 20_000
  } catch {
    return false
  }
}

/** Runs `work` while no other build uses the cache. */
export async function withCacheLock<T>(work: () => Promise<T>): Promise<T> {
  const lock = cachePath('lock')
  mkdirSync(cachePath(), { recursive: true })
  for (let attempt = 0; ; attempt++) {
    try {
      writeFileSync(lock, '', { flag: 'wx' })
      break
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'EEXIST') throw error
      if (attempt === 0) report('Waiting for another build to finish')
      if (holderIsGone(lock)) rmSync(lock, { force: true })
      else await sleep(200 + Math.random() * 100)
    }
  }
  const heartbeat = setInterval(() => writeFileSync(lock, `${Date.now()}`), 2000)
  try {
    return await work()
  } finally {
    clearInterval(heartbeat)
    rmSync(lock, { force: true })
  }
}

export function readIfPresent(path: string): Buffer | undefined {
  return existsSync(path) ? readFileSync(path) : undefined
}
