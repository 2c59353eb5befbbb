import type { Address } from 'viem'
import { TwofoldError } from '../../../core/base/errors.ts'
import type { KeyChoice } from '../../../core/protocol/choice.ts'
import { choiceOf, type Keys } from '../../../core/protocol/keys.ts'
import { keyOfAddress } from '../../accounts/accounts.ts'
import type { Cost, Market } from '../../accounts/costs.ts'
import type { Contents } from '../../vault/contents.ts'
import type { Terms } from '../outbox/entry.ts'

/** An address of the wallet that sends a transaction, and the terms that it agrees to. */
export interface Submitter {
  readonly payer: Address
  terms(market: Market, cost: Cost): Terms
}

/** How a signed operation reaches the chain: who submits it, and who pays for its gas. */
export interface Route {
  /** Null if the wallet does not submit. `usual` is the address that pays unless the user picks another. */
  submitter(usual: Address): Submitter | null
  /** Whether an operation under these keys may go this way. */
  admits(keys: Keys): boolean
  /** For how many seconds a batch or a key change stays valid. */
  readonly lifetime: bigint
  /** Whether a plan may have further steps that wait for the operation. */
  readonly stepsMayFollow: boolean
}

/** How a page names a route. Without one, the usual address pays. */
export type RouteChoice = Address | 'export'

const DAY = 24n * 3600n

/** An Anchored account takes operations from its own fee address alone. */
export function anyoneMaySubmit({ protection }: KeyChoice): boolean {
  return protection !== 'anchored'
}

export function paidBy(payer: Address): Submitter {
  return { payer, terms: ({ fees }, { gas, maximum }) => ({ payer, gas: gas.limit, fees, maximum }) }
}

/** The account's own fee address pays. For a row that is sent again, it is the address that paid before. */
export const USUAL_ROUTE: Route = {
  submitter: paidBy,
  admits: () => true,
  lifetime: DAY,
  stepsMayFollow: true,
}

function pickedAddress(payer: Address): Route {
  return {
    submitter: () => paidBy(payer),
    admits: (keys) => anyoneMaySubmit(choiceOf(keys)) || payer === keys.owner,
    lifetime: DAY,
    stepsMayFollow: true,
  }
}

/** A file has to reach someone first, and may not be submitted for days. So it lasts longer, and nothing waits for it. */
const EXPORT: Route = {
  submitter: () => null,
  admits: (keys) => anyoneMaySubmit(choiceOf(keys)),
  lifetime: 7n * DAY,
  stepsMayFollow: false,
}

export function routeOf(choice: RouteChoice | undefined): Route {
  if (!choice) return USUAL_ROUTE
  return choice === 'export' ? EXPORT : pickedAddress(choice)
}

/** Who submits an operation under these keys, or null if it is exported. It throws if the route is closed to them. */
export function submitterFor(
  { route, contents }: { route: Route; contents: Contents },
  keys: Keys,
  usual: Address,
): Submitter | null {
  if (!route.admits(keys)) throw new TwofoldError('Only its own fee address can submit for an Anchored account.')
  const submitter = route.submitter(anyoneMaySubmit(choiceOf(keys)) ? usual : keys.owner)
  if (submitter) keyOfAddress(contents, submitter.payer)
  return submitter
}
