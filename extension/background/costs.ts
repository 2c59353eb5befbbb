import { bytesToHex, type Address } from 'viem'
import { findScheme } from '../../wasm/schemes.ts'
import type { Header } from '../chain/blocks.ts'
import { expectedPrice, type Fees } from '../chain/fees.ts'
import { estimateOperation, type GasEstimate, type MeasuredCall } from '../chain/gas.ts'
import { l1Fee, l1Gas, type Rollup } from '../chain/rollups.ts'
import type { Payload } from '../chain/transactions.ts'
import { choiceId, KEY_CHOICES } from '../protocol/choice.ts'
import { buildKeys, type Keys } from '../protocol/keys.ts'
import type { Operation } from '../protocol/operation.ts'
import { CURRENT_VERSION } from '../protocol/versions.ts'
import type { Connection } from './wallet.ts'

/** What gas costs on a network right now. */
export interface Market extends Connection {
  head: Header
  fees: Fees
  rollup: Rollup
}

/** In wei, except for `gas`. `expected` and `maximum` include `l1`. */
export interface Cost {
  gas: GasEstimate
  expected: bigint
  maximum: bigint
  l1: bigint
}

const SOMEONE: Address = '0x1111111111111111111111111111111111111111'

/** A rollup's L1 charge follows Ethereum's fees until the transaction is mined, so half as much again is set aside. */
function withL1Margin(amount: bigint): bigint {
  return amount + amount / 2n
}

export async function transactionCost(market: Market, payload: Payload, gas: GasEstimate): Promise<Cost> {
  const { client, network, head, fees, rollup } = market
  const l1 = await l1Fee(client, rollup, { ...payload, chainId: network.chainId, nonce: 1, gas: gas.limit, fees })
  const maximum = gas.limit * fees.maxPrice + withL1Margin(l1)
  return { gas, expected: gas.expected * expectedPrice(fees, head) + l1, maximum, l1 }
}

export async function operationCost(
  market: Market,
  operation: Operation,
  calls: readonly MeasuredCall[],
  created: boolean,
): Promise<Cost & { payload: Payload }> {
  const { expected, limit, payload } = await estimateOperation(operation, calls, created)
  const extra = await l1Gas(market.client, market.rollup, payload)
  const gas = { expected: expected + extra, limit: limit + withL1Margin(extra) }
  return { ...(await transactionCost(market, payload, gas)), payload }
}

/** The cost of a plain payment under these keys. */
export function transferCost(market: Market, keys: Keys, created: boolean): Promise<Cost> {
  const action = { kind: 'transfer', receiver: SOMEONE, amount: 10n ** 18n, message: '' } as const
  const place = { chainId: market.network.chainId, version: CURRENT_VERSION.version, nonce: created ? 1n : 0n }
  const call = { to: SOMEONE, value: action.amount, data: '0x', used: 21_000n, payeeExists: true } as const
  return operationCost(market, { ...place, firstKeys: keys, keys, action }, [call], created)
}

/** The same for every choice, by `choiceId`. Only a key's size matters, so random bytes stand in for it. */
export async function transferCosts(market: Market): Promise<Record<string, { gas: bigint; fee: bigint }>> {
  const costs: Record<string, { gas: bigint; fee: bigint }> = {}
  for (const choice of KEY_CHOICES) {
    const length = choice.protection === 'classical' ? 0 : findScheme(choice.algorithm)!.lengths.publicKey
    const keys = await buildKeys(choice, SOMEONE, bytesToHex(crypto.getRandomValues(new Uint8Array(length))))
    const { gas, expected } = await transferCost(market, keys, true)
    costs[choiceId(choice)] = { gas: gas.expected, fee: expected }
  }
  return costs
}
