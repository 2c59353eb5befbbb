import { Point, recoverPublicKey, Signature } from '@noble/secp256k1'
import { bytesToHex, hexToBytes, isAddressEqual, isHex, type Address, type Hex } from 'viem'
import { publicKeyToAddress } from 'viem/utils'
import { loadScheme, loadStockScheme } from '../../../wasm/index.ts'
import { TwofoldError } from '../base/errors.ts'
import { signedAlgorithm } from './choice.ts'
import { signsWithEcdsa, type Keys } from './keys.ts'
import type { HalfSigner, Signer } from './signer.ts'
import { encodeTlv } from './tlv.ts'

/** A part that the keys do not use is `0x`. */
export interface Signatures {
  ecdsa: Hex
  pq: Hex
}

export class SelfCheckError extends TwofoldError {
  override name = 'SelfCheckError'
  constructor(algorithm: string) {
    super(`The ${algorithm} signature failed its own check, so it was thrown away. Nothing was sent.`)
  }
}

/** Who signed `hash`, by @noble/secp256k1. Null unless the signature is r‖s‖v with a low s, as the chain demands. */
export function ecdsaSigner(hash: Hex, signature: Hex): Address | null {
  const bytes = hexToBytes(signature)
  const recovery = bytes[64]! - 27
  if (bytes.length !== 65 || (recovery !== 0 && recovery !== 1)) return null
  try {
    const parsed = Signature.fromBytes(bytes.subarray(0, 64)).addRecoveryBit(recovery)
    if (parsed.hasHighS()) return null
    const publicKey = recoverPublicKey(parsed.toBytes('recovered'), hexToBytes(hash), { prehash: false })
    return publicKeyToAddress(bytesToHex(Point.fromBytes(publicKey).toBytes(false)))
  } catch {
    return null // r or s is out of range, or r is on no point.
  }
}

function isBytesInHex(value: unknown): boolean {
  return isHex(value) && value.length % 2 === 0
}

/** Asks the signer of `owner`, whatever its kind, and has @noble/secp256k1 check the result. */
export async function signEcdsa(hash: Hex, signer: HalfSigner, owner: Address, unique = false): Promise<Hex> {
  const signature = await signer.sign(hash, { unique })
  const found = isBytesInHex(signature) && ecdsaSigner(hash, signature)
  if (!found || !isAddressEqual(found, owner)) throw new SelfCheckError('ECDSA')
  return signature
}

/** Asks the post-quantum signer, whatever its kind, and has stock liboqs check the result against the public key. */
async function signPostQuantum(hash: Hex, { keys, postQuantum }: Signer): Promise<Hex> {
  const { algorithm, publicKey } = keys
  // It is loaded first, so that nobody is asked for a signature that could not be checked.
  const stock = await loadStockScheme(algorithm)
  const signature = await postQuantum.sign(hash, { unique: true })
  const isValid =
    isBytesInHex(signature) && stock.verify(hexToBytes(hash), hexToBytes(signature), hexToBytes(publicKey))
  if (!isValid) throw new SelfCheckError(algorithm)
  return signature
}

/**
 * Every signature of the keys' mode. New keys in a key change sign `withEcdsa` in any mode. The owner comes first: if
 * it declines or fails its check, the post-quantum half is not asked, and so uses up nothing.
 */
export async function signHash(
  hash: Hex,
  signer: Signer,
  { withEcdsa = signsWithEcdsa(signer.keys), unique = false }: { withEcdsa?: boolean; unique?: boolean } = {},
): Promise<Signatures> {
  const ecdsa = withEcdsa ? await signEcdsa(hash, signer.owner, signer.keys.owner, unique) : '0x'
  const pq = signer.keys.publicKey === '0x' ? '0x' : await signPostQuantum(hash, signer)
  return { ecdsa, pq }
}

/** Whether these are the signatures of the keys' mode over `hash`. */
export async function areSignedBy(keys: Keys, hash: Hex, { ecdsa, pq }: Signatures): Promise<boolean> {
  if (signsWithEcdsa(keys) && ecdsaSigner(hash, ecdsa) !== keys.owner) return false
  if (keys.publicKey === '0x') return true
  return (await loadScheme(keys.algorithm)).verify(hexToBytes(hash), hexToBytes(pq), hexToBytes(keys.publicKey))
}

/** The form that people copy: TLV if hybrid, else the one raw signature. */
export function portableSignature(keys: Keys, { ecdsa, pq }: Signatures): Hex {
  if (keys.mode === 'single') return pq === '0x' ? ecdsa : pq
  const algorithm = signedAlgorithm(keys)
  return bytesToHex(encodeTlv({ algorithm, ecdsaSignature: hexToBytes(ecdsa), pqSignature: hexToBytes(pq) }))
}
