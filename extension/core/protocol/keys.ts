import { hashStruct, isAddressEqual, keccak256, size, zeroAddress, zeroHash, type Address, type Hex } from 'viem'
import { findScheme } from '../../../wasm/schemes.ts'
import { TwofoldError } from '../base/errors.ts'
import { assertChoice, isRootChoice, type KeyChoice, type Mode } from './choice.ts'
import { VERIFIER_ADDRESSES, verifierFor } from './verifiers.ts'

/** Where a version 2 account's classical key lives: in the vault, behind WebAuthn, or on a hardware wallet. */
export const OWNER_KINDS = ['key', 'passkey', 'hardware'] as const
export type OwnerKind = (typeof OWNER_KINDS)[number]

/** Who can replace a version 2 account's keys, and after how many seconds. */
export interface RecoveryTerms {
  keysHash: Hex
  delay: number
}

export const NO_RECOVERY: RecoveryTerms = { keysHash: zeroHash, delay: 0 }

/** What rules an account. All of it is public. */
export interface Keys {
  owner: Address
  /** `ECDSA` or a liboqs name. */
  algorithm: string
  mode: Mode
  /** The post-quantum public key; `0x` for Classical keys. */
  publicKey: Hex
  /** Zero unless the keys are Enforced. */
  verifier: Address
  verifierKeyHash: Hex
  /** Keys of contract version 2 have it, and those of version 1 do not. */
  ownerKind?: OwnerKind
  /** On first keys only: the recovery terms that the account's address commits to. Their hash leaves it out. */
  recovery?: RecoveryTerms
  /**
   * The hash of the account's first keys, where those are lost and these later ones stand in their place. It gives the
   * address and nothing else: it must never be read from evidence, where it would pass strange keys off as the first.
   */
  standsFor?: Hex
}

/** The hash of the keys that rule an account until they are changed. */
export function firstKeysHashOf(firstKeys: Keys): Hex {
  return firstKeys.standsFor ?? keysHash(firstKeys)
}

export function hasOutsideOwner({ ownerKind }: Keys): boolean {
  return ownerKind === 'passkey' || ownerKind === 'hardware'
}

/** `Keys` as version 1 takes them. */
export interface KeysStruct {
  owner: Address
  algorithm: string
  hybrid: boolean
  publicKeyHash: Hex
  verifier: Address
  verifierKeyHash: Hex
}

export const KEYS_TYPE = [
  { name: 'owner', type: 'address' },
  { name: 'algorithm', type: 'string' },
  { name: 'hybrid', type: 'bool' },
  { name: 'publicKeyHash', type: 'bytes32' },
  { name: 'verifier', type: 'address' },
  { name: 'verifierKeyHash', type: 'bytes32' },
] as const

export function toStruct({ owner, algorithm, mode, publicKey, verifier, verifierKeyHash }: Keys): KeysStruct {
  const publicKeyHash = publicKey === '0x' ? zeroHash : keccak256(publicKey)
  return { owner, algorithm, hybrid: mode === 'hybrid', publicKeyHash, verifier, verifierKeyHash }
}

/** The struct's `publicKeyHash` is not read: `keysHash` of the result tells whether `publicKey` is the right one. */
export function fromStruct({ owner, algorithm, hybrid, verifier, verifierKeyHash }: KeysStruct, publicKey: Hex): Keys {
  return { owner, algorithm, mode: hybrid ? 'hybrid' : 'single', publicKey, verifier, verifierKeyHash }
}

export type RootKeysStruct = Omit<KeysStruct, 'hybrid'> & { ownerKind: number }

/** Version 2 is always hybrid, and names the kind of its owner. */
export const ROOT_KEYS_TYPE = [
  { name: 'ownerKind', type: 'uint8' },
  { name: 'owner', type: 'address' },
  { name: 'algorithm', type: 'string' },
  { name: 'publicKeyHash', type: 'bytes32' },
  { name: 'verifier', type: 'address' },
  { name: 'verifierKeyHash', type: 'bytes32' },
] as const

export function toRootStruct(keys: Keys): RootKeysStruct {
  const { owner, algorithm, publicKey, verifier, verifierKeyHash } = keys
  const ownerKind = OWNER_KINDS.indexOf(keys.ownerKind!)
  return { ownerKind, owner, algorithm, publicKeyHash: keccak256(publicKey), verifier, verifierKeyHash }
}

export function fromRootStruct(struct: RootKeysStruct, publicKey: Hex): Keys {
  return { ...fromStruct({ ...struct, hybrid: true }, publicKey), ownerKind: OWNER_KINDS[struct.ownerKind] }
}

/** The contract version that keys were made for. */
export function versionOfKeys({ ownerKind }: Keys): number {
  return ownerKind ? 2 : 1
}

export function keysHash(keys: Keys): Hex {
  if (keys.ownerKind) {
    return hashStruct({ primaryType: 'Keys', types: { Keys: ROOT_KEYS_TYPE }, data: { ...toRootStruct(keys) } })
  }
  return hashStruct({ primaryType: 'Keys', types: { Keys: KEYS_TYPE }, data: { ...toStruct(keys) } })
}

/** What the keys claim to be. For keys from elsewhere, believe `enforced` only if `isEnforced` agrees. */
export function choiceOf({ algorithm, mode, publicKey, verifier }: Keys): KeyChoice {
  const protection = publicKey === '0x' ? 'classical' : verifier === zeroAddress ? 'anchored' : 'enforced'
  return { protection, algorithm, mode }
}

export function signsWithEcdsa({ mode, publicKey }: Keys): boolean {
  return mode === 'hybrid' || publicKey === '0x'
}

// Making keys, previewing and signing all ask for the same few expansions, which take milliseconds each.
const EXPANSIONS_KEPT = 8
const expansions = new Map<string, { key: Hex; hash: Hex }>()

async function expansionOf(algorithm: string, publicKey: Hex): Promise<{ key: Hex; hash: Hex }> {
  const id = algorithm + publicKey
  let expansion = expansions.get(id)
  if (!expansion) {
    const verifier = verifierFor(algorithm)
    if (!verifier) throw new TwofoldError(`No verifier can check ${algorithm} on chain.`)
    const key = await verifier.expandKey(algorithm, publicKey)
    expansions.set(id, (expansion = { key, hash: keccak256(key) }))
    if (expansions.size > EXPANSIONS_KEPT) expansions.delete(expansions.keys().next().value!)
  }
  return expansion
}

/** The public key in the form that the keys' verifier takes; `0x` if they have none. */
export async function verifierKeyOf({ algorithm, publicKey, verifier }: Keys): Promise<Hex> {
  return verifier === zeroAddress ? '0x' : (await expansionOf(algorithm, publicKey)).key
}

/** The part of a contract version that keys depend on. */
export interface VerifierChoice {
  verifiers: Readonly<Record<string, Address>>
  /** What its keys call an owner whose secret key is at hand. */
  ownerKind?: OwnerKind
}

function assertRootChoice(choice: KeyChoice): void {
  if (isRootChoice(choice)) return
  throw new TwofoldError('An account of version 2 is always Enforced and hybrid, with ML-DSA.')
}

export async function buildKeys(
  choice: KeyChoice,
  owner: Address,
  publicKey: Hex,
  { verifiers, ownerKind }: VerifierChoice = { verifiers: VERIFIER_ADDRESSES },
): Promise<Keys> {
  assertChoice(choice)
  if (ownerKind) assertRootChoice(choice)
  const { algorithm, mode } = choice
  const keys: Keys = { owner, algorithm, mode, publicKey, verifier: zeroAddress, verifierKeyHash: zeroHash }
  if (choice.protection !== 'enforced') return keys
  const { hash } = await expansionOf(algorithm, publicKey)
  return { ...keys, verifier: verifiers[algorithm]!, verifierKeyHash: hash, ...(ownerKind && { ownerKind }) }
}

/** Whether the chain really checks this public key: by a known verifier, given that very key's expansion. */
export async function isEnforced({ algorithm, publicKey, verifier, verifierKeyHash }: Keys): Promise<boolean> {
  const known = verifierFor(algorithm)
  if (!known || !isAddressEqual(known.address, verifier)) return false
  if (size(publicKey) !== findScheme(algorithm)?.lengths.publicKey) return false
  return (await expansionOf(algorithm, publicKey)).hash === verifierKeyHash
}

/** Refuses keys from a file that the wallet could not have made, such as "Enforced" ones with a strange verifier. */
export async function assertGenuine(keys: Keys): Promise<void> {
  const choice = choiceOf(keys)
  assertChoice(choice)
  if (keys.ownerKind) assertRootChoice(choice)
  const genuine =
    choice.protection === 'enforced'
      ? await isEnforced(keys)
      : keys.verifier === zeroAddress &&
        keys.verifierKeyHash === zeroHash &&
        (choice.protection === 'classical' || size(keys.publicKey) === findScheme(keys.algorithm)?.lengths.publicKey)
  if (!genuine) throw new TwofoldError(`These ${keys.algorithm} keys do not match their verifier or their algorithm.`)
}
