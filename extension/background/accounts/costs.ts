import type { Header } from '../../core/chain/blocks.ts'
import { estimateTransfer, type Occasion } from '../../core/chain/estimate.ts'
import { expectedPrice, smaller, type Fees } from '../../core/chain/fees.ts'
import { gasCeiling, type GasEstimate } from '../../core/chain/gas.ts'
import { l1Fee, l1Gas, operatorFees, type Rollup } from '../../core/chain/rollups.ts'
import { contractsFor, statusOf, type Ground } from '../../core/chain/shared-contracts.ts'
import type { KeysKind } from '../../core/chain/stand-in.ts'
import type { Payload } from '../../core/chain/transactions.ts'
import { choiceId } from '../../core/protocol/choice.ts'
import { contractVersion } from '../../core/protocol/versions.ts'
import { type Connection } from './context.ts'
import { isAlwaysFull } from './devices.ts'
import type { TransferCost } from './views.ts'

/** What gas costs on a network at one block, which `client` reads. */
export interface Market extends Connection {
  head: Header
  fees: Fees
  rollup: Rollup
  ground: Ground
}

/** In wei, except for `gas`. `expected` and `maximum` include a rollup's `l1` and `operator` fees. */
export interface Cost {
  gas: GasEstimate
  expected: bigint
  maximum: bigint
  l1: bigint
  operator: bigint
}

/**
 * A rollup's L1 charge follows Ethereum's fees until the transaction is mined, so more is set aside: half as much again
 * of OP's fee, and as much again of Arbitrum's gas, whose lack would make the transaction fail. No margin takes the limit
 * past what the network allows.
 */
export async function transactionCost(market: Market, payload: Payload, estimate: GasEstimate): Promise<Cost> {
  const { client, network, head, fees, rollup } = market
  const wanted = estimate.limit + (await l1Gas(client, rollup, payload))
  const ceiling = await gasCeiling(client, head, rollup, wanted)
  const limit = estimate.expected > ceiling ? wanted : smaller(wanted, ceiling)
  const [l1, [operator = 0n, operatorAtMost = 0n]] = await Promise.all([
    l1Fee(client, rollup, { ...payload, chainId: network.chainId, nonce: 1, gas: limit, fees }),
    operatorFees(client, head, rollup, [estimate.expected, limit]),
  ])
  return {
    gas: { expected: estimate.expected, limit },
    expected: estimate.expected * expectedPrice(fees, head) + l1 + operator,
    maximum: limit * fees.maxPrice + l1 + l1 / 2n + operatorAtMost,
    l1,
    operator,
  }
}

/** The cost of a plain payment under keys of this choice. */
export async function transferCost(
  market: Market,
  version: number,
  choice: KeysKind,
  occasion: Occasion,
): Promise<Cost> {
  const needed = contractsFor(version, choice.protection === 'enforced' ? [choice.algorithm] : [])
  const deployed = statusOf(market.ground, needed) === 'ready'
  const { payload, ...gas } = await estimateTransfer(market.client, market.network.chainId, choice, {
    version,
    occasion,
    deployed,
  })
  return transactionCost(market, payload, gas)
}

/** The same for every choice of a version, by `choiceId`. */
export async function transferCosts(market: Market, version: number): Promise<Record<string, TransferCost>> {
  const { choices, hasTerms } = contractVersion(version)
  const costs: Record<string, TransferCost> = {}
  for (const choice of choices) {
    const priceOf = async (occasion: Occasion): Promise<TransferCost> => {
      const { gas, expected } = await transferCost(market, version, choice, occasion)
      return { gas: gas.expected, fee: expected }
    }
    const cost = await priceOf('later')
    if (hasTerms) {
      cost.first = await priceOf('first')
      cost.express = { ...(await priceOf('express')), isOff: isAlwaysFull({}, choice) }
    }
    costs[choiceId(choice)] = cost
  }
  return costs
}
