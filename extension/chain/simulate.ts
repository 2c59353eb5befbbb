import { numberToHex, zeroAddress, type Address, type Client, type Hex } from 'viem'
import type { Transaction } from '../protocol/calldata.ts'
import { unlessRefused } from './node-errors.ts'
import { describeRevert, revertReason } from './reverts.ts'
import type { Payload } from './transactions.ts'

export interface SimulatedLog {
  address: Address
  topics: readonly Hex[]
  data: Hex
}

/** `gas` is that of a transaction of its own, the 21,000 included. */
export type CallResult = { gas: bigint; returned: Hex; logs: readonly SimulatedLog[] } | { failure: string }

export interface Simulation {
  /**
   * True if the calls ran in order on one state, by `eth_simulateV1`; ETH movements are then among the logs, as
   * ERC-20 transfers of 0xeeee…eeee. Otherwise each ran alone, and there are no logs.
   */
  inOrder: boolean
  results: CallResult[]
}

const PARALLEL_REQUESTS = 6

function rpcCall(from: Address, { to, value, data }: Payload): { from: Address; to: Address; value: Hex; data: Hex } {
  return { from, to, value: numberToHex(value), data }
}

/**
 * Runs one call on the latest state: in the pending one, which some nodes default to, it may have run already.
 * With `gas` it only checks that this much is enough.
 */
export async function simulateCall(client: Client, from: Address, payload: Payload, gas?: bigint): Promise<CallResult> {
  const call = { ...rpcCall(from, payload), ...(gas && { gas: numberToHex(gas) }) }
  try {
    const returned = await client.request({ method: 'eth_call', params: [call, 'latest'] })
    return {
      gas: gas ?? BigInt(await client.request({ method: 'eth_estimateGas', params: [call, 'latest'] })),
      returned,
      logs: [],
    }
  } catch (error) {
    const failure = revertReason(error)
    if (failure === null) throw error
    return { failure }
  }
}

async function simulateInOrder(client: Client, calls: ReturnType<typeof rpcCall>[]): Promise<CallResult[] | null> {
  const request = { blockStateCalls: [{ calls }], traceTransfers: true, validation: false }
  const blocks = await unlessRefused(client.request({ method: 'eth_simulateV1', params: [request, 'latest'] }))
  const results = blocks?.[0]?.calls
  if (results?.length !== calls.length) return null
  return results.map(({ status, gasUsed, returnData, logs = [], error }) =>
    status === '0x1'
      ? { gas: BigInt(gasUsed), returned: returnData, logs }
      : { failure: describeRevert(error?.data ?? returnData) },
  )
}

/**
 * Runs calls as if `account` made them. No signature is involved, so the node learns nothing that it could execute.
 * `creation` runs first, so that a contract which calls back finds the account's code.
 */
export async function simulateCalls(
  client: Client,
  account: Address,
  calls: readonly Payload[],
  creation?: Transaction,
): Promise<Simulation> {
  if (calls.length === 0) return { inOrder: true, results: [] }
  const before = creation ? [rpcCall(zeroAddress, { ...creation, value: 0n })] : []
  const ordered = await simulateInOrder(client, [...before, ...calls.map((call) => rpcCall(account, call))])
  if (ordered) return { inOrder: true, results: ordered.slice(before.length) }

  const results: CallResult[] = []
  for (let i = 0; i < calls.length; i += PARALLEL_REQUESTS) {
    const some = calls.slice(i, i + PARALLEL_REQUESTS)
    results.push(...(await Promise.all(some.map((call) => simulateCall(client, account, call)))))
  }
  return { inOrder: false, results }
}
