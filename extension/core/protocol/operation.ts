import type { Address, Hex } from 'viem'
import { TwofoldError } from '../base/errors.ts'
import { signedAlgorithm } from './choice.ts'
import type { SigningKeys } from './derive.ts'
import { batchHash, keyChangeHash, transferHash, type Call, type Scope } from './hashes.ts'
import { accountAddress, type Keys } from './keys.ts'
import { signHash, type Signatures } from './signatures.ts'
import { contractVersion, CURRENT_VERSION } from './versions.ts'

export const MAX_MESSAGE_BYTES = 2048

/** What an operation does. A deadline is in seconds since 1970, by the chain's clock. */
export type Action =
  | { kind: 'transfer'; receiver: Address; amount: bigint; message: string }
  | { kind: 'batch'; calls: readonly Call[]; deadline: bigint }
  | { kind: 'keyChange'; next: Keys; deadline: bigint }

export interface Operation {
  chainId: number
  /** The contract version and the first keys give the account's address, and let a submitter create the account. */
  version: number
  firstKeys: Keys
  /** The keys in force. */
  keys: Keys
  nonce: bigint
  action: Action
}

export interface SignedOperation extends Operation {
  signatures: Signatures
  /** By the new keys of a key change. */
  nextSignatures?: Signatures
}

/** Where an operation stands. `firstKeys` is needed only once the account's keys have been rotated. */
export interface OperationPlace {
  chainId: number
  nonce: bigint
  firstKeys?: Keys
  version?: number
}

export function scopeOf({ chainId, firstKeys, version }: Pick<Operation, 'chainId' | 'firstKeys' | 'version'>): Scope {
  return { chainId, account: accountAddress(firstKeys, contractVersion(version)) }
}

/** The 32 bytes that the keys sign. */
export function operationHash(operation: Operation): Hex {
  const { keys, nonce, action } = operation
  const scope = scopeOf(operation)
  if (action.kind === 'batch') return batchHash(scope, nonce, action.deadline, action.calls)
  if (action.kind === 'keyChange') return keyChangeHash(scope, nonce, action.deadline, action.next)
  if (action.kind !== 'transfer') throw new TwofoldError('This operation is of no known kind. Nothing was signed.')
  const fields = { chainId: BigInt(scope.chainId), nonce, sender: scope.account, mode: keys.mode }
  return transferHash({ ...action, ...fields, algorithm: signedAlgorithm(keys) })
}

export function assertMessageFits(message: string): void {
  const { length } = new TextEncoder().encode(message)
  if (length <= MAX_MESSAGE_BYTES) return
  throw new TwofoldError(`The message has ${length} bytes, and the limit is ${MAX_MESSAGE_BYTES}. Shorten it.`)
}

/** The calls that an action makes from the account. */
export function callsOf(action: Action): readonly Call[] {
  if (action.kind === 'transfer') return [{ to: action.receiver, value: action.amount, gas: 0n, data: '0x' }]
  return action.kind === 'batch' ? action.calls : []
}

/** `next` holds the new keys of a key change, which sign it too. For `unique`, see `signEcdsa`. */
export async function signAction(
  signer: SigningKeys,
  place: OperationPlace,
  action: Action,
  { next, unique }: { next?: SigningKeys; unique?: boolean } = {},
): Promise<SignedOperation> {
  const { chainId, nonce, firstKeys = signer.keys, version = CURRENT_VERSION.version } = place
  const operation = { chainId, version, firstKeys, keys: signer.keys, nonce, action }
  const hash = operationHash(operation)
  const signed = { ...operation, signatures: await signHash(hash, signer, { unique }) }
  return next ? { ...signed, nextSignatures: await signHash(hash, next, { withEcdsa: true }) } : signed
}

/** Signs an ETH payment. It has no deadline: it can be executed until its nonce is used. */
export async function signTransfer(
  signer: SigningKeys,
  transfer: OperationPlace & { receiver: Address; amount: bigint; message?: string },
): Promise<SignedOperation> {
  const { receiver, amount, message = '' } = transfer
  assertMessageFits(message)
  return signAction(signer, transfer, { kind: 'transfer', receiver, amount, message })
}

/** Signs calls that happen all together or not at all. With no calls, it cancels whatever has the same nonce. */
export function signBatch(
  signer: SigningKeys,
  batch: OperationPlace & { calls: readonly Call[]; deadline: bigint },
): Promise<SignedOperation> {
  return signAction(signer, batch, { kind: 'batch', calls: batch.calls, deadline: batch.deadline })
}

/** Signs, with the keys in force and with `next`, that `next` shall rule the account on this chain. */
export function signKeyChange(
  signer: SigningKeys,
  change: OperationPlace & { next: SigningKeys; deadline: bigint },
): Promise<SignedOperation> {
  const { next, deadline } = change
  return signAction(signer, change, { kind: 'keyChange', next: next.keys, deadline }, { next })
}
