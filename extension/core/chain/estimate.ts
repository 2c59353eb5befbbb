import {
  encodeFunctionData,
  maxUint128,
  numberToHex,
  parseAbi,
  zeroAddress,
  type Address,
  type Client,
  type RpcStateOverride,
} from 'viem'
import { TwofoldError } from '../base/errors.ts'
import { creationTransaction } from '../protocol/calldata.ts'
import { hasOutsideOwner, keysHash } from '../protocol/keys.ts'
import {
  callsOf,
  operationHash,
  scopeOf,
  type Action,
  type Operation,
  type SignedOperation,
} from '../protocol/operation.ts'
import { DEVICE_VERIFIER } from '../protocol/verifiers.ts'
import { contractVersion } from '../protocol/versions.ts'
import type { AccountState } from './account.ts'
import { larger } from './fees.ts'
import { tryTransaction, withMargin, type GasEstimate, type MeasuredCall, type Trial } from './gas.ts'
import { unlessRefused } from './node-errors.ts'
import { failedCall } from './reverts.ts'
import {
  carriesSignatureOf,
  kindOf,
  nobody,
  payloadOf,
  standIn,
  standInOperation,
  standInTransaction,
  type KeysKind,
} from './stand-in.ts'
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
  const { keys } = await standIn(kindOf(operation.keys), operation.version)
  const terms = operation.terms && { ...operation.terms, epoch: 0 }
  // An account takes an outside owner only if it has recovery terms.
  const needsRecovery = action.kind === 'keyChange' && hasOutsideOwner(action.next)
  const firstKeys = needsRecovery
    ? { ...keys, recovery: { keysHash: keysHash(keys), delay: 2 ** 31 } }
    : { ...keys, recovery: operation.firstKeys.recovery }
  return { ...operation, firstKeys, keys, nonce: 0n, action, terms }
}

/** Null if the node refuses the request, as one without state overrides may. */
async function tryWithStandIn(
  client: Client,
  signed: SignedOperation,
  overrides?: RpcStateOverride,
): Promise<Trial | null> {
  return unlessRefused(tryTransaction(client, signed.keys.owner, await payloadOf(signed), overrides))
}

/** What makes an account stand at its address, as after its first operations, with the signers of `signed` in force. */
function asIfCreated({ version, firstKeys, keys, nonce, device }: SignedOperation): RpcStateOverride[Address] {
  const { storage, originOf } = contractVersion(version)
  const { code, stateDiff } = storage.created(firstKeys, nonce)
  const state = { firstKeysHash: originOf(firstKeys), keysHash: keysHash(firstKeys), nonce, keysMark: 0n, lastMark: 0n }
  return { code, stateDiff: { ...stateDiff, ...storage.withKeysReplaced(state, keys, device) } }
}

/** Puts the stand-in in force, in place of the account's keys. */
async function inPlace(client: Client, operation: Operation, state: AccountState | null): Promise<Trial | null> {
  const signed = await standInOperation(operation)
  const { storage } = contractVersion(operation.version)
  const override = state
    ? { stateDiff: storage.withKeysReplaced(state, signed.keys, signed.device) }
    : asIfCreated(signed)
  return tryWithStandIn(client, signed, { [scopeOf(operation).account]: override })
}

/** An account that does not exist has no slot to override. But for ETH, any account that is given some will do. */
async function withFunds(client: Client, operation: Operation): Promise<Trial | null> {
  const throwaway = await ofThrowawayAccount(operation)
  return tryWithStandIn(client, await standInOperation(throwaway), {
    [scopeOf(throwaway).account]: { balance: PLENTY },
  })
}

/** An action of the same size, whose calls send nothing and run nothing. */
function harmless(action: Action): Action {
  if (action.kind === 'transfer') return { ...action, receiver: nobody(), amount: 0n }
  if (action.kind !== 'batch') return action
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

/** What the calls add to an operation whose own calls do nothing. `base` is the gas of a bare transaction. */
function gasOfCalls(calls: readonly MeasuredCall[], base: bigint): { callees: bigint; sending: bigint } {
  return {
    callees: calls.reduce((sum, { used }) => sum + larger(used - base, 0n), 0n),
    // Sending ETH costs more from a contract than as a transaction, by less than two bare transactions.
    sending: base * BigInt(calls.filter(({ value }) => value > 0n).length),
  }
}

const VERIFY = parseAbi(['function verify(bytes key, bytes32 hash, bytes signature)'])

/**
 * Without overrides no account has the stand-in's device key. So the node prices the check of its signature alone, and
 * the account's own work is taken as half of that, or at most as much again. Each byte of the calls is carried and logged.
 */
async function expressInParts(client: Client, operation: Operation, calls: readonly MeasuredCall[]): Promise<Estimate> {
  const signed = await standInOperation(operation)
  const args = [signed.device!.publicKey, operationHash(signed), signed.signatures.pq] as const
  const data = encodeFunctionData({ abi: VERIFY, args })
  const [check, base, bytesOfCheck, bytesOfAll] = await Promise.all([
    gasOf(client, { to: DEVICE_VERIFIER.address, value: 0n, data }),
    gasOfBytes(client, '0x'),
    gasOfBytes(client, data),
    gasOfBytes(client, (await payloadOf(signed)).data),
  ])
  const { callees, sending } = gasOfCalls(calls, base)
  const rest = callees + sending + larger(bytesOfAll - bytesOfCheck, 0n)
  return { expected: check + check / 2n + rest, limit: withMargin(2n * check + rest + sending) }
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
  // The throwaway account has nothing to repay with.
  const repayment = operation.terms?.repayment ? [{ to: nobody(), value: 1n, data: '0x', used: 0n } as const] : []
  const { callees, sending } = gasOfCalls([...calls, ...repayment], base)
  const whole = first.gas + callees + sending
  const limit = withMargin(whole + sending)
  if (!created) return { expected: whole, limit }

  const [creation, floor] = await Promise.all([
    gasOf(client, { ...creationTransaction(shell.firstKeys, shell.version), value: 0n }),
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
  // A device's stand-in leaves the account's own keys in force.
  if (!operation.device && carriesSignatureOf(operation.keys, calls))
    return inParts(client, operation, state !== null, calls)
  // An Express operation of an account that does not exist waits behind the one that creates it.
  if (state || operation.device) trial = await inPlace(client, operation, state)
  else if (calls.every(({ data }) => data === '0x')) trial = await withFunds(client, operation)
  if (trial && 'gas' in trial) return exactly(trial.gas)
  // Any other failure may only mean that the node ignores overrides.
  const position = trial && state ? failedCall(trial.data) : null
  if (trial && (position !== null || OUT_OF_GAS.test(trial.failure))) {
    return { failure: trial.failure, failedCall: position }
  }
  return operation.device ? expressInParts(client, operation, calls) : inParts(client, operation, state !== null, calls)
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

/** Which of an account's payments is meant. An Express one is always a later one. */
export type Occasion = 'first' | 'later' | 'express'

async function plainPayment(
  chainId: number,
  choice: KeysKind,
  version: number,
  occasion: Occasion,
): Promise<Operation> {
  const { keys } = await standIn(choice, version)
  const action = { kind: 'transfer', receiver: nobody(), amount: 10n ** 18n, message: '' } as const
  const operation = { chainId, version, firstKeys: keys, keys, nonce: occasion === 'first' ? 0n : 1n, action }
  if (!contractVersion(version).hasTerms) return operation
  const terms = { epoch: 0, gas: 0n, repayment: 1n, payer: zeroAddress }
  const later = { ...operation, action: { ...action, deadline: 0n }, terms }
  if (occasion === 'express') return { ...later, device: { slot: 0, publicKey: '0x' } }
  // Any Full payment may have to register a device.
  return { ...later, terms: { ...terms, slotChange: { kind: 'register', slot: 0, keyHash: keysHash(keys) } } }
}

/**
 * A payment in ETH with no message to a payee that exists. Where the
 * node cannot run it, as before the contracts are `deployed`, it is rough: the larger of what its bytes cost here and
 * what it took when it was last measured.
 */
export async function estimateTransfer(
  client: Client,
  chainId: number,
  choice: KeysKind,
  { version, occasion, deployed }: { version: number; occasion: Occasion; deployed: boolean },
): Promise<GasEstimate & { payload: Payload }> {
  const operation = await plainPayment(chainId, choice, version, occasion)
  const signed = await standInOperation(operation)
  const payload = await payloadOf(signed)
  const call = { ...callsOf(operation.action)[0]!, used: 0n }
  const overrides = {
    [call.to]: { balance: PLENTY },
    [scopeOf(operation).account]: { balance: PLENTY, ...(occasion !== 'first' && asIfCreated(signed)) },
  }
  const trial = deployed ? await tryWithStandIn(client, signed, overrides) : null
  const gas = trial && 'gas' in trial ? trial.gas : null
  if (deployed && occasion === 'first' && gas === null) {
    const estimate = await inParts(client, operation, false, [call])
    if ('limit' in estimate) return { ...estimate, payload }
  }
  const measured = BigInt(contractVersion(version).gas.ofTransfer(choice)[occasion]!)
  const rough = async (): Promise<bigint> => larger(await gasOfBytes(client, payload.data), measured)
  return { ...exactly(gas ?? (await rough())), payload }
}
