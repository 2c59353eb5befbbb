import type { Client } from 'viem'
import { getGasPrice } from 'viem/actions'
import type { Header } from './blocks.ts'
import { unlessRefused } from './node-errors.ts'

/** The price fields of a transaction. A legacy one has a single price, which stands in both. */
export interface Fees {
  type: 'eip1559' | 'legacy'
  maxPrice: bigint
  tip: bigint
}

export function larger(a: bigint, b: bigint): bigint {
  return a > b ? a : b
}

export function smaller(a: bigint, b: bigint): bigint {
  return a < b ? a : b
}

/** Whether a chain has EIP-1559 is read from its latest block each time, so nothing carries over between networks. */
export async function currentFees(client: Client, { baseFee }: Header): Promise<Fees> {
  if (baseFee === null) {
    const price = await getGasPrice(client)
    return { type: 'legacy', maxPrice: price, tip: price }
  }
  const suggested = await unlessRefused(client.request({ method: 'eth_maxPriorityFeePerGas' }))
  const tip = suggested === null ? larger((await getGasPrice(client)) - baseFee, 0n) : BigInt(suggested)
  // Twice the base fee outlasts five full blocks in a row.
  return { type: 'eip1559', maxPrice: 2n * baseFee + tip, tip }
}

/** What a unit of gas costs if the transaction is mined now. */
export function expectedPrice({ maxPrice, tip }: Fees, { baseFee }: Header): bigint {
  return smaller(maxPrice, (baseFee ?? 0n) + tip)
}

/** Nodes take a replacement only if both fields rise by a tenth, and by at least 1 wei. */
function raised(price: bigint): bigint {
  return price + larger((price + 9n) / 10n, 1n)
}

export function outbids(fees: Fees, earlier: Fees): boolean {
  return fees.maxPrice >= raised(earlier.maxPrice) && fees.tip >= raised(earlier.tip)
}

/** The current fees, raised where needed to replace a transaction that carries `earlier`. */
export function replacementFees(current: Fees, earlier: Fees): Fees {
  const tip = larger(current.tip, raised(earlier.tip))
  const maxPrice = larger(larger(current.maxPrice, raised(earlier.maxPrice)), tip)
  return { type: current.type, maxPrice, tip: current.type === 'legacy' ? maxPrice : tip }
}
