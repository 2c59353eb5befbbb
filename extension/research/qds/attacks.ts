import { equalBytes } from '@noble/curves/utils.js'
import { concatBytes } from '@noble/hashes/utils.js'
import { requireInteger } from '../base/parameters.ts'
import { drawPositions, type Random } from '../base/random.ts'
import { blockAt, messageDigest, qdsSign, signBlock, type Qds, type QdsSigner, type QdsVerifier } from './protocol.ts'

// The attacks of the paper's section 3. Each takes its attacker's state and no one else's. Tampering needs no
// function: Bob hands Charlie another message with Alice's signature.

/** Bob signs a message of his own, with `guess()` for each key block that he lacks. */
export function forgeSignature(qds: Qds, bob: QdsVerifier, message: Uint8Array, guess: () => Uint8Array): Uint8Array {
  const digest = messageDigest(qds, message)
  return concatBytes(...bob.blocks.map((block, position) => signBlock(qds, digest, position, block ?? guess())))
}

/** Hashes that Bob may spend on a search. It finds every block of one byte, and of two bytes if n is 16 or less. */
export const searchBudget = 2 ** 19

/** Bob tries candidates for each block that he lacks against Alice's genuine signature, and keeps those that fit. */
export function searchKeyBlocks(qds: Qds, bob: QdsVerifier, message: Uint8Array, signature: Uint8Array): QdsVerifier {
  const digest = messageDigest(qds, message)
  // Long blocks and digests cost more a try, and are out of reach anyway.
  const cost = Math.ceil((qds.blockBytes + qds.blockDigestBytes) / 136)
  const tries = Math.min(256 ** qds.blockBytes, searchBudget / (qds.blocks / 2) / cost)
  const search = (position: number) => {
    const target = blockAt(signature, position, qds.blockDigestBytes)
    const candidate = new Uint8Array(qds.blockBytes)
    for (let count = 0; count < tries; count++) {
      for (let index = 0; index < Math.min(3, candidate.length); index++) candidate[index] = count >> (8 * index)
      if (equalBytes(signBlock(qds, digest, position, candidate), target)) return candidate
    }
    return null
  }
  return { ...bob, blocks: bob.blocks.map((block, position) => block ?? search(position)) }
}

/** Alice flips a bit in `errors` blocks of Charlie's key and signs, hoping that Bob holds none of them. */
export function signToRepudiate(
  qds: Qds,
  alice: QdsSigner,
  message: Uint8Array,
  errors: number,
  random: Random,
): { signature: Uint8Array; spoiled: number[] } {
  requireInteger('The number of spoiled blocks e', errors, 1, qds.blocks)
  const spoiled = drawPositions(random, qds.blocks, errors).map((index) => qds.blocks + index)
  for (const position of spoiled) {
    const bit = Math.floor(random() * 8 * qds.blockBytes)
    if (alice.key) alice.key[position * qds.blockBytes + (bit >> 3)]! ^= 1 << (bit & 7)
  }
  return { signature: qdsSign(qds, alice, message), spoiled }
}
