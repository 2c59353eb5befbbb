import { maxUint128, numberToHex, type Client, type RpcStateOverride } from 'viem'
import { TwofoldError } from '../base/errors.ts'
import { creationTransaction } from '../protocol/calldata.ts'
import type { KeyChoice } from '../protocol/choice.ts'
import { choiceOf } from '../protocol/keys.ts'
import { scopeOf, type Action, type Operation } from '../protocol/operation.ts'
import { contractVersion } from '../protocol/versions.ts'
import type { AccountState } from './account.ts'
import { larger } from './fees.ts'
import { tryTransaction, withMargin, type GasEstimate, type MeasuredCall, type Trial } from './gas.ts'
import { unlessRefused } from './node-errors.ts'
import { failedCall } from './reverts.ts'
import { nobody, standIn, standInTransaction } from './stand-in.ts'
import type { Payload } from './transactions.ts'

// The gas of an operation that is not signed yet, asked of the node with stand-ins for its keys.

/** `failedCall` is the position of the call that stopped it, if one did. */
export type Estimate = GasEstimate | { failure: string; failedCall: number | null }

const PLENTY = numberToHex(maxUint128)
const OUT_OF_GAS = /gas required|out ?of ?gas/i

function exactly(gas: bigint): GasEstimate {
  return { expected: gas, limit: withMargin(gas) }
}

/** The same operation as the first one of the stand-in's own account, which is on no chain. */
async function ofThrowawayAccount(operation: Operation, action = operation.action): Promise<Operation> {
  const { keys } = await standIn(choiceOf(operation.keys))
  return { ...operation, firstKeys: keys, keys, nonce: 0n, action }
}

/** Null if the node refuses the request, as one without state overrides may. */
async function tryWithStandIn(
  client: Client,
  operation: Operation,
  overrides?: RpcStateOverride,
): Promise<Trial | null> {
  const { keys } = await standIn(choiceOf(operation.keys))
  return unlessRefused(tryTransaction(client, keys.owner, await standInTransaction(operation), overrides))
}

/** Puts the stand-in in force, in place of the account's keys. */
async function inPlace(client: Client, operation: Operation, state: AccountState): Promise<Trial | null> {
  const { keys } = await standIn(choiceOf(operation.keys))
  const stateDiff = contractVersion(operation.version).storage.withKeysReplaced(state, keys)
  return tryWithStandIn(client, operation, { [scopeOf(operation).account]: { stateDiff } })
}

/** An account that does not exist has no slot to override. But for ETH, any account that is given some will do. */
async function withFunds(client: Client, operation: Operation): Promise<Trial | null> {
  const throwaway = await ofThrowawayAccount(operation)
  return tryWithStandIn(client, throwaway, { [scopeOf(throwaway).account]: { balance: PLENTY } })
}

/** An action of the same size, whose calls send nothing and run nothing. */
function harmless(action: Action): Action {
  if (action.kind === 'transfer') return { ...action, receiver: nobody(), amount: 0n }
  if (action.kind === 'keyChange') return action
  return { ...action, calls: action.calls.map((call) => ({ ...call, to: nobody(), value: 0n })) }
}

async function gasOf(client: Client, payload: Payload): Promise<bigint> {
  const trial = await tryTransaction(client, nobody(), payload)
  if ('gas' in trial) return trial.gas
  throw new TwofoldError(`The node cannot estimate gas: ${trial.failure}. Nothing was signed. Try another node.`)
}

/** What the node charges for carrying these bytes to an address that does nothing with them. */
function gasOfBytes(client: Client, data: Payload['data']): Promise<bigint> {
  return gasOf(client, { to: nobody(), value: 0n, data })
}

/**
 * Needs no override: a throwaway account makes harmless calls, and the gas of the real ones is added. The limit keeps
 * the cost of creating that account, so it errs on the safe side.
 */
async function inParts(
  client: Client,
  operation: Operation,
  created: boolean,
  calls: readonly MeasuredCall[],
): Promise<Estimate> {
  const shell = await ofThrowawayAccount(operation, harmless(operation.action))
  const [first, base] = await Promise.all([
    tryTransaction(client, shell.keys.owner, await standInTransaction(shell)),
    gasOfBytes(client, '0x'),
  ])
  if ('failure' in first) return { failure: first.failure, failedCall: null }
  const callees = calls.reduce((sum, { used }) => sum + larger(used - base, 0n), 0n)
  // Sending ETH costs more from a contract than as a transaction, by less than two bare transactions.
  const sending = base * BigInt(calls.filter(({ value }) => value > 0n).length)
  const whole = first.gas + callees + sending
  const limit = withMargin(whole + sending)
  if (!created) return { expected: whole, limit }

  const [creation, floor] = await Promise.all([
    gasOf(client, { ...creationTransaction(shell.keys, shell.version), value: 0n }),
    gasOfBytes(client, (await standInTransaction(operation)).data),
  ])
  return { expected: larger(whole - (creation - base), floor), limit }
}

/** `calls` are the operation's, as simulated from the account. The contracts that it needs must be on the chain. */
export async function estimateOperation(
  client: Client,
  operation: Operation,
  state: AccountState | null,
  calls: readonly MeasuredCall[],
): Promise<Estimate> {
  let trial: Trial | null = null
  if (state) trial = await inPlace(client, operation, state)
  else if (calls.every(({ data }) => data === '0x')) trial = await withFunds(client, operation)
  if (trial && 'gas' in trial) return exactly(trial.gas)
  // Any other failure may only mean that the node ignores overrides.
  const position = trial && state ? failedCall(trial.data) : null
  if (trial && (position !== null || OUT_OF_GAS.test(trial.failure))) {
    return { failure: trial.failure, failedCall: position }
  }
  return inParts(client, operation, state !== null, calls)
}

/** Whether a failure may only mean that the operation needs more gas than the node gives a transaction. */
export function ranOutOfGas(
  { failure, failedCall }: Extract<Estimate, { failure: string }>,
  calls: readonly MeasuredCall[],
  ceiling: bigint,
): boolean {
  // A callee that is starved fails like any other, so it tells by how much gas went before it.
  const spent = calls.slice(0, (failedCall ?? -1) + 1).reduce((sum, { used }) => sum + used, 0n)
  return OUT_OF_GAS.test(failure) || spent > ceiling / 3n
}

/**
 * A payment in ETH with no message to a payee that exists, as an account's first operation or a later one. Where the
 * node cannot run it, as before the contracts are `deployed`, it is rough: the larger of what its bytes cost here and
 * what it took when it was last measured.
 */
export async function estimateTransfer(
  client: Client,
  chainId: number,
  choice: KeyChoice,
  { version, created, deployed }: { version: number; created: boolean; deployed: boolean },
): Promise<GasEstimate & { payload: Payload }> {
  const { keys } = await standIn(choice)
  const action = { kind: 'transfer', receiver: nobody(), amount: 10n ** 18n, message: '' } as const
  const nonce = created ? 1n : 0n
  const operation = { chainId, version, firstKeys: keys, keys, nonce, action }
  const payload = await standInTransaction(operation)
  const { account } = scopeOf(operation)
  const contracts = contractVersion(version)
  const overrides = {
    [action.receiver]: { balance: PLENTY },
    [account]: { balance: PLENTY, ...(created && contracts.storage.created(keys, nonce)) },
  }
  const trial = deployed ? await tryWithStandIn(client, operation, overrides) : null
  const gas = trial && 'gas' in trial ? trial.gas : null
  if (deployed && !created && gas === null) {
    const estimate = await inParts(client, operation, false, [{ ...payload, value: action.amount, used: 0n }])
    if ('limit' in estimate) return { ...estimate, payload }
  }
  const measured = BigInt(contracts.gas.ofTransfer(choice)[created ? 'later' : 'first'])
  const rough = async (): Promise<bigint> => larger(await gasOfBytes(client, payload.data), measured)
  return { ...exactly(gas ?? (await rough())), payload }
}
