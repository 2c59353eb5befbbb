import { numberToHex, zeroAddress, type Address, type Client, type Hex } from 'viem'
import type { Transaction } from '../protocol/calldata.ts'
import { tryTransaction } from './gas.ts'
import { revertData, unlessRefused } from './node-errors.ts'
import { describeRevert } from './reverts.ts'
import type { Payload } from './transactions.ts'

export interface SimulatedLog {
  address: Address
  topics: readonly Hex[]
  data: Hex
}

/** `gas` is that of a transaction of its own, its base cost included. */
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
const PAYMENTS_PER_REQUEST = 100

function rpcCall(from: Address, { to, value, data }: Payload): { from: Address; to: Address; value: Hex; data: Hex } {
  return { from, to, value: numberToHex(value), data }
}

/** Runs one call as a transaction of its own. What a payment without data returns is not asked for. */
export async function simulateCall(client: Client, from: Address, payload: Payload): Promise<CallResult> {
  const trial = await tryTransaction(client, from, payload)
  if ('failure' in trial) return { failure: trial.failure }
  const params = [rpcCall(from, payload), 'latest'] as const
  const returned = payload.data === '0x' ? '0x' : await client.request({ method: 'eth_call', params: [...params] })
  return { gas: trial.gas, returned, logs: [] }
}

async function simulateInOrder(client: Client, calls: ReturnType<typeof rpcCall>[]): Promise<CallResult[] | null> {
  const request = { blockStateCalls: [{ calls }], traceTransfers: true, validation: false }
  const blocks = await unlessRefused(client.request({ method: 'eth_simulateV1', params: [request, 'latest'] }))
  const results = blocks?.[0]?.calls
  if (results?.length !== calls.length) return null
  return results.map(({ status, gasUsed, returnData, logs = [], error }) =>
    status === '0x1'
      ? { gas: BigInt(gasUsed), returned: returnData, logs }
      : { failure: describeRevert(revertData(error?.data) ?? returnData) },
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

/** The same for payments, none of which needs an earlier one. A node gives all calls of one request one ration of gas. */
export async function simulatePayments(
  client: Client,
  account: Address,
  calls: readonly Payload[],
  creation?: Transaction,
): Promise<Simulation> {
  const whole: Simulation = { inOrder: true, results: [] }
  for (let i = 0; i < calls.length; i += PAYMENTS_PER_REQUEST) {
    const { inOrder, results } = await simulateCalls(
      client,
      account,
      calls.slice(i, i + PAYMENTS_PER_REQUEST),
      creation,
    )
    whole.inOrder &&= inOrder
    whole.results.push(...results)
  }
  return whole
}
