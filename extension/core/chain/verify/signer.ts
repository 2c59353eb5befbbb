import { hexToBytes, isAddressEqual, zeroAddress, zeroHash, type Hex } from 'viem'
import { findScheme, loadScheme, SchemeError, type PreparedVerifier } from '../../../../wasm/index.ts'
import { signingKeys } from '../../protocol/device.ts'
import {
  choiceOf,
  isEnforced,
  keysHash,
  signsWithEcdsa,
  versionOfKeys,
  type Keys,
  type OwnerKind,
} from '../../protocol/keys.ts'
import { passkeySigner } from '../../protocol/passkey.ts'
import { ecdsaSigner, type Signatures } from '../../protocol/signatures.ts'
import { ownerHash } from '../../protocol/v2-hashes.ts'
import { contractVersion } from '../../protocol/versions.ts'
import { failed, flawAmong, passed, skipped, unknown, type Finding } from './checks.ts'
import type { Recorded, ShownProtection } from './types.ts'

/** One set of keys, made ready to check many signatures. */
export interface Signer {
  keys: Keys
  hash: Hex
  protection: ShownProtection
  checkPostQuantum(hash: Hex, signature: Hex): Promise<Finding>
}

/** The chain takes any bytes as a name. One that is not UTF-8 does not survive decoding, nor do hashes made of it. */
export function hasKnownAlgorithm({ algorithm }: Keys): boolean {
  return findScheme(algorithm) !== undefined
}

/** The rule of `KeysLib.validate`. No other keys can come into force. Version 2's must be hybrid as well. */
export function isWellFormed(keys: Keys, version: number): boolean {
  const { owner, algorithm, mode, publicKey, verifier, verifierKeyHash } = keys
  const hasVerifier = verifier !== zeroAddress
  // Version 2's hash leaves out the mode, and version 1's address the recovery terms, so neither may be believed.
  if (versionOfKeys(keys) !== version || (keys.ownerKind ? mode !== 'hybrid' || !hasVerifier : keys.recovery))
    return false
  const shaped = algorithm === 'ECDSA' ? publicKey === '0x' && mode === 'single' && !hasVerifier : publicKey !== '0x'
  return shaped && owner !== zeroAddress && hasVerifier === (verifierKeyHash !== zeroHash)
}

export async function protectionOf(keys: Keys): Promise<ShownProtection> {
  const { protection } = choiceOf(keys)
  return protection !== 'enforced' || (await isEnforced(keys)) ? protection : 'other-verifier'
}

/** `whose` starts a sentence about the key. */
export function postQuantumCheck(keys: Keys, whose = "The account's"): Signer['checkPostQuantum'] {
  const { algorithm, publicKey } = keys
  let verifier: Promise<PreparedVerifier> | undefined

  return async (hash, signature) => {
    if (publicKey === '0x') {
      return signature === '0x'
        ? skipped('Classical keys have no post-quantum key.')
        : failed('There is one, though Classical keys have no post-quantum key.')
    }
    if (signature === '0x') return failed('It is missing.')
    if (!hasKnownAlgorithm(keys)) return unknown('The keys name an algorithm that this verifier does not know.')
    try {
      verifier ??= loadScheme(algorithm).then((scheme) => scheme.prepareVerifier(hexToBytes(publicKey)))
      return (await verifier).verify(hexToBytes(hash), hexToBytes(signature))
        ? passed(`${whose} ${algorithm} key made it.`)
        : failed(`${whose} ${algorithm} key did not make it.`)
    } catch (error) {
      // A forgery gives false. An error is the fault of this machine, and says nothing about the signature.
      return unknown(error instanceof SchemeError ? error.message : `The ${algorithm} code failed to run.`)
    }
  }
}

export async function prepareSigner(keys: Keys): Promise<Signer> {
  const protection = await protectionOf(keys)
  return { keys, hash: keysHash(keys), protection, checkPostQuantum: postQuantumCheck(keys) }
}

/** Null if a field is out of its type's range, as only in an altered file. Nobody has signed that. */
export function unlessOutOfRange(hash: () => Hex): Hex | null {
  try {
    return hash()
  } catch {
    return null
  }
}

function checkHash(chainId: number, operation: Recorded, keys: Keys): Finding {
  // An address that is not of this version fails a check of its own.
  const { hashes } = contractVersion(versionOfKeys(keys))
  if (unlessOutOfRange(() => hashes.recorded(chainId, operation, keys)) === operation.proof.signedHash) {
    return passed(
      `The chain, account, ${operation.terms ? 'terms' : 'nonce'} and contents give the hash that was signed.`,
    )
  }
  return operation.kind !== 'batch' && !hasKnownAlgorithm(operation.kind === 'keyChange' ? operation.keys : keys)
    ? unknown('It covers the name of an algorithm that cannot be read.')
    : failed(
        `The chain, account, ${operation.terms ? 'terms' : 'nonce'} and contents do not give the hash that was signed.`,
      )
}

const OWNERS: Record<OwnerKind, string> = { key: 'owner', passkey: 'passkey', hardware: 'hardware wallet' }

function checkEcdsa(hash: Hex | null, signature: Hex, keys: Keys): Finding {
  if (!signsWithEcdsa(keys)) {
    return signature === '0x'
      ? skipped('These keys sign with the post-quantum key alone.')
      : failed('There is one, though these keys sign with the post-quantum key alone.')
  }
  if (signature === '0x') return failed('It is missing.')
  const { owner, ownerKind = 'key' } = keys
  const signer = hash && (ownerKind === 'passkey' ? passkeySigner : ecdsaSigner)(hash, signature)
  return signer && isAddressEqual(signer, owner)
    ? passed(`The account's ${OWNERS[ownerKind]} made it.`)
    : failed(`The account's ${OWNERS[ownerKind]} did not make it.`)
}

/** Both signatures of keys that sign a bare hash: new keys, or recovery keys. Their owner signs in single mode too. */
export async function flawOfPair(
  hash: Hex,
  { ecdsa, pq }: Signatures,
  keys: Keys,
  { postQuantum = true } = {},
): Promise<Finding | undefined> {
  return flawAmong({
    ecdsa: checkEcdsa(hash, ecdsa, { ...keys, mode: 'hybrid' }),
    postQuantum: postQuantum ? await postQuantumCheck(keys)(hash, pq) : undefined,
  })
}

/**
 * The hash against the fields, and each signature against the hash. Only all three together say who signed what.
 * An Express operation is checked against the device key that it names, which counts only if it was registered.
 */
export async function checkSigned(
  chainId: number,
  operation: Recorded,
  { keys, protection, checkPostQuantum }: Signer,
): Promise<Record<'hash' | 'ecdsa' | 'postQuantum', Finding>> {
  const { proof, device } = operation
  const check = device ? postQuantumCheck(signingKeys({ keys, device }), "The device's") : checkPostQuantum
  const ofOwner = unlessOutOfRange(() => ownerHash(chainId, operation, keys))
  const hash = checkHash(chainId, operation, keys)
  const ecdsa = checkEcdsa(ofOwner, proof.ecdsaSignature, keys)
  const postQuantum = await check(proof.signedHash, proof.pqSignature)
  const chainTakesAny = !device && (protection === 'anchored' || protection === 'other-verifier')
  const isForgery = chainTakesAny && postQuantum.status === 'failed' && proof.pqSignature !== '0x'
  return { hash, ecdsa, postQuantum: isForgery ? { ...postQuantum, forgery: true } : postQuantum }
}
