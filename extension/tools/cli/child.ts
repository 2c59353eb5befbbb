import { spawn } from 'node:child_process'
import type { Duplex } from 'node:stream'
import { setTimeout as sleep } from 'node:timers/promises'
import { TwofoldError } from '../../core/base/errors.ts'

const GRACE_MS = 15_000
const OUTPUT_KEPT = 4000

export type Child = {
  /** Resolves, with the last output, once the program and all that share its output have ended. */
  ended: Promise<string>
  /** Its descriptors from 3 on. */
  pipes: Duplex[]
  running(): boolean
  /** Asks the program to end, so that it can save its state, and insists after a while. */
  stop(): Promise<void>
}

/** Runs a program that must not outlive this one. */
export function startChild(program: string, args: readonly string[], pipes = 0): Child {
  const child = spawn(program, args, { stdio: ['ignore', ...Array<'pipe'>(2 + pipes).fill('pipe')] })
  let output = ''
  let running = true
  const keep = (chunk: unknown) => (output = `${output}${chunk}`.slice(-OUTPUT_KEPT))
  const terminate = () => child.kill('SIGTERM')
  child.stdout!.on('data', keep)
  child.stderr!.on('data', keep)
  child.on('error', keep)
  process.once('exit', terminate)
  const ended = new Promise<string>((resolve) =>
    child.once('close', () => {
      running = false
      process.off('exit', terminate)
      resolve(output.trim())
    }),
  )
  async function stop() {
    terminate()
    const timer = setTimeout(() => {
      child.kill('SIGKILL')
      for (const stream of child.stdio) stream?.destroy()
    }, GRACE_MS)
    await ended
    clearTimeout(timer)
  }
  return { ended, pipes: child.stdio.slice(3) as Duplex[], running: () => running, stop }
}

/** Repeats `ask` until the chain that `node` runs answers it. If that program ends first, the error has its output. */
export async function untilAnswered<T>(
  node: Child,
  ask: () => Promise<T>,
  { name, folder }: { name: string; folder: string },
): Promise<T> {
  while (node.running()) {
    try {
      return await ask()
    } catch {
      await sleep(50)
    }
  }
  throw new TwofoldError(`${name} did not start:\n${await node.ended}\nTo begin a new chain, delete ${folder}.`)
}
