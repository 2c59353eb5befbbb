import { expect } from '@playwright/test'
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { inProject } from '../../extension/tools/build/paths.ts'

export { freePort } from '../../extension/tools/testing/port.ts'

export type CommandOptions = { cwd?: string; env?: Record<string, string | undefined>; input?: string }

/** The command line of the built `twofold`. */
export const twofoldCommand = (args: string[]) => [process.execPath, inProject('dist/lib/cli.js'), ...args]

/** Starts a program in a process group of its own, as a shell does. */
export function startCommand([program, ...args]: string[], { cwd, env, input = '' }: CommandOptions = {}) {
  const unset = { TWOFOLD_RPC: undefined, TWOFOLD_PRIVATE_KEY: undefined, FORCE_COLOR: undefined }
  const child = spawn(program, args, { cwd, env: { ...process.env, ...unset, ...env }, detached: true })
  const result = { code: null as number | null, stdout: '', stderr: '' }
  child.stdout.on('data', (chunk) => (result.stdout += chunk))
  child.stderr.on('data', (chunk) => (result.stderr += chunk))
  child.stdin.on('error', () => {}).end(input)
  const ended = once(child, 'close').then(([code]) => Object.assign(result, { code }))

  /** Signals the whole group, and says whether any of it is left. */
  function signal(name: NodeJS.Signals | 0): boolean {
    try {
      return process.kill(-child.pid!, name)
    } catch {
      return false
    }
  }

  async function printed(text: string, timeout = 150_000): Promise<string> {
    await expect.poll(() => result.stdout.includes(text) || result.code !== null, { timeout }).toBe(true)
    expect(result.stdout, result.stderr).toContain(text)
    return result.stdout
  }

  return { pid: child.pid!, ended, signal, printed }
}

export const runCommand = (command: string[], options?: CommandOptions) => startCommand(command, options).ended

/** Runs a program that must succeed, and returns what it printed. */
export async function mustRun(command: string[], options?: CommandOptions): Promise<string> {
  const { code, stdout, stderr } = await runCommand(command, options)
  expect(code, `${command.join(' ')}\n${stdout}${stderr}`).toBe(0)
  return stdout
}
