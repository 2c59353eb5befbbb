import type { Address, Hex } from 'viem'
import { TwofoldError } from '../base/errors.ts'
import type { SigningKeys } from './derive.ts'
import type { Call, Scope } from './hashes.ts'
import type { Keys } from './keys.ts'
import type { Action, Operation, SignedOperation, VersionedAccount } from './records.ts'
import { signHash } from './signatures.ts'
import { signerOf, type Signer } from './signer.ts'
import { addressUnder, contractVersion, DEFAULT_VERSION } from './versions.ts'

export type { Action, Operation, SignedOperation }

export const MAX_MESSAGE_BYTES = 2048

/** Where an operation stands. `firstKeys` is needed only once the account's keys have been rotated. */
export interface OperationPlace {
  chainId: number
  nonce: bigint
  firstKeys?: Keys
  version?: number
}

export function accountOf({ firstKeys, version }: Pick<Operation, 'firstKeys' | 'version'>): VersionedAccount {
  return { address: addressUnder(version, firstKeys), version }
}

export function scopeOf({ chainId, firstKeys, version }: Pick<Operation, 'chainId' | 'firstKeys' | 'version'>): Scope {
  return { chainId, account: addressUnder(version, firstKeys) }
}

/** The 32 bytes that the keys sign. */
export function operationHash(operation: Operation): Hex {
  return contractVersion(operation.version).hashes.operation(scopeOf(operation), operation)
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

/** `next` holds the new keys of a key change, which sign it too. For `unique`, see `HalfSigner`. */
export async function signAction(
  signer: Signer,
  place: OperationPlace,
  action: Action,
  { next, unique }: { next?: Signer; unique?: boolean } = {},
): Promise<SignedOperation> {
  const { chainId, nonce, firstKeys = signer.keys, version = DEFAULT_VERSION.version } = place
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
  return signAction(signerOf(signer), transfer, { kind: 'transfer', receiver, amount, message })
}

/** Signs calls that happen all together or not at all. With no calls, it cancels whatever has the same nonce. */
export function signBatch(
  signer: SigningKeys,
  batch: OperationPlace & { calls: readonly Call[]; deadline: bigint },
): Promise<SignedOperation> {
  return signAction(signerOf(signer), batch, { kind: 'batch', calls: batch.calls, deadline: batch.deadline })
}

/** Signs, with the keys in force and with `next`, that `next` shall rule the account on this chain. */
export function signKeyChange(
  signer: SigningKeys,
  change: OperationPlace & { next: SigningKeys; deadline: bigint },
): Promise<SignedOperation> {
  const { next, deadline } = change
  return signAction(
    signerOf(signer),
    change,
    { kind: 'keyChange', next: next.keys, deadline },
    { next: signerOf(next) },
  )
}
