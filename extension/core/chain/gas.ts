import { numberToHex, type Address, type Client, type Hex, type RpcStateOverride } from 'viem'
import { contractVersion } from '../protocol/versions.ts'
import type { Header } from './blocks.ts'
import { larger, smaller } from './fees.ts'
import { unlessRefused } from './node-errors.ts'
import { revertDataOf, revertReason } from './reverts.ts'
import type { Rollup } from './rollups.ts'
import type { Payload } from './transactions.ts'

// No price of gas is written here, since forks change them. Every figure is the node's.

export interface GasEstimate {
  expected: bigint
  limit: bigint
}

/** `data` is what the transaction reverted with, if it did and the node said. */
export type Trial = { gas: bigint } | { failure: string; data?: Hex }

/** One call that an operation makes, with the gas that it used when simulated as a transaction of its own. */
export interface MeasuredCall extends Payload {
  used: bigint
}

/** What EIP-7825 lets one transaction have. */
const OSAKA_CAP = 2n ** 24n
/** The most that geth simulates by default. What cannot be tried is not sent. */
const SIMULATION_CAP = 50_000_000n
/** PUSH0, CLZ: code that runs only from Osaka on, the fork that brought the cap. */
const OSAKA_CODE = '0x5f1e'
/** Room for a transaction's other fields. */
const ENVELOPE_BYTES = 256

/** The least gas with which a transaction succeeds, or why it fails. Any other refusal of the node is an error. */
export async function tryTransaction(
  client: Client,
  from: Address,
  { to, value, data }: Payload,
  overrides?: RpcStateOverride,
): Promise<Trial> {
  const call = { from, to, value: numberToHex(value), data }
  try {
    // In the pending state, which some nodes default to, it may have run already.
    const params = overrides ? ([call, 'latest', overrides] as const) : ([call, 'latest'] as const)
    return { gas: BigInt(await client.request({ method: 'eth_estimateGas', params: [...params] })) }
  } catch (error) {
    const failure = revertReason(error)
    if (failure === null) throw error
    return { failure, data: revertDataOf(error) }
  }
}

/**
 * The most gas that one transaction may have on this network. No method tells it, and Anvil's estimates overlook it, so
 * it follows from the block and from the opcodes that the node runs. It is only looked into if `wanted` is large.
 */
export async function gasCeiling(client: Client, head: Header, rollup: Rollup, wanted: bigint): Promise<bigint> {
  const ceiling = smaller(head.gasLimit, SIMULATION_CAP)
  if (smaller(wanted, ceiling) <= OSAKA_CAP || head.countsStateGas || rollup === 'arbitrum') return ceiling
  const runs = await unlessRefused(client.request({ method: 'eth_call', params: [{ data: OSAKA_CODE }, 'latest'] }))
  return runs === null ? ceiling : OSAKA_CAP
}

/** Arbitrum's sequencer takes 95,000 bytes, and geth's pool 128 KiB. */
export function maxCalldataBytes(rollup: Rollup): number {
  return (rollup === 'arbitrum' ? 95_000 : 131_072) - ENVELOPE_BYTES
}

/**
 * The least gas to sign for a call. What it used is net of refunds, which can be a fifth of the whole, and each nested
 * call keeps back a 64th. Gas for new state beyond the cap is not in `gasleft()`, so no minimum may come near the cap.
 */
export function minimumGas({ used }: MeasuredCall): bigint {
  return smaller((used * 135n) / 100n, (OSAKA_CAP * 3n) / 4n)
}

/** What must be left unspent for the most demanding of these calls to start. */
export function headroom(version: number, calls: readonly { gas: bigint }[]): bigint {
  const most = calls.reduce((all, { gas }) => larger(all, gas), 0n)
  return most === 0n ? 0n : most + most / 63n + contractVersion(version).gas.callReserve
}

/** Real signatures cost up to 2% more than others of their size, and geth's estimates are 1.5% coarse. */
export function withMargin(gas: bigint): bigint {
  return gas + gas / 16n + 2000n
}
