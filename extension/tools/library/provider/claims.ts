import { bytesToHex, type Hash } from 'viem'
import * as z from 'zod/mini'
import { isUnsettled } from '../../../background/dapps/receipts.ts'
import { batchKeyOf } from '../../../background/dapps/sent.ts'
import type { Format } from '../../../background/vault/format.ts'
import { createStore, type Store } from '../../../background/vault/storage.ts'
import { notSent } from './errors.ts'
import type { Host } from './host.ts'
import { isUnpaid, outcomeOf } from './ledger.ts'
import { digestOf, send, type Order } from './send.ts'
import type { RunStanding } from './types.ts'

// A payment that has no id gets one here. Equal payments may be meant twice, so each request of a run gets its own. But
// a run takes over those of an interrupted one, in their order, and a request that failed leaves its id to the next.

interface Claim {
  id: string
  run: string
  at: number
  /** Whether the run has been given the payment's hash. */
  answered: boolean
}

const CLAIMS: Format<Claim[]> = {
  what: 'the payments without an id',
  version: 2,
  schema: z.array(z.object({ id: z.string(), run: z.string(), at: z.number(), answered: z.boolean() })),
  whenDamaged: 'refuse',
}

/** Claims of earlier rounds no longer count. */
const ROUND: Format<{ round: number }> = {
  what: 'the round of payments without an id',
  version: 2,
  schema: z.object({ round: z.int() }),
  whenDamaged: 'refuse',
}

/** After this long, an equal request may as well be the next day's payment. */
const RECOGNISED_HOURS = 12

/** The ids that requests of this process are working on. */
const inFlight = new Set<string>()
/** With a store that knows no runs, each provider is one. */
const ownRuns = new WeakMap<Host, string>()

const roundOf = ({ area }: Host): Store<{ round: number }> => createStore(area, ROUND, 'round', { round: 0 })

async function runOf(host: Host): Promise<string> {
  if (!ownRuns.has(host)) ownRuns.set(host, crypto.randomUUID())
  return host.store.runs?.current() ?? ownRuns.get(host)!
}

async function standingOf(host: Host, { id, run }: Claim): Promise<RunStanding> {
  if (host.store.runs) return host.store.runs.standing(run)
  const outcome = await outcomeOf(host, batchKeyOf(id))
  return outcome && isUnsettled(outcome) ? 'interrupted' : 'finished'
}

/** The claims that still matter, and those among them that are free to be taken. */
async function sift(host: Host, claims: Claim[], run: string): Promise<{ kept: Claim[]; left: Claim[] }> {
  const [kept, left]: [Claim[], Claim[]] = [[], []]
  for (const claim of claims) {
    const standing = claim.run === run ? 'own' : await standingOf(host, claim)
    if (standing === 'finished' && claim.answered) continue
    kept.push(claim)
    const isLeft = standing === 'interrupted' || (standing !== 'running' && !claim.answered)
    if (isLeft && !inFlight.has(claim.id)) left.push(claim)
  }
  return { kept, left }
}

async function firstSigned(host: Host, claims: Claim[]): Promise<Claim | undefined> {
  for (const claim of claims) if (!isUnpaid(await outcomeOf(host, batchKeyOf(claim.id)))) return claim
  return undefined
}

async function takeId(host: Host, digest: Hash): Promise<{ id: string; claims: Store<Claim[]> }> {
  const claims = createStore(host.area, CLAIMS, `claims.${(await roundOf(host).get()).round}.${digest}`, [])
  const [run, now] = [await runOf(host), host.wallet.now()]
  const { kept, left } = await sift(host, await claims.get(), run)
  const signed = await firstSigned(host, left)
  const [free, at] = [signed ?? left[0], signed?.at ?? now]
  if (now - at > RECOGNISED_HOURS * 60 * 60_000) {
    throw notSent(
      `A run that did not finish sent an equal payment on ${new Date(at).toUTCString()}, so it is unclear whether this is another. It was not sent. If it is, call forgetRuns() or give it an id.`,
    )
  }
  const id = free?.id ?? bytesToHex(crypto.getRandomValues(new Uint8Array(32)))
  const claim = { id, run, at, answered: false }
  await claims.update(() => (free ? kept.map((it) => (it === free ? claim : it)) : [...kept, claim]))
  inFlight.add(id)
  return { id, claims }
}

export async function sendWithoutId(host: Host, order: Order): Promise<{ id: string; hash: Hash }> {
  const { id, claims } = await host.turn(() => takeId(host, digestOf(order)))
  try {
    const hash = await send(host, id, order)
    // If this fails, the request fails and the claim stays free, so asking again gives the same payment.
    await host.turn(() => claims.update((all) => all.map((it) => (it.id === id ? { ...it, answered: true } : it))))
    return { id, hash }
  } finally {
    inFlight.delete(id)
  }
}

export async function forgetRuns(host: Host): Promise<void> {
  await host.turn(() => roundOf(host).update(({ round }) => ({ round: round + 1 })))
}
