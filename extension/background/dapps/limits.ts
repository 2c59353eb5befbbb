import { CODES } from '../../provider/wire.ts'
import { invalid, RpcError } from './errors.ts'

export const MAX_DEPTH = 48

/** For one origin. Reads use up the user's allowance with the node. */
const RATE = { burst: 1000, perSecond: 50 }
const ORIGINS_REMEMBERED = 1000

function assertShallow(text: string, what: string): void {
  let depth = 0
  let quoted = false
  for (let i = 0; i < text.length; i++) {
    const character = text[i]
    if (character === '\\') i++
    else if (character === '"') quoted = !quoted
    else if (quoted) continue
    else if (character === ']' || character === '}') depth--
    else if ((character === '[' || character === '{') && ++depth > MAX_DEPTH) {
      throw new RpcError(CODES.limit, `${what} is nested more than ${MAX_DEPTH} levels deep.`)
    }
  }
}

/** JSON from a page. Its depth is measured first, so that no later walk can overflow the stack. */
export function parseJson(text: string, what: string): unknown {
  assertShallow(text, what)
  try {
    return JSON.parse(text)
  } catch {
    throw invalid(what, 'is not valid JSON')
  }
}

/** Gives a function that counts one request of an origin, and throws if that is one too many. */
export function createRateLimit(now: () => number): (origin: string) => void {
  const buckets = new Map<string, { left: number; at: number }>()
  return (origin) => {
    const at = now()
    const before = buckets.get(origin) ?? { left: RATE.burst, at }
    const left = Math.min(RATE.burst, before.left + (Math.max(0, at - before.at) / 1000) * RATE.perSecond)
    buckets.delete(origin)
    buckets.set(origin, { left: left < 1 ? left : left - 1, at })
    if (buckets.size > ORIGINS_REMEMBERED) buckets.delete(buckets.keys().next().value!)
    if (left < 1) throw new RpcError(CODES.limit, `A site can make ${RATE.perSecond} requests a second. Slow down.`)
  }
}
