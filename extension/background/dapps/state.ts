import type { Address, Hex } from 'viem'
import * as z from 'zod/mini'
import { createQueue, type Queue } from '../../core/base/queue.ts'
import { storedAddress, storedObject } from '../../core/base/stored-shapes.ts'
import type { Outcome } from '../../provider/wire.ts'
import { type Platform } from '../accounts/context.ts'
import type { Intent } from '../payments/views.ts'
import type { Format } from '../vault/format.ts'
import type { Guard } from '../vault/guard.ts'
import { guardedStore, type GuardedStore, type Guarding } from '../vault/guarded-store.ts'
import { createStore, type Store } from '../vault/storage.ts'
import { createRateLimit } from './limits.ts'
import type { SiteAccount } from './sites.ts'
import type { TypedData } from './typed-data.ts'
import type { NetworkName, SiteView } from './views.ts'

export type Calls = (Intent & { kind: 'calls' })['calls']

/** Fixed when the request arrives. What the user selects afterwards changes nothing about it. */
export type Tie = { account: SiteAccount; chainId: number }

/** A request that needs the user's approval, parsed. */
export type Ask =
  /** `permissions` asks for the choice of accounts even if the site is connected, and is answered by EIP-2255. */
  | { kind: 'connect'; permissions: boolean }
  | { kind: 'switchChain'; chainId: number }
  | { kind: 'addChain'; network: NetworkName; rpcUrl: string; currency: string }
  | { kind: 'watchAsset'; chainId: number; address: Address; claimed: { symbol?: string; decimals?: number } }
  | ({ kind: 'message'; bytes: Hex } & Tie)
  | ({ kind: 'typedData'; data: TypedData } & Tie)
  /** With a `batchId` it is answered by EIP-5792, otherwise with a transaction hash. */
  | ({ kind: 'calls'; calls: Calls; batchId: string | null } & Tie)

export type AskOf<Kind extends Ask['kind']> = Extract<Ask, { kind: Kind }>

/** Who asks. All of it comes from the browser. */
export interface Caller {
  origin: string
  embedder: string | null
  tabId: number
}

export interface StoredRequest<Asked extends Ask = Ask> extends Caller {
  id: string
  ask: Asked
  createdAt: number
  /** The latest preview of its calls: the only one that can be confirmed. */
  previewId?: string
  /** What the site is told in place of 4001, if the wallet could not have done it anyway. */
  refusal?: Outcome
  /** Set before the outbox hears of it, so that it can never be approved again. */
  entryId?: string
  /** Kept until the page has it. */
  outcome?: Outcome
}

export interface Desk {
  requests: StoredRequest[]
  windowId: number | null
  /** Each time that a tab's requests ended without an approval. */
  dismissals: { tabId: number; at: number }[]
}

export interface ApprovalWindow {
  open(): Promise<number>
  /** False if there is no such window. */
  show(id: number, focus: boolean): Promise<boolean>
  close(id: number): Promise<void>
  /** Shows a row of the outbox, in one tab however often it is called. */
  showEntry(entryId: string): Promise<void>
}

export interface Dapps {
  sites: GuardedStore<SiteView[]>
  /** In session storage: it outlives the worker, but not the browser. */
  desk: Store<Desk>
  /** Whatever adds, decides or removes a request runs in here. */
  deciding: Queue
  /** Called after each change of the desk. */
  watchers: Set<() => void>
  countRequest(origin: string): void
}

const SITES: Format<SiteView[]> = {
  what: 'the connected sites',
  version: 2,
  schema: z.array(
    z.object({
      origin: z.string(),
      accounts: z.array(z.object({ id: z.string(), address: storedAddress, version: z.optional(z.number()) })),
      connectedAt: z.number(),
    }),
  ),
  whenDamaged: 'refuse',
}

/** What a request asks was checked when it arrived, and can be 300 kB long, so it is not checked at every read. */
const DESK: Format<Desk> = {
  what: 'the requests of sites',
  version: 2,
  schema: z.object({
    requests: z.array(
      storedObject<StoredRequest>({
        id: z.string(),
        origin: z.string(),
        ask: storedObject<Ask>(),
        createdAt: z.number(),
      }),
    ),
    windowId: z.nullable(z.number()),
    dismissals: z.array(z.object({ tabId: z.number(), at: z.number() })),
  }),
  whenDamaged: 'rebuild',
}

/** A site can disconnect while the vault is locked, so the list outside can take a site away, but add none. */
const GUARDED_SITES: Guarding<SiteView[]> = {
  format: SITES,
  key: 'sites',
  initial: [],
  copyOf: (sites) => sites,
  merge: (copy, outside) => copy.filter(({ origin }) => outside.some((it) => it.origin === origin)),
}

export function createDapps({ local, session, now }: Platform, guard: Guard): Dapps {
  return {
    sites: guardedStore(local, guard, GUARDED_SITES),
    desk: createStore(session, DESK, 'desk', { requests: [], windowId: null, dismissals: [] }),
    deciding: createQueue(),
    watchers: new Set(),
    countRequest: createRateLimit(now),
  }
}
