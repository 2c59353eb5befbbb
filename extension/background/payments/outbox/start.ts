import { zeroAddress } from 'viem'
import { accountState, storedNonce, type AccountState } from '../../../core/chain/account.ts'
import { tryTransaction } from '../../../core/chain/gas.ts'
import { nodeIsBehind, refusalOf } from '../../../core/chain/node-errors.ts'
import { assertChain } from '../../../core/chain/node.ts'
import { balance, hasCode, nonceTest } from '../../../core/chain/probe.ts'
import { simulateCalls, simulatePayments } from '../../../core/chain/simulate.ts'
import { tokenSaidNo } from '../../../core/chain/tokens.ts'
import type { Payload } from '../../../core/chain/transactions.ts'
import { creationTransaction, operationTransaction } from '../../../core/protocol/calldata.ts'
import { keysHash } from '../../../core/protocol/keys.ts'
import { callsOf, signAction, type Action, type SignedOperation } from '../../../core/protocol/operation.ts'
import type { VersionedAccount } from '../../../core/protocol/records.ts'
import { signerOf } from '../../../core/protocol/signer.ts'
import { contractVersion } from '../../../core/protocol/versions.ts'
import { findAccount, firstKeys } from '../../accounts/accounts.ts'
import { coins } from '../../accounts/notices.ts'
import type { AccountRecord, KeyRecord } from '../../vault/contents.ts'
import { nextNonce, sendAttempt, type NonceTest } from './attempts.ts'
import type { OutboxContext } from './context.ts'
import { isOpen, isSameRequest, type Entry, type Request, type Terms } from './entry.ts'
import { sight, type Moment } from './moment.ts'
import { admit, isAuthentic, mayStart, START_WITHIN_MS } from './seal.ts'

// From a confirmed request to its first transaction. What the review showed is checked once more, since the chain may
// have moved, and nothing is signed on other terms than those.

const UNSEALED =
  'It was stored by an earlier version of Twofold, or changed outside the wallet, so it needs a new review.'
const RESTARTED = 'The browser was restarted before its turn came, so it needs a new review.'
const NO_CONTRACTS = "Twofold's contracts are not on this network. Set it up first."
const NONCE_GONE = 'Its nonce has been used in the meantime, so it is no longer needed.'

/** A reason not to go on, as a sentence. */
type Obstacle = string | null

function unaffordable({ head, network }: Moment, terms: Terms | null, value: bigint, held: bigint): Obstacle {
  if (!terms) return null
  if ((head.baseFee ?? 0n) > terms.fees.maxPrice) return 'The network fee has risen above what you approved.'
  const missing = terms.maximum + value - held
  return missing > 0n ? `${terms.payer} needs ${coins(network, missing)} more.` : null
}

/** The node tries the real transaction first: that costs nothing, whereas a revert costs the fee. */
async function trialObstacle({ client }: Moment, { payer, gas }: Terms, payload: Payload): Promise<Obstacle> {
  const attempt = (): ReturnType<typeof tryTransaction> => tryTransaction(client, payer, payload)
  try {
    // One refusal may be a hiccup of one node behind the endpoint.
    const trial = await attempt().catch((error: unknown) => (refusalOf(error) ? attempt() : Promise.reject(error)))
    if ('failure' in trial) return `It would fail: ${trial.failure}.`
    if (trial.gas <= gas) return null
    const [needed, approved] = [trial.gas, gas].map((amount) => amount.toLocaleString('en-US'))
    return `It now takes ${needed} gas, and you approved ${approved}. Review the new fee to go on.`
  } catch (error) {
    const refusal = refusalOf(error)
    if (refusal === undefined) throw error
    return `The node would not try it: it says “${refusal}”.`
  }
}

async function wouldFail(
  { client }: Moment,
  account: AccountRecord,
  action: Action,
  created: boolean,
): Promise<Obstacle> {
  const calls = callsOf(action)
  const creation = created ? undefined : creationTransaction(firstKeys(account).keys, account.version)
  const arePayments = calls.every(({ data }) => data === '0x' || data.startsWith('0xa9059cbb'))
  const simulate = arePayments ? simulatePayments : simulateCalls
  const { inOrder, results } = await simulate(client, account.address, calls, creation)
  // Out of order, only the first call sees the state that it will really meet.
  for (const [i, result] of (inOrder ? results : results.slice(0, 1)).entries()) {
    if ('failure' in result) return `It would now fail: ${result.failure}.`
    if (tokenSaidNo(calls[i]!, result.returned)) return 'It would now fail: the token refuses it.'
  }
  return null
}

/**
 * What is signed above the account's nonce can be executed later, beside a second try at the right one. So the nonce
 * needs a second witness: a row whose event used the nonce before it, or the account's storage.
 */
async function confirmedNonce(
  wallet: OutboxContext,
  moment: Moment,
  account: VersionedAccount,
  state: AccountState | null,
): Promise<bigint> {
  const nonce = state?.nonce ?? 0n
  const witnessed = (await wallet.outbox.onChain(moment.network.chainId)).some(
    ({ request, operation, state }) =>
      state === 'done' &&
      request.type !== 'plain' &&
      request.account === account.address &&
      operation!.nonce === nonce - 1n,
  )
  if (nonce > 0n && !witnessed && (await storedNonce(moment.client, account)) !== nonce) throw nodeIsBehind()
  return nonce
}

async function signRequest(
  wallet: OutboxContext,
  moment: Moment,
  entry: Entry,
  request: Request & { type: 'operation' },
): Promise<{ operation: SignedOperation; hasNonce: NonceTest } | string> {
  const { accountId, chainId, terms } = entry
  const { action } = request
  const account = findAccount(await wallet.vault.read(), accountId)
  const recordOf = (wanted: string): KeyRecord => account.keys.find(({ hash }) => hash === wanted)!
  const signer = recordOf(request.keysHash)
  const next = action.kind === 'keyChange' ? recordOf(keysHash(action.next)) : undefined
  const payer = terms?.payer ?? signer.keys.owner
  const contracts = [
    ...contractVersion(account.version).contracts.map(({ address }) => address),
    signer.keys.verifier,
    next?.keys.verifier ?? zeroAddress,
  ]
  const questions = {
    state: accountState(account),
    funds: balance(account.address),
    deployed: contracts.filter((address) => address !== zeroAddress).map(hasCode),
    payeeHasCode: hasCode(action.kind === 'transfer' ? action.receiver : zeroAddress),
    held: balance(payer),
    hasNonce: nonceTest(payer),
  }
  const { state, funds, deployed, payeeHasCode, held, hasNonce } = await sight(moment, questions, payer)
  if ((state?.keysHash ?? firstKeys(account).hash) !== signer.hash) {
    return "The account's keys have changed since you confirmed it."
  }
  if (deployed.includes(false)) return NO_CONTRACTS
  // An address without code cannot refuse what the account can afford.
  const isSure = action.kind === 'transfer' && !payeeHasCode && action.amount <= funds
  const obstacle =
    unaffordable(moment, terms, 0n, held) ?? (isSure ? null : await wouldFail(moment, account, action, state !== null))
  if (obstacle) return obstacle

  const nonce = await confirmedNonce(wallet, moment, account, state)
  if (request.nonce !== undefined && request.nonce !== nonce) return NONCE_GONE
  const place = { chainId, nonce, firstKeys: firstKeys(account).keys, version: account.version }
  return {
    operation: await signAction(signerOf(signer), place, action, { next: next && signerOf(next), unique: true }),
    hasNonce,
  }
}

/** Makes the first transaction of a signed operation. `checked` is given if this moment has just seen the contracts. */
export async function submitSigned(
  wallet: OutboxContext,
  moment: Moment,
  entry: Entry,
  checked?: NonceTest,
): Promise<Entry> {
  const terms = entry.terms!
  const { payer } = terms
  const payload = { ...(await operationTransaction(entry.operation!)), value: 0n }
  const [deployed, hasNonce] = checked
    ? [true, checked]
    : await sight(moment, [hasCode(payload.to), nonceTest(payer)], payer)
  const late = moment.now - entry.createdAt > START_WITHIN_MS ? 'It could not start within an hour.' : null
  const unsealed = isAuthentic(await wallet.guard.sealer(), entry) ? null : UNSEALED
  const untried = unsealed ?? late ?? (deployed ? null : NO_CONTRACTS)
  const detail = untried ?? (await trialObstacle(moment, terms, payload))
  if (detail) {
    const stalled: Entry = { ...entry, state: 'executable', cause: 'not-submitted', detail, tried: !untried }
    await wallet.outbox.save(stalled)
    return stalled
  }
  const nonce = await nextNonce(wallet, moment, terms, hasNonce)
  return sendAttempt(wallet, moment, entry, { payload, terms, nonce, cancels: false })
}

export async function giveUp(wallet: OutboxContext, entry: Entry, detail: string): Promise<Entry> {
  const unsent: Entry = { ...entry, state: 'unsent', cause: null, detail }
  await wallet.outbox.save(unsent)
  await admit(wallet, [entry.id], true)
  return unsent
}

async function startPlain(
  wallet: OutboxContext,
  moment: Moment,
  entry: Entry,
  request: Request & { type: 'plain' },
): Promise<Entry> {
  const terms = entry.terms!
  const { payer } = terms
  const { payload } = request
  const [held, hasNonce] = await sight(moment, [balance(payer), nonceTest(payer)], payer)
  if (request.nonce !== undefined && hasNonce(request.nonce + 1)) return giveUp(wallet, entry, NONCE_GONE)
  const obstacle = unaffordable(moment, terms, payload.value, held) ?? (await trialObstacle(moment, terms, payload))
  if (obstacle) return giveUp(wallet, entry, obstacle)

  const nonce = request.nonce ?? (await nextNonce(wallet, moment, terms, hasNonce))
  const twin = (await wallet.outbox.onChain(entry.chainId)).find(
    (other) => isOpen(other) && other.attempts.at(-1)?.payer === payer && isSameRequest(other.request, request),
  )
  if (twin && (twin.id !== entry.replaces || twin.attempts.at(-1)!.nonce !== nonce)) {
    return giveUp(
      wallet,
      entry,
      'An equal transaction is signed already, and can still be mined. Send or cancel that one.',
    )
  }
  // At one nonce only one of the two can be mined, so they become one row.
  const merged = { ...entry, attempts: twin?.attempts ?? [] }
  return sendAttempt(wallet, moment, merged, { payload, terms, nonce, cancels: false, replaces: twin?.id })
}

async function signAndSend(wallet: OutboxContext, moment: Moment, entry: Entry): Promise<Entry> {
  const { request, terms } = entry
  if (!isAuthentic(await wallet.guard.sealer(), entry)) return giveUp(wallet, entry, UNSEALED)
  if (!(await mayStart(wallet, entry))) return giveUp(wallet, entry, RESTARTED)
  await assertChain(moment.client, entry.chainId)
  if (request.type === 'plain') return startPlain(wallet, moment, entry, request)

  const made =
    request.type === 'foreign'
      ? { operation: entry.operation!, hasNonce: undefined }
      : await signRequest(wallet, moment, entry, request)
  if (typeof made === 'string') return giveUp(wallet, entry, made)
  const { operation, hasNonce } = made
  const signed: Entry = terms
    ? { ...entry, operation, state: 'pending', cause: null }
    : { ...entry, operation, state: 'executable', cause: 'exported' }
  await wallet.outbox.save(signed)
  return terms ? submitSigned(wallet, moment, signed, hasNonce) : signed
}

/** Signs a queued entry whose turn has come, and sends it unless it is to be exported. */
export async function start(wallet: OutboxContext, moment: Moment, entry: Entry): Promise<void> {
  try {
    await signAndSend(wallet, moment, entry)
  } finally {
    if ((await wallet.outbox.get(entry.id)).state !== 'queued') await admit(wallet, [entry.id], true)
  }
}
