import { zeroAddress, type Hex } from 'viem'
import { TwofoldError } from '../../../core/base/errors.ts'
import { accountState, storedNonce, type AccountState } from '../../../core/chain/account.ts'
import { nodeIsBehind } from '../../../core/chain/node-errors.ts'
import { balance, hasCode, nonceTest } from '../../../core/chain/probe.ts'
import { firstKeysHashOf, keysHash } from '../../../core/protocol/keys.ts'
import { signAction, type SignedOperation } from '../../../core/protocol/operation.ts'
import type { VersionedAccount } from '../../../core/protocol/records.ts'
import { contractVersion } from '../../../core/protocol/versions.ts'
import { feeAddressOf, findAccount, firstKeys } from '../../accounts/accounts.ts'
import { liveAsks, signerFor, type About } from '../../accounts/owner-asks.ts'
import type { AccountRecord, KeyRecord } from '../../vault/contents.ts'
import { DeviceKeyError } from '../../vault/device-store.ts'
import { type NonceTest } from './attempts.ts'
import type { OutboxContext } from './context.ts'
import { prepareSigning } from './device.ts'
import type { OperationRequest, QueuedAs, Terms } from './entry.ts'
import { sight, type Moment } from './moment.ts'
import { KEYS_CHANGED, NO_CONTRACTS, NONCE_GONE, unaffordable, UNSEEN_RECOVERY, wouldFail } from './obstacles.ts'

// Where the account's keys sign, on no other terms than the user confirmed.

function keysOf(account: AccountRecord, hash: Hex): KeyRecord {
  const record = account.keys.find((it) => it.hash === hash)
  if (!record) throw new TwofoldError('This wallet does not hold the keys that have to sign it. Nothing was signed.')
  return record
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
      operation?.nonce === nonce - 1n,
  )
  if (nonce > 0n && !witnessed && (await storedNonce(moment.client, account)) !== nonce) throw nodeIsBehind()
  return nonce
}

interface Occasion extends Pick<About, 'subject' | 'title'> {
  chainId: number
  nonce: bigint
  state: AccountState | null
}

/**
 * Signs at this nonce, in the way that the review named. A sentence says why that is no longer possible. It throws
 * `OwnerNeededError` until an outside owner has signed, and no leaf is used before that.
 */
export async function signAsReviewed(
  wallet: OutboxContext,
  account: AccountRecord,
  { chainId, nonce, state, subject, title }: Occasion,
  request: Pick<OperationRequest, 'keysHash' | 'action' | 'signing'>,
  paying: Terms | null,
): Promise<SignedOperation | string> {
  const { action, signing } = request
  const record = keysOf(account, request.keysHash)
  const here = { account: account.address, chainId, state, keys: record.keys }
  const frozen = (await liveAsks(wallet, subject)).findLast((ask) => ask.frozen?.nonce === nonce)?.frozen
  const place = { chainId, nonce, firstKeys: firstKeys(account).keys, version: account.version }
  try {
    const prepared = signing && (await prepareSigning(wallet, account, here, signing, paying, frozen?.terms))
    if (typeof prepared === 'string') return prepared
    const { terms, device } = prepared ?? {}
    const about = { subject, title, accountId: account.id, chainId, frozen: terms && { nonce, terms } }
    const next =
      action.kind === 'keyChange'
        ? signerFor(wallet, keysOf(account, keysHash(action.next)), { ...about, isNext: true })
        : undefined
    return await signAction(signerFor(wallet, record, about), { ...place, terms }, action, {
      next,
      device,
      unique: true,
    })
  } catch (error) {
    if (error instanceof DeviceKeyError) return error.message
    throw error
  }
}

/** While storage is full a row stays queued, and is started every few seconds. Each start would use up a leaf. */
const unstored = new WeakMap<QueuedAs<'operation'>, SignedOperation>()

/** The signed operation, or the sentence that says why there is none. */
export async function signRequest(
  wallet: OutboxContext,
  moment: Moment,
  entry: QueuedAs<'operation'>,
): Promise<{ operation: SignedOperation; hasNonce: NonceTest } | string> {
  const { id, summary, accountId, chainId, request, terms } = entry
  const { action } = request
  const account = findAccount(await wallet.vault.read(), accountId)
  const signer = keysOf(account, request.keysHash)
  const next = action.kind === 'keyChange' ? keysOf(account, keysHash(action.next)) : undefined
  const payer = terms?.payer ?? feeAddressOf(signer)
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
  if ((state?.keysHash ?? firstKeysHashOf(firstKeys(account).keys)) !== signer.hash) return KEYS_CHANGED
  if (state?.recoveryReadyAt && !request.signing?.stopsRecovery) return UNSEEN_RECOVERY
  if (deployed.includes(false)) return NO_CONTRACTS
  // An address without code cannot refuse what the account can afford.
  const isSure = action.kind === 'transfer' && !payeeHasCode && action.amount <= funds
  const obstacle =
    unaffordable(moment, terms, 0n, held) ?? (isSure ? null : await wouldFail(moment, account, action, state !== null))
  if (obstacle) return obstacle

  const nonce = await confirmedNonce(wallet, moment, account, state)
  if (request.nonce !== undefined && request.nonce !== nonce) return NONCE_GONE
  const earlier = unstored.get(entry)
  if (earlier?.nonce === nonce && (earlier.terms?.epoch ?? 0) === (state?.epoch ?? 0))
    return { operation: earlier, hasNonce }
  const occasion = { chainId, nonce, state, subject: { kind: 'row', id } as const, title: summary.title }
  const operation = await signAsReviewed(wallet, account, occasion, request, terms)
  if (typeof operation === 'string') return operation
  unstored.set(entry, operation)
  return { operation, hasNonce }
}
