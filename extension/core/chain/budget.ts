import * as z from 'zod/mini'

/** Until when each host has asked to be left alone, in milliseconds since 1970. */
export interface Pauses {
  get(host: string): Promise<number>
  set(host: string, until: number): Promise<void>
}

/** A node counts a user's requests together, so all clients of one wallet take their turns from one budget. */
export interface Budget {
  /** Waits until the host may be asked. False, at once, if that is more than `MAX_WAIT_MS` away. */
  turn(host: string): Promise<boolean>
  /** Notes that the host has refused a request as one too many. */
  limited(host: string, forMs: number): Promise<void>
}

export const MAX_WAIT_MS = 10_000
const MAX_PAUSE_MS = 60 * 60_000
/** After a refusal, requests go out this far apart. Each further refusal widens the gap by half. */
const GAP = { firstMs: 120, widestMs: 1000, lastsMs: 60_000 }

export function sleep(ms: number): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, ms))
}

function pausesInMemory(): Pauses {
  const pauses = new Map<string, number>()
  return { get: async (host) => pauses.get(host) ?? 0, set: async (host, until) => void pauses.set(host, until) }
}

const PAUSE_FORMAT = 2
const pauseShape = z.object({ format: z.literal(PAUSE_FORMAT), until: z.number() })

/** Pauses that every page and the service worker see. Storage that fails must not keep the wallet from its node. */
export function pausesIn(area: {
  get(key: string): Promise<Record<string, unknown>>
  set(items: Record<string, unknown>): Promise<void>
}): Pauses {
  const keyOf = (host: string): string => `pause.${host}`
  return {
    get: (host) =>
      area.get(keyOf(host)).then(
        (items) => pauseShape.safeParse(items[keyOf(host)]).data?.until ?? 0,
        () => 0,
      ),
    set: (host, until) => area.set({ [keyOf(host)]: { format: PAUSE_FORMAT, until } }).catch(() => {}),
  }
}

export function createBudget(pauses: Pauses = pausesInMemory()): Budget {
  const paces = new Map<string, { gapMs: number; limitedAt: number; pausedUntil: number; nextAt: number }>()

  return {
    async turn(host) {
      for (;;) {
        const stored = await pauses.get(host)
        const pace = paces.get(host)
        const now = Date.now()
        const pacing = pace && now - pace.limitedAt < GAP.lastsMs
        const wait = Math.max(stored, pace?.pausedUntil ?? 0, pacing ? pace.nextAt : 0) - now
        if (wait > MAX_WAIT_MS) return false
        if (wait <= 0) {
          if (pacing) pace.nextAt = now + pace.gapMs
          return true
        }
        await sleep(wait)
      }
    },

    async limited(host, forMs) {
      const now = Date.now()
      const before = paces.get(host)
      let gapMs = GAP.firstMs
      // The refusals of one burst count once.
      if (before && now - before.limitedAt < GAP.lastsMs) {
        gapMs = now < before.pausedUntil ? before.gapMs : Math.min(before.gapMs * 1.5, GAP.widestMs)
      }
      const pausedUntil = Math.max(now + Math.min(forMs, MAX_PAUSE_MS), before?.pausedUntil ?? 0)
      paces.set(host, { gapMs, limitedAt: now, pausedUntil, nextAt: pausedUntil })
      await pauses.set(host, pausedUntil)
    },
  }
}
