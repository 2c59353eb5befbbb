import { setTimeout as sleep } from 'node:timers/promises'

const SIGNAL_WAIT_MS = 2000

export type Interruption = {
  /** Resolves when the user or a supervisor asks this program to stop. */
  asked: Promise<void>
  /**
   * Whether such a request is why a child has just ended or failed. Ctrl-C goes to the children too, in no fixed
   * order, so one of them can be seen to end before the signal arrives here. A "no" therefore takes a short wait.
   */
  explains(): Promise<boolean>
}

/** Catches the signals that ask this program to stop, from now on. */
export function catchInterruption(): Interruption {
  // The handlers stay: npm passes on the terminal's Ctrl-C, so it arrives twice, and the second must not cut the save.
  const asked = new Promise<void>((resolve) => {
    for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => resolve())
  })
  async function explains(): Promise<boolean> {
    const wait = new AbortController()
    try {
      return await Promise.race([asked.then(() => true), sleep(SIGNAL_WAIT_MS, false, wait)])
    } finally {
      wait.abort()
    }
  }
  return { asked, explains }
}
