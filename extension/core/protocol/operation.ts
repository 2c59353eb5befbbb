import { zeroAddress, type Address, type Hex, type TypedDataDefinition } from 'viem'
import { TwofoldError } from '../base/errors.ts'
import type { SigningKeys } from './derive.ts'
import { signingKeys } from './device.ts'
import type { Call, Scope } from './hashes.ts'
import { versionOfKeys, type Keys } from './keys.ts'
import {
  mayBeExpress,
  type Action,
  type DeviceKey,
  type Operation,
  type SignedOperation,
  type SignedTerms,
  type VersionedAccount,
} from './records.ts'
import { signHash } from './signatures.ts'
import { signerOf, type HalfSigner, type Signer } from './signer.ts'
import { addressUnder, contractVersion } from './versions.ts'

export type { Action, Operation, SignedOperation }

export const MAX_MESSAGE_BYTES = 2048

/** Where an operation stands. `firstKeys` is needed only once the account's keys have been rotated. */
export interface OperationPlace {
  chainId: number
  nonce: bigint
  firstKeys?: Keys
  /** By default the version that the keys were made for. */
  version?: number
  /** For version 2. By default the epoch is 0, and nothing is repaid. */
  terms?: Partial<SignedTerms>
}

const NO_TERMS: SignedTerms = { epoch: 0, gas: 0n, repayment: 0n, payer: zeroAddress }

/** Refuses what an operation claims and its version would not sign. */
export function assertFitsVersion({ version, firstKeys, keys, action, terms, device }: Operation): void {
  const all = action.kind === 'keyChange' ? [firstKeys, keys, action.next] : [firstKeys, keys]
  const { hasTerms } = contractVersion(version)
  if (all.some((some) => versionOfKeys(some) !== version)) {
    throw new TwofoldError(`These keys were not made for version ${version} of the contracts.`)
  }
  if (!hasTerms && (terms || device || (action.kind === 'transfer' && action.deadline !== undefined))) {
    throw new TwofoldError('Version 1 of the contracts knows no terms, no devices and no deadline of a transfer.')
  }
  if (device && (!mayBeExpress(action) || terms?.slotChange)) {
    throw new TwofoldError('Only the root keys can change the keys, the recovery terms or the devices of an account.')
  }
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

/** What a hardware wallet signs for it. Version 1 has no such owner. */
export function typedOperation(operation: Operation): TypedDataDefinition | undefined {
  return contractVersion(operation.version).hashes.typed?.operation(scopeOf(operation), operation)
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

interface SigningOptions {
  /** The new keys of a key change, which sign it too. */
  next?: Signer
  /** It signs in the place of the post-quantum key, which makes the operation Express. */
  device?: DeviceKey & HalfSigner
  /** See `HalfSigner`. */
  unique?: boolean
}

export async function signAction(
  signer: Signer,
  place: OperationPlace,
  action: Action,
  { next, device, unique }: SigningOptions = {},
): Promise<SignedOperation> {
  const { chainId, nonce, firstKeys = signer.keys, version = versionOfKeys(firstKeys) } = place
  const operation: Operation = { chainId, version, firstKeys, keys: signer.keys, nonce, action }
  if (place.terms || contractVersion(version).hasTerms) operation.terms = { ...NO_TERMS, ...place.terms }
  if (device) operation.device = { slot: device.slot, publicKey: device.publicKey }
  assertFitsVersion(operation)
  const hash = operationHash(operation)
  const typed = typedOperation(operation)
  const pair = { keys: signingKeys(operation), owner: signer.owner, postQuantum: device ?? signer.postQuantum }
  const signed = { ...operation, signatures: await signHash(hash, pair, { unique, typed }) }
  return next ? { ...signed, nextSignatures: await signHash(hash, next, { withEcdsa: true, typed }) } : signed
}

/** Signs an ETH payment. Version 2 needs a deadline. Version 1 ignores one: it can be executed until its nonce is used. */
export async function signTransfer(
  signer: SigningKeys,
  transfer: OperationPlace & { receiver: Address; amount: bigint; message?: string; deadline?: bigint },
): Promise<SignedOperation> {
  const { receiver, amount, message = '', deadline } = transfer
  assertMessageFits(message)
  const action = { kind: 'transfer', receiver, amount, message } as const
  const hasDeadline = deadline !== undefined && versionOfKeys(signer.keys) > 1
  return signAction(signerOf(signer), transfer, hasDeadline ? { ...action, deadline } : action)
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
