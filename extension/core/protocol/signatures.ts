import { Point, recoverPublicKey, Signature } from '@noble/secp256k1'
import {
  bytesToHex,
  hashTypedData,
  hexToBytes,
  isAddressEqual,
  isHex,
  type Address,
  type Hex,
  type TypedDataDefinition,
} from 'viem'
import { publicKeyToAddress } from 'viem/utils'
import { loadRecover, loadScheme, loadStockScheme } from '../../../wasm/index.ts'
import { TwofoldError } from '../base/errors.ts'
import { signedAlgorithm } from './choice.ts'
import { signsWithEcdsa, type Keys } from './keys.ts'
import { passkeySigner } from './passkey.ts'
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

type Owner = Pick<Keys, 'owner' | 'ownerKind'>

/** Whether the owner made this signature of `hash`, in the one form that its kind has. */
export function isOwnersSignature({ owner, ownerKind }: Owner, hash: Hex, signature: Hex): boolean {
  const found = isBytesInHex(signature) && (ownerKind === 'passkey' ? passkeySigner : ecdsaSigner)(hash, signature)
  return !!found && isAddressEqual(found, owner)
}

function hashForOwner({ ownerKind }: Owner, hash: Hex, typed?: TypedDataDefinition): Hex {
  return ownerKind === 'hardware' && typed ? hashTypedData(typed) : hash
}

/** Asks the owner's signer, whatever its kind, and has a second implementation check the result. */
export async function signAsOwner(
  owner: Owner,
  signer: HalfSigner,
  hash: Hex,
  options: Parameters<HalfSigner['sign']>[1] = { unique: false },
): Promise<Hex> {
  const signed = hashForOwner(owner, hash, options.typed)
  const recover = await loadRecover()
  const signature = await signer.sign(signed, options)
  const isPasskey = owner.ownerKind === 'passkey'
  const key = !isPasskey && isBytesInHex(signature) && recover(hexToBytes(signed), hexToBytes(signature))
  const isValid = isPasskey
    ? isOwnersSignature(owner, signed, signature)
    : key && isAddressEqual(publicKeyToAddress(bytesToHex(key)), owner.owner)
  if (!isValid) throw new SelfCheckError('ECDSA')
  return signature
}

export function signEcdsa(hash: Hex, signer: HalfSigner, owner: Address, unique = false): Promise<Hex> {
  return signAsOwner({ owner }, signer, hash, { unique })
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
  {
    withEcdsa = signsWithEcdsa(signer.keys),
    unique = false,
    typed,
  }: { withEcdsa?: boolean; unique?: boolean; typed?: TypedDataDefinition } = {},
): Promise<Signatures> {
  const ecdsa = withEcdsa ? await signAsOwner(signer.keys, signer.owner, hash, { unique, typed }) : '0x'
  const pq = signer.keys.publicKey === '0x' ? '0x' : await signPostQuantum(hash, signer)
  return { ecdsa, pq }
}

/** Whether these are the signatures of the keys' mode over `hash`. */
export async function areSignedBy(
  keys: Keys,
  hash: Hex,
  { ecdsa, pq }: Signatures,
  typed?: TypedDataDefinition,
): Promise<boolean> {
  if (signsWithEcdsa(keys) && !isOwnersSignature(keys, hashForOwner(keys, hash, typed), ecdsa)) return false
  if (keys.publicKey === '0x') return true
  return (await loadScheme(keys.algorithm)).verify(hexToBytes(hash), hexToBytes(pq), hexToBytes(keys.publicKey))
}

/** The form that people copy: TLV if hybrid, else the one raw signature. TLV has no field for a passkey's. */
export function portableSignature(keys: Keys, { ecdsa, pq }: Signatures): Hex {
  if (keys.mode === 'single' || keys.ownerKind === 'passkey') return pq === '0x' ? ecdsa : pq
  const algorithm = signedAlgorithm(keys)
  return bytesToHex(encodeTlv({ algorithm, ecdsaSignature: hexToBytes(ecdsa), pqSignature: hexToBytes(pq) }))
}
