import { execFileSync } from 'node:child_process'
import { readFileSync } from 'node:fs'
import type { BrowserContext } from '@playwright/test'

const SAMPLE_MS = 1000

/** Linux records each process's peak itself. Elsewhere `ps` gives the present size, and a short peak can be missed. */
function residentKiB(pid: number): number {
  try {
    if (process.platform === 'linux')
      return Number(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))?.[1] ?? 0)
    return Number(execFileSync('ps', ['-o', 'rss=', '-p', String(pid)], { encoding: 'utf8' }))
  } catch {
    // The process has ended, or the system has no `ps`.
    return 0
  }
}

/**
 * Watches the resident memory of the largest renderer process: the one with the page, its Worker and their
 * WebAssembly. The function that it returns stops watching, and gives the peak in bytes, if it could be read.
 */
export async function watchMemory(context: BrowserContext): Promise<() => number | undefined> {
  const devtools = await context.browser()!.newBrowserCDPSession()
  const { processInfo } = await devtools.send('SystemInfo.getProcessInfo')
  await devtools.detach()
  const renderers = processInfo.filter(({ type }) => type === 'renderer')
  let peak = 0
  const sample = () => (peak = Math.max(peak, ...renderers.map(({ id }) => residentKiB(id))))
  const interval = setInterval(sample, SAMPLE_MS).unref()
  return () => {
    clearInterval(interval)
    return 1024 * sample() || undefined
  }
}
