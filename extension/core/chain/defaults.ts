import type { Address, Client, Hex } from 'viem'
import { getChainId } from 'viem/actions'
import { TwofoldError } from '../base/errors.ts'
import { creationTransaction } from '../protocol/calldata.ts'
import type { SigningKeys } from '../protocol/derive.ts'
import type { Call } from '../protocol/hashes.ts'
import { versionOfKeys } from '../protocol/keys.ts'
import * as signing from '../protocol/operation.ts'
import type { OperationPlace, SignedOperation } from '../protocol/operation.ts'
import { addressUnder, contractVersion } from '../protocol/versions.ts'
import { readAccount, storedNonce } from './account.ts'
import { atBlock, latestHeader } from './blocks.ts'
import { larger, smaller } from './fees.ts'
import { minimumGas } from './gas.ts'
import { nodeIsBehind } from './node-errors.ts'
import { simulateCalls } from './simulate.ts'
import type { Payload } from './transactions.ts'

// The library's signing functions: those of protocol/, with whatever the caller leaves out filled in.

/** With a `client`, the chain id, the nonce, the epoch and the calls' gas are read from its node. */
export type Placing = (OperationPlace | (Partial<OperationPlace> & { client: Client })) & {
  /** In seconds since 1970. By default a day from now. */
  deadline?: bigint
}

const LIFETIME = 24n * 3600n
/** How far the node's clock can put a deadline off. A node must not get a signature that lasts for years. */
const CLOCK_SLACK = 3600n

interface Filled {
  place: OperationPlace
  deadline: bigint
  /** The least gas of each call. It is 0 where that cannot be known. */
  leastGas(calls: readonly Payload[]): Promise<bigint[]>
}

async function fill({ keys }: SigningKeys, given: Placing): Promise<Filled> {
  const { firstKeys = keys, version = versionOfKeys(firstKeys), terms } = given
  const now = BigInt(Math.floor(Date.now() / 1000))
  if (!('client' in given) || !given.client) {
    const { chainId, nonce, deadline = now + LIFETIME } = given
    if (chainId === undefined || nonce === undefined) {
      throw new TwofoldError('Give a chainId and a nonce, or a client from which they can be read. Nothing was signed.')
    }
    const place = { chainId, nonce, firstKeys, version, terms }
    return { place, deadline, leastGas: async (calls) => calls.map(() => 0n) }
  }

  const [served, head] = await Promise.all([getChainId(given.client), latestHeader(given.client)])
  const { chainId = served } = given
  if (chainId !== served)
    throw new TwofoldError(`The client is on chain ${served}, not ${chainId}. Nothing was signed.`)
  const client = atBlock(given.client, head)
  const account = { address: addressUnder(version, firstKeys), version }
  const state = await readAccount(client, account)
  const { nonce = state?.nonce ?? 0n } = given
  // What is signed above the account's nonce can be executed later, so the nonce needs a second answer.
  if (given.nonce === undefined && nonce > 0n && (await storedNonce(client, account)) !== nonce) throw nodeIsBehind()
  const withEpoch = contractVersion(version).hasTerms ? { ...terms, epoch: terms?.epoch ?? state?.epoch ?? 0 } : terms
  return {
    place: { chainId, nonce, firstKeys, version, terms: withEpoch },
    deadline: given.deadline ?? smaller(larger(head.timestamp, now), now + CLOCK_SLACK) + LIFETIME,
    async leastGas(calls) {
      const creation = state ? undefined : creationTransaction(firstKeys, version)
      const { results } = await simulateCalls(client, account.address, calls, creation)
      return results.map((result, i) => ('gas' in result ? minimumGas({ ...calls[i]!, used: result.gas }) : 0n))
    },
  }
}

/** Signs an ETH payment. Version 1 ignores the deadline: it can be executed until its nonce is used. */
export async function signTransfer(
  signer: SigningKeys,
  transfer: Placing & { receiver: Address; amount: bigint; message?: string },
): Promise<SignedOperation> {
  const { receiver, amount, message } = transfer
  const { place, deadline, leastGas } = await fill(signer, transfer)
  if (place.terms && contractVersion(place.version).hasTerms && place.terms.gas === undefined) {
    const [gas] = await leastGas([{ to: receiver, value: amount, data: '0x' }])
    place.terms = { ...place.terms, gas }
  }
  return signing.signTransfer(signer, { ...place, receiver, amount, message, deadline })
}

/** Signs calls that happen all together or not at all. With no calls, it cancels whatever has the same nonce. */
export async function signBatch(
  signer: SigningKeys,
  batch: Placing & { calls: readonly { to: Address; value?: bigint; data?: Hex; gas?: bigint }[] },
): Promise<SignedOperation> {
  const { place, deadline, leastGas } = await fill(signer, batch)
  const payloads = batch.calls.map(({ to, value = 0n, data = '0x' }) => ({ to, value, data }))
  const least = batch.calls.some(({ gas }) => gas === undefined) ? await leastGas(payloads) : []
  const calls = payloads.map((payload, i): Call => ({ ...payload, gas: batch.calls[i]!.gas ?? least[i]! }))
  return signing.signBatch(signer, { ...place, calls, deadline })
}

/** Signs, with the keys in force and with `next`, that `next` shall rule the account on this chain. */
export async function signKeyChange(
  signer: SigningKeys,
  change: Placing & { next: SigningKeys },
): Promise<SignedOperation> {
  const { place, deadline } = await fill(signer, change)
  return signing.signKeyChange(signer, { ...place, next: change.next, deadline })
}
