import { equalBytes } from '@noble/curves/utils.js'
import { concatBytes } from '@noble/hashes/utils.js'
import { TwofoldError } from '../../core/base/errors.ts'
import { ParameterError, requireInteger } from '../base/parameters.ts'
import { drawPositions, type Random } from '../base/random.ts'
import { qdsHashes, type Hash } from './hashes.ts'
import { qdsLimits, qdsSizes, type QdsParameters, type QdsSizes } from './parameters.ts'

// García-Cid et al., section 2. Positions 0 to n − 1 are the blocks of k1, the key of Alice and Bob, and n to 2n − 1
// those of k2, the key of Alice and Charlie. Each party is plain data that holds only what that party would know.

/** Checked parameters with their hash functions. */
export type Qds = QdsParameters & QdsSizes & { hashMessage: Hash; hashBlock: Hash; expand: Hash }

/** k1‖k2, until she has signed. She never learns which blocks were exchanged. */
export type QdsSigner = { key: Uint8Array | null }

export type QdsVerifier = {
  /** By position: his own key, half of the other's, and `null` for the rest. */
  blocks: (Uint8Array | null)[]
  /** The positions that he sent to the other verifier. */
  sent: number[]
  tolerates: number
}

export type QdsParties = { alice: QdsSigner; bob: QdsVerifier; charlie: QdsVerifier }

export type BlockCheck = 'match' | 'mismatch' | 'unknown'
export type QdsVerdict = { accepted: boolean; mismatches: number; tolerates: number; checks: BlockCheck[] }

export class KeyReuseError extends TwofoldError {
  override name = 'KeyReuseError'
}

export async function loadQds(parameters: QdsParameters): Promise<Qds> {
  const sizes = qdsSizes(parameters)
  return {
    ...parameters,
    ...sizes,
    hashMessage: await qdsHashes[parameters.messageHash].load(),
    hashBlock: await qdsHashes[parameters.blockHash].load(),
    expand: await qdsHashes.SHAKE256.load(),
  }
}

/** The distribution phase. It keeps no record of the keys; `qdsDistribute` does, and refuses used ones. */
export function shareKeys(qds: Qds, k1: Uint8Array, k2: Uint8Array, random: Random): QdsParties {
  const { blocks: n, blockBytes } = qds
  const stretch = (key: Uint8Array) => {
    if (key.length !== qds.keyBytes)
      throw new ParameterError(`A key must have ${qds.keyBytes} bytes, not ${key.length}.`)
    return qds.expandedKeyBytes === undefined ? key : qds.expand(key, qds.expandedKeyBytes)
  }
  const receive = (key: Uint8Array, first: number, tolerates: number): QdsVerifier => {
    const blocks = new Array<Uint8Array | null>(2 * n).fill(null)
    // Copies, since a view would carry the whole key along with each block.
    for (let index = 0; index < n; index++) {
      blocks[first + index] = key.slice(index * blockBytes, (index + 1) * blockBytes)
    }
    return { blocks, sent: drawPositions(random, n, n / 2).map((index) => first + index), tolerates }
  }
  const key = concatBytes(stretch(k1), stretch(k2))
  const bob = receive(key.subarray(0, qds.workingKeyBytes), 0, qds.bobTolerates)
  const charlie = receive(key.subarray(qds.workingKeyBytes), n, qds.charlieTolerates)
  for (const position of bob.sent) charlie.blocks[position] = bob.blocks[position]!.slice()
  for (const position of charlie.sent) bob.blocks[position] = charlie.blocks[position]!.slice()
  return { alice: { key }, bob, charlie }
}

/** h(m), the one pass over the message. */
export function messageDigest(qds: Qds, message: Uint8Array): Uint8Array {
  requireInteger('The message length in bytes', message.length, 0, qdsLimits.messageBytes)
  return qds.hashMessage(message, qds.messageDigestBytes)
}

export const blockAt = (bytes: Uint8Array, position: number, size: number): Uint8Array =>
  bytes.subarray(position * size, (position + 1) * size)

/** One block of c = h(m) ⊕ k. */
export function padBlock(qds: Qds, digest: Uint8Array, position: number, keyBlock: Uint8Array): Uint8Array {
  const padded = new Uint8Array(qds.blockBytes)
  const offset = position * qds.blockBytes
  for (let index = 0; index < padded.length; index++) padded[index] = digest[offset + index]! ^ keyBlock[index]!
  return padded
}

/** One block of the signature. */
export function signBlock(qds: Qds, digest: Uint8Array, position: number, keyBlock: Uint8Array): Uint8Array {
  return qds.hashBlock(padBlock(qds, digest, position, keyBlock), qds.blockDigestBytes)
}

/** Signs, and destroys Alice's key: it is a one-time pad. */
export function qdsSign(qds: Qds, alice: QdsSigner, message: Uint8Array): Uint8Array {
  const { key } = alice
  if (!key) throw new KeyReuseError('This key has signed already, and a key signs once. Distribute new keys.')
  if (key.length !== qds.messageDigestBytes)
    throw new ParameterError('This key was distributed under other parameters.')
  const digest = messageDigest(qds, message)
  const signature = new Uint8Array(qds.signatureBytes)
  for (let position = 0; position < 2 * qds.blocks; position++) {
    signature.set(
      signBlock(qds, digest, position, blockAt(key, position, qds.blockBytes)),
      position * qds.blockDigestBytes,
    )
  }
  key.fill(0)
  alice.key = null
  return signature
}

/** Recomputes the 3n/2 blocks that this verifier has keys for. A signature of another length matches in none. */
export function qdsVerify(qds: Qds, verifier: QdsVerifier, message: Uint8Array, signature: Uint8Array): QdsVerdict {
  const digest = messageDigest(qds, message)
  const checks = verifier.blocks.map((keyBlock, position): BlockCheck => {
    if (!keyBlock) return 'unknown'
    if (signature.length !== qds.signatureBytes) return 'mismatch'
    const given = blockAt(signature, position, qds.blockDigestBytes)
    return equalBytes(given, signBlock(qds, digest, position, keyBlock)) ? 'match' : 'mismatch'
  })
  const mismatches = checks.filter((check) => check === 'mismatch').length
  return { accepted: mismatches <= verifier.tolerates, mismatches, tolerates: verifier.tolerates, checks }
}
