import { Point, recoverPublicKey, Signature } from '@noble/secp256k1'
import { bytesToHex, hexToBytes, isAddressEqual, type Address, type Hex } from 'viem'
import { publicKeyToAddress } from 'viem/utils'
import { loadScheme, loadStockScheme } from '../../../wasm/index.ts'
import { TwofoldError } from '../base/errors.ts'
import { signedAlgorithm } from './choice.ts'
import { pqSecretKey, type SigningKeys } from './derive.ts'
import { signsWithEcdsa, type Keys } from './keys.ts'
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

/**
 * Signs with libsecp256k1, and has @noble/secp256k1 check the result. A `unique` signature differs from every other
 * of the same hash, as post-quantum ones always do. That tells two equal payments apart on the chain.
 */
export async function signEcdsa(hash: Hex, ownerKey: Hex, owner: Address, unique = false): Promise<Hex> {
  const scheme = await loadScheme('ECDSA')
  const secretKey = hexToBytes(ownerKey)
  try {
    const extraEntropy = unique ? crypto.getRandomValues(new Uint8Array(32)) : undefined
    const signature = bytesToHex(scheme.sign(hexToBytes(hash), secretKey, { extraEntropy }))
    const signer = ecdsaSigner(hash, signature)
    if (!signer || !isAddressEqual(signer, owner)) throw new SelfCheckError('ECDSA')
    return signature
  } finally {
    secretKey.fill(0)
  }
}

/** Signs with the fastest code, and has stock liboqs check the result against the public key. */
async function signPostQuantum(hash: Hex, signer: SigningKeys): Promise<Hex> {
  const { algorithm, publicKey } = signer.keys
  const [scheme, stock] = await Promise.all([loadScheme(algorithm), loadStockScheme(algorithm)])
  const secretKey = await pqSecretKey(signer)
  try {
    const signature = scheme.sign(hexToBytes(hash), secretKey)
    if (!stock.verify(hexToBytes(hash), signature, hexToBytes(publicKey))) throw new SelfCheckError(algorithm)
    return bytesToHex(signature)
  } finally {
    secretKey.fill(0)
  }
}

/** Every signature of the keys' mode. New keys in a key change sign `withEcdsa` in any mode. */
export async function signHash(
  hash: Hex,
  signer: SigningKeys,
  { withEcdsa = signsWithEcdsa(signer.keys), unique = false }: { withEcdsa?: boolean; unique?: boolean } = {},
): Promise<Signatures> {
  const [ecdsa, pq] = await Promise.all([
    withEcdsa ? signEcdsa(hash, signer.ownerKey, signer.keys.owner, unique) : ('0x' as const),
    signer.keys.publicKey === '0x' ? ('0x' as const) : signPostQuantum(hash, signer),
  ])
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
