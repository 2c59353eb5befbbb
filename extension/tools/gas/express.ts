// The gas of version 2's payments, signed as the wallet signs them: with a deadline, and a repayment to the owner.
import { bytesToHex, keccak256, numberToHex, parseEther, type Hash } from 'viem'
import { privateKeyToAccount } from 'viem/accounts'
import { getChainId } from 'viem/actions'
import { loadLms } from '../../../wasm/index.ts'
import type { Sender } from '../../core/chain/sending.ts'
import { signAction } from '../../core/protocol/operation.ts'
import type { SlotChange } from '../../core/protocol/records.ts'
import { leafSigner, signerOf } from '../../core/protocol/signer.ts'
import { VERSION_2 } from '../../core/protocol/v2.ts'
import { accountAddress, generateKeys, submitOperation, type KeyChoice } from '../library/index.ts'
import type { Anvil } from '../testing/anvil.ts'
import { gasUsed, newAddress, send, traceOf, type Chain } from './measure.ts'

export interface Version2Gas {
  /** It creates the account and registers a device. */
  first: number
  /** A Full payment that registers a further device. */
  later: number
  /** A Full payment that registers none. */
  full: number
  /** From the cheapest to the dearest. */
  express: { gas: number; hash: Hash }[]
}

export function median<T>(sorted: readonly T[]): T {
  return sorted[Math.floor(sorted.length / 2)]!
}

/** Payments of 1 ETH with no message, from a new account with random keys to an existing payee. */
export async function measureVersion2(chain: Chain, choice: KeyChoice, expressCount: number): Promise<Version2Gas> {
  const secrets = await generateKeys(choice, undefined, VERSION_2)
  const owner: Sender = { ...chain.client, account: privateKeyToAccount(secrets.ownerKey) }
  const receiver = newAddress()
  for (const to of [secrets.keys.owner, receiver]) await send(chain, { to, value: parseEther('10') })
  await send(chain, { to: accountAddress(secrets.keys), value: parseEther(`${expressCount + 4}`) })
  const chainId = await getChainId(owner)
  const pair = (await loadLms()).keygen()
  const publicKey = bytesToHex(pair.publicKey)
  const deadline = BigInt(Math.floor(Date.now() / 1000) + 86_400)
  const action = { kind: 'transfer', receiver, amount: parseEther('1'), message: '', deadline } as const
  let nonce = 0n

  async function pay(slotChange?: SlotChange, leaf?: number): Promise<{ gas: number; hash: Hash }> {
    const terms = { repayment: 321_987_654_321_987n, payer: secrets.keys.owner, slotChange }
    const device = leaf === undefined ? undefined : { slot: 0, publicKey, ...leafSigner(pair.secretKey.slice(), leaf) }
    const operation = await signAction(signerOf(secrets), { chainId, nonce: nonce++, terms }, action, { device })
    const hash = await submitOperation(owner, operation)
    return { gas: await gasUsed(owner, hash), hash }
  }

  const first = await pay({ kind: 'register', slot: 0, keyHash: keccak256(publicKey) })
  const later = await pay({ kind: 'register', slot: 1, keyHash: keccak256(receiver) })
  const full = await pay()
  const express = []
  for (let leaf = 0; leaf < expressCount; leaf++) express.push(await pay(undefined, leaf))
  return { first: first.gas, later: later.gas, full: full.gas, express: express.sort((a, b) => a.gas - b.gas) }
}

const PARTS: Record<string, string> = {
  CALL: 'Sending the amount and the repayment',
  LOG3: 'The event, with both signatures',
  SLOAD: 'Storage',
  SSTORE: 'Storage',
}

/** Where an Express payment's gas goes, from the node's trace. The account's first STATICCALL is ecrecover. */
export async function expressByPart(
  anvil: Anvil,
  { gas, hash }: Version2Gas['express'][number],
): Promise<Map<string, number>> {
  const { from, to, input, blockNumber } = await anvil.client.getTransaction({ hash })
  const trace = await traceOf(anvil, { from, to: to!, data: input }, numberToHex(blockNumber - 1n))
  const execution = trace[0]!.gas - trace.at(-1)!.gas
  const own = trace.filter(({ depth }) => depth === 2)
  const parts = new Map([
    ['21,000 and calldata', gas - execution],
    ['The proxy', execution - (own[0]!.gas - own.at(-1)!.gas)],
  ])
  const checks = ['ECDSA', 'LMS']
  for (const [i, { op, gas: left }] of own.slice(0, -1).entries()) {
    const part = op === 'STATICCALL' ? checks.shift()! : (PARTS[op] ?? "The rest of the account's code")
    parts.set(part, (parts.get(part) ?? 0) + left - own[i + 1]!.gas)
  }
  return parts
}
