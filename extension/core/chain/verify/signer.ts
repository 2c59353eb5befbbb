import { hexToBytes, isAddressEqual, zeroAddress, zeroHash, type Hex } from 'viem'
import { findScheme, loadScheme, SchemeError, type PreparedVerifier } from '../../../../wasm/index.ts'
import { choiceOf, isEnforced, keysHash, signsWithEcdsa, type Keys } from '../../protocol/keys.ts'
import { ecdsaSigner } from '../../protocol/signatures.ts'
import { DEFAULT_VERSION, versionOfAccount } from '../../protocol/versions.ts'
import { failed, passed, skipped, unknown, type Finding } from './checks.ts'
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

/** The rule of `KeysLib.validate`. No other keys can come into force. */
export function isWellFormed({ owner, algorithm, mode, publicKey, verifier, verifierKeyHash }: Keys): boolean {
  const hasVerifier = verifier !== zeroAddress
  const shaped = algorithm === 'ECDSA' ? publicKey === '0x' && mode === 'single' && !hasVerifier : publicKey !== '0x'
  return shaped && owner !== zeroAddress && hasVerifier === (verifierKeyHash !== zeroHash)
}

export async function protectionOf(keys: Keys): Promise<ShownProtection> {
  const { protection } = choiceOf(keys)
  return protection !== 'enforced' || (await isEnforced(keys)) ? protection : 'other-verifier'
}

export async function prepareSigner(keys: Keys): Promise<Signer> {
  const { algorithm, publicKey } = keys
  let verifier: Promise<PreparedVerifier> | undefined

  async function checkPostQuantum(hash: Hex, signature: Hex): Promise<Finding> {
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
        ? passed(`The account's ${algorithm} key made it.`)
        : failed(`The account's ${algorithm} key did not make it.`)
    } catch (error) {
      // A forgery gives false. An error is the fault of this machine, and says nothing about the signature.
      return unknown(error instanceof SchemeError ? error.message : `The ${algorithm} code failed to run.`)
    }
  }

  return { keys, hash: keysHash(keys), protection: await protectionOf(keys), checkPostQuantum }
}

function rebuildHash(chainId: number, operation: Recorded, keys: Keys): Hex {
  // An address that is of no version fails a check of its own. Its hash is still judged, by the first version's rules.
  const version = versionOfAccount(operation.account, operation.proof.firstKeysHash) ?? DEFAULT_VERSION
  return version.hashes.recorded(chainId, operation, keys)
}

function checkHash(chainId: number, operation: Recorded, keys: Keys): Finding {
  if (rebuildHash(chainId, operation, keys) === operation.proof.signedHash) {
    return passed('The chain, account, nonce and contents give the hash that was signed.')
  }
  return operation.kind !== 'batch' && !hasKnownAlgorithm(operation.kind === 'keyChange' ? operation.keys : keys)
    ? unknown('It covers the name of an algorithm that cannot be read.')
    : failed('The chain, account, nonce and contents do not give the hash that was signed.')
}

function checkEcdsa({ signedHash, ecdsaSignature }: Recorded['proof'], keys: Keys): Finding {
  if (!signsWithEcdsa(keys)) {
    return ecdsaSignature === '0x'
      ? skipped('These keys sign with the post-quantum key alone.')
      : failed('There is one, though these keys sign with the post-quantum key alone.')
  }
  if (ecdsaSignature === '0x') return failed('It is missing.')
  const signer = ecdsaSigner(signedHash, ecdsaSignature)
  return signer && isAddressEqual(signer, keys.owner)
    ? passed("The account's owner made it.")
    : failed("The account's owner did not make it.")
}

/** The hash against the fields, and each signature against the hash. Only all three together say who signed what. */
export async function checkSigned(
  chainId: number,
  operation: Recorded,
  signer: Signer,
): Promise<Record<'hash' | 'ecdsa' | 'postQuantum', Finding>> {
  const { proof } = operation
  return {
    hash: checkHash(chainId, operation, signer.keys),
    ecdsa: checkEcdsa(proof, signer.keys),
    postQuantum: await signer.checkPostQuantum(proof.signedHash, proof.pqSignature),
  }
}
