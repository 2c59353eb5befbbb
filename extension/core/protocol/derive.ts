import { hkdf } from '@noble/hashes/hkdf.js'
import { sha512 } from '@noble/hashes/sha2.js'
import { getPublicKey, utils } from '@noble/secp256k1'
import { HDKey } from '@scure/bip32'
import { mnemonicToSeedWebcrypto } from '@scure/bip39'
import { bytesToHex, hexToBytes, stringToBytes, type Address, type Hex } from 'viem'
import { publicKeyToAddress } from 'viem/utils'
import { loadScheme } from '../../../wasm/index.ts'
import { TwofoldError } from '../base/errors.ts'
import { parsePassphrase, parsePhrase } from '../input/phrase.ts'
import { assertChoice, DEFAULT_CHOICE, isDerivable, isMlDsa, type KeyChoice } from './choice.ts'
import { buildKeys, type Keys, type VerifierChoice } from './keys.ts'
import { KEY_PATHS, type KeyPath } from './paths.ts'
import { contractVersion } from './versions.ts'

/** Keys with their secret halves. */
export interface SigningKeys {
  keys: Keys
  ownerKey: Hex
  /** FIPS 204's ξ where there is one, else the whole secret key. Null for Classical keys. */
  pqSecret: { seed: Hex } | { secretKey: Hex } | null
}

/** Where keys stand in a phrase: the account's index, and how many rotations came before. */
export interface KeyPlace {
  index: number
  generation: number
}

export function ownerPublicKey(ownerKey: Hex): Uint8Array {
  return getPublicKey(hexToBytes(ownerKey), false)
}

export function ownerAddress(ownerKey: Hex): Address {
  return publicKeyToAddress(bytesToHex(ownerPublicKey(ownerKey)))
}

/**
 * The 64-byte BIP-39 seed. The phrase is parsed first: a stray capital would otherwise give other keys. The passphrase
 * counts exactly as it is, with its case and spaces.
 */
export function phraseSeed(phrase: string, passphrase = ''): Promise<Uint8Array> {
  return mnemonicToSeedWebcrypto(parsePhrase(phrase), parsePassphrase(passphrase))
}

function assertPlace(place: KeyPlace): void {
  for (const [name, value] of Object.entries({ index: place.index, generation: place.generation })) {
    if (Number.isInteger(value) && value >= 0 && value < 2 ** 31) continue
    throw new TwofoldError(`The ${name} must be a whole number from 0 to 2,147,483,647, not ${value}.`)
  }
}

function keyAt(seed: Uint8Array, path: string): Hex {
  return bytesToHex(HDKey.fromMasterSeed(seed).derive(path).privateKey!)
}

/** The key that another wallet shows as its account number `index + 1`. */
export function deriveOrdinaryKey(seed: Uint8Array, path: KeyPath, index: number): Hex {
  assertPlace({ index, generation: 0 })
  return keyAt(seed, KEY_PATHS[path].at(index))
}

export function deriveOwnerKey(seed: Uint8Array, place: KeyPlace): Hex {
  assertPlace(place)
  return keyAt(seed, `m/44'/60'/${place.generation}'/0/${place.index}`)
}

/** It comes from the BIP-39 seed and from no BIP-32 node, so breaking ECDSA reveals nothing about it. */
export function derivePqSeed(seed: Uint8Array, algorithm: string, place: KeyPlace): Uint8Array {
  assertPlace(place)
  const info = stringToBytes(`${algorithm}/${place.index}/${place.generation}`)
  return hkdf(sha512, seed, stringToBytes('twofold/pq-seed/v1'), info, 32)
}

type PostQuantumKey = Pick<SigningKeys, 'pqSecret'> & { publicKey: Hex }

/** Without `pqSeed` it is random. */
async function makePostQuantumKey(algorithm: string, pqSeed?: Uint8Array): Promise<PostQuantumKey> {
  if (algorithm === 'ECDSA') return { publicKey: '0x', pqSecret: null }
  const seed = isMlDsa(algorithm) ? (pqSeed ?? crypto.getRandomValues(new Uint8Array(32))) : undefined
  const { publicKey, secretKey } = (await loadScheme(algorithm)).keygen(seed)
  const pqSecret = seed ? { seed: bytesToHex(seed) } : { secretKey: bytesToHex(secretKey) }
  secretKey.fill(0)
  return { publicKey: bytesToHex(publicKey), pqSecret }
}

/** Gives the keys at one place of a BIP-39 seed. All choices and versions share its secrets, so each is derived once. */
export function keysAt(
  seed: Uint8Array,
  place: KeyPlace,
): (choice: KeyChoice, version: VerifierChoice) => Promise<SigningKeys> {
  const ownerKey = deriveOwnerKey(seed, place)
  const owner = ownerAddress(ownerKey)
  const made = new Map<string, PostQuantumKey>()
  return async (choice, version) => {
    const { algorithm } = choice
    if (!isDerivable(choice)) {
      throw new TwofoldError(`${algorithm} has no standard derivation from a phrase. Generate random keys.`)
    }
    assertChoice(choice)
    if (!made.has(algorithm))
      made.set(algorithm, await makePostQuantumKey(algorithm, derivePqSeed(seed, algorithm, place)))
    const { publicKey, pqSecret } = made.get(algorithm)!
    return { keys: await buildKeys(choice, owner, publicKey, version), ownerKey, pqSecret }
  }
}

/** The keys of a recovery phrase: by default the first Enforced hybrid ML-DSA-65 keys of its first account, for version 1. */
export async function deriveKeys(
  phrase: string,
  options: Partial<KeyChoice & KeyPlace & { passphrase: string; version: number }> = {},
): Promise<SigningKeys> {
  const { index, generation, passphrase, version, ...choice } = {
    index: 0,
    generation: 0,
    ...DEFAULT_CHOICE,
    ...options,
  }
  return keysAt(await phraseSeed(phrase, passphrase), { index, generation })(choice, contractVersion(version))
}

/**
 * Random keys, for an existing owner if one is given. Nothing but a copy of the result brings them back. `options` name
 * a contract version, or the verifiers themselves.
 */
export async function generateKeys(
  choice: KeyChoice,
  ownerKey?: Hex,
  options: VerifierChoice | { version?: number } = {},
): Promise<SigningKeys> {
  assertChoice(choice)
  const version = 'verifiers' in options ? options : contractVersion(options.version)
  ownerKey ??= bytesToHex(utils.randomSecretKey())
  const { publicKey, pqSecret } = await makePostQuantumKey(choice.algorithm)
  return { keys: await buildKeys(choice, ownerAddress(ownerKey), publicKey, version), ownerKey, pqSecret }
}

/** The post-quantum secret key as liboqs takes it. The caller wipes it. */
export async function pqSecretKey({ keys, pqSecret }: SigningKeys): Promise<Uint8Array> {
  if (!pqSecret) throw new TwofoldError('Classical keys have no post-quantum key.')
  if ('secretKey' in pqSecret) return hexToBytes(pqSecret.secretKey)
  return (await loadScheme(keys.algorithm)).keygen(hexToBytes(pqSecret.seed)).secretKey
}
