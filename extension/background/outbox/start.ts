import { zeroAddress, type Address } from 'viem'
import { readAccount } from '../../chain/account.ts'
import { simulateCall, simulateCalls } from '../../chain/simulate.ts'
import { tokenSaidNo } from '../../chain/tokens.ts'
import { creationTransaction, operationTransaction } from '../../protocol/calldata.ts'
import { keysHash } from '../../protocol/keys.ts'
import { callsOf, signAction, type Action, type SignedOperation } from '../../protocol/operation.ts'
import { contractVersion } from '../../protocol/versions.ts'
import type { AccountRecord, KeyRecord } from '../../vault/contents.ts'
import { findAccount, firstKeys } from '../accounts.ts'
import { eth } from '../notices.ts'
import type { Wallet } from '../wallet.ts'
import { nextNonce, sendAttempt } from './attempts.ts'
import type { Entry, Request, Terms } from './entry.ts'
import type { Moment } from './observe.ts'

// From a confirmed request to its first transaction. What the review showed is checked once more, since the chain may
// have moved, and nothing is signed on other terms than those.

/** A request that could not start within this time is given up: it should not surprise the user days later. */
export const START_WITHIN_MS = 60 * 60_000

/** A reason not to go on, as a sentence. */
type Obstacle = string | null

function firstOf(obstacles: Obstacle[]): Obstacle {
  return obstacles.find((obstacle) => obstacle !== null) ?? null
}

function tooLate({ now }: Moment, { createdAt }: Entry): Obstacle {
  return now - createdAt > START_WITHIN_MS ? 'It could not start within an hour.' : null
}

async function unaffordable({ client, head }: Moment, terms: Terms | null, value: bigint): Promise<Obstacle> {
  if (!terms) return null
  if ((head.baseFee ?? 0n) > terms.fees.maxPrice) return 'The network fee has risen above what you approved.'
  const missing = terms.maximum + value - (await client.getBalance({ address: terms.payer }))
  return missing > 0n ? `${terms.payer} needs ${eth(missing)} more.` : null
}

async function lacksCode({ client }: Moment, contracts: Address[]): Promise<Obstacle> {
  const needed = contracts.filter((address) => address !== zeroAddress)
  const codes = await Promise.all(needed.map((address) => client.getCode({ address })))
  return codes.includes(undefined) ? "Twofold's contracts are not on this network. Set it up first." : null
}

async function wouldFail(
  { client }: Moment,
  account: AccountRecord,
  action: Action,
  created: boolean,
): Promise<Obstacle> {
  const calls = callsOf(action)
  const creation = created ? undefined : creationTransaction(firstKeys(account).keys, account.version)
  const { inOrder, results } = await simulateCalls(client, account.address, calls, creation)
  // Out of order, only the first call sees the state that it will really meet.
  for (const [i, result] of (inOrder ? results : results.slice(0, 1)).entries()) {
    if ('failure' in result) return `It would now fail: ${result.failure}.`
    if (tokenSaidNo(calls[i]!, result.returned)) return 'It would now fail: the token refuses it.'
  }
  return null
}

async function signRequest(
  wallet: Wallet,
  moment: Moment,
  entry: Entry,
  request: Request & { type: 'operation' },
): Promise<SignedOperation | string> {
  const account = findAccount(await wallet.vault.read(), entry.accountId)
  const recordOf = (wanted: string): KeyRecord => account.keys.find(({ hash }) => hash === wanted)!
  const signer = recordOf(request.keysHash)
  const reading = readAccount(moment.client, account.address, moment.head.number)
  const [state, ...obstacles] = await Promise.all([
    reading,
    lacksCode(moment, [contractVersion(account.version).factory, signer.keys.verifier]),
    unaffordable(moment, entry.terms, 0n),
    reading.then((state) => wouldFail(moment, account, request.action, state !== null)),
  ])
  const rotated = (state?.keysHash ?? firstKeys(account).hash) !== signer.hash
  const obstacle = rotated ? "The account's keys have changed since you confirmed it." : firstOf(obstacles)
  if (obstacle) return obstacle

  const { action } = request
  const { chainId } = entry
  const place = { chainId, nonce: state?.nonce ?? 0n, firstKeys: firstKeys(account).keys, version: account.version }
  return signAction(signer, place, action, action.kind === 'keyChange' ? recordOf(keysHash(action.next)) : undefined)
}

/**
 * Makes the first transaction of a signed operation. The node tries it with the approved gas first: that costs nothing,
 * whereas a revert costs the fee.
 */
export async function submitSigned(wallet: Wallet, moment: Moment, entry: Entry): Promise<Entry> {
  const { client } = moment
  const terms = entry.terms!
  const payload = { ...(await operationTransaction(entry.operation!)), value: 0n }
  const [nonce, trial, absent] = await Promise.all([
    nextNonce(wallet, client, entry, terms),
    simulateCall(client, terms.payer, payload, terms.gas),
    lacksCode(moment, [payload.to]),
  ])
  const failure = 'failure' in trial ? `It would fail: ${trial.failure}.` : null
  const detail = firstOf([tooLate(moment, entry), absent, failure])
  if (!detail) return sendAttempt(wallet, client, entry, { payload, terms, nonce, cancels: false })
  const stalled: Entry = { ...entry, state: 'executable', cause: 'not-submitted', detail }
  await wallet.outbox.save(stalled)
  return stalled
}

export async function giveUp(wallet: Wallet, entry: Entry, detail: string): Promise<Entry> {
  const unsent: Entry = { ...entry, state: 'unsent', cause: null, detail }
  await wallet.outbox.save(unsent)
  return unsent
}

/** Signs a queued entry whose turn has come, and sends it unless it is to be exported. */
export async function start(wallet: Wallet, moment: Moment, entry: Entry): Promise<Entry> {
  const { request, terms } = entry
  if (request.type === 'plain') {
    const { payload } = request
    const [nonce, obstacle] = await Promise.all([
      nextNonce(wallet, moment.client, entry, terms!),
      unaffordable(moment, terms, payload.value),
    ])
    if (obstacle) return giveUp(wallet, entry, obstacle)
    return sendAttempt(wallet, moment.client, entry, { payload, terms: terms!, nonce, cancels: false })
  }

  const operation = request.type === 'foreign' ? entry.operation! : await signRequest(wallet, moment, entry, request)
  if (typeof operation === 'string') return giveUp(wallet, entry, operation)
  const signed: Entry = terms
    ? { ...entry, operation, state: 'pending', cause: null }
    : { ...entry, operation, state: 'executable', cause: 'exported' }
  await wallet.outbox.save(signed)
  return terms ? submitSigned(wallet, moment, signed) : signed
}
