import type { Circumstances } from '../../background/api/views.ts'

export const LOOK_MS = 3000
/** The least time between two reviews that only new blocks call for, and the pause after a failure. */
export const SLOW_MS = 30_000
/** A window that was left open for this long looks only every `SLOW_MS`. */
export const EAGER_MS = 5 * 60_000

interface Watched {
  isBlocked(): boolean
  look(): Promise<Circumstances>
  /** Makes the review again, and says whether that worked. */
  read(): Promise<boolean>
}

/** Has a blocked review made again whenever what it rests on changes, until the returned function is called. */
export function watchBlocked({ isBlocked, look, read }: Watched): () => void {
  const began = Date.now()
  let reviewed: (Circumstances & { at: number }) | undefined
  let stopped = false
  const isDue = (): boolean => !stopped && isBlocked()

  /** The first look always leads to a review, since a remedy may have come between the two. */
  async function check(): Promise<boolean> {
    const now = { ...(await look()), at: Date.now() }
    const same = reviewed?.own === now.own && (reviewed.block === now.block || now.at - reviewed.at < SLOW_MS)
    // The user may have asked for a review meanwhile, and one that can be confirmed must stay as it is.
    if (same || !isDue()) return true
    reviewed = (await read()) ? now : undefined
    return reviewed !== undefined
  }

  async function tick(): Promise<void> {
    const worked = !isDue() || (await check().catch(() => false))
    if (!stopped) setTimeout(tick, worked && Date.now() - began < EAGER_MS ? LOOK_MS : SLOW_MS)
  }

  setTimeout(tick, LOOK_MS)
  return () => void (stopped = true)
}
