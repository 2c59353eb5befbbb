import { requireInteger } from '../base/parameters.ts'
import { qdsHashes } from './hashes.ts'
import { checkBlockCount, qdsSizes, type QdsParameters } from './parameters.ts'

/** Figure 3, left: Bob guesses the half of Charlie's key that he lacks. It underflows to 0 past 2,148 bits. */
export function guessProbability(keyBits: number): number {
  return 2 ** (-keyBits / 2)
}

/**
 * Figure 3, right: Alice spoils `errors` of the n blocks of Charlie's key, Bob accepts and Charlie rejects. Charlie
 * sees every error, and Bob a hypergeometric share. With the default thresholds this is the paper's equation 2.
 */
export function repudiationProbability(
  blocks: number,
  errors: number,
  { bobTolerates = 0, charlieTolerates = errors - 1 }: { bobTolerates?: number; charlieTolerates?: number } = {},
): number {
  checkBlockCount(blocks)
  requireInteger('The number of spoiled blocks e', errors, 1, blocks)
  requireInteger('The wrong blocks that Bob tolerates', bobTolerates, 0, 2 * blocks)
  requireInteger('The wrong blocks that Charlie tolerates', charlieTolerates, 0, 2 * blocks)
  if (errors <= charlieTolerates) return 0
  // chances[seen]: that Bob holds `seen` of the blocks spoiled so far, for as many as he accepts.
  const chances = Array.from({ length: Math.min(bobTolerates, errors) + 1 }, (_, seen): number => (seen ? 0 : 1))
  for (let spoiled = 0; spoiled < errors; spoiled++) {
    const held = (seen: number) => (blocks / 2 - seen) / (blocks - spoiled)
    for (let seen = chances.length - 1; seen >= 0; seen--) {
      chances[seen] = chances[seen]! * (1 - held(seen)) + (chances[seen - 1] ?? 0) * held(seen - 1)
    }
  }
  // Rounding may leave a certainty just off 1.
  return bobTolerates >= Math.min(errors, blocks / 2) ? 1 : chances.reduce((sum, chance) => sum + chance, 0)
}

/** Alice's best chance under these thresholds: she spoils the fewest blocks that Charlie rejects. */
export function repudiationRisk(parameters: QdsParameters): number {
  const errors = parameters.charlieTolerates + 1
  return errors > parameters.blocks ? 0 : repudiationProbability(parameters.blocks, errors, parameters)
}

/** The work of the cheapest tampering or forgery, in bits, and what sets it. As in the paper, repudiation is apart. */
export function qdsSecurity(parameters: QdsParameters): { bits: number; limitedBy: string } {
  const { blockBytes, messageDigestBytes } = qdsSizes(parameters)
  if (parameters.charlieTolerates >= parameters.blocks / 2) {
    return { bits: 0, limitedBy: 'Charlie tolerates every block that Bob lacks' }
  }
  const bounds: [number, string][] = [
    [Math.min(4 * messageDigestBytes, qdsHashes[parameters.messageHash].collision), 'a collision of the message hash'],
    [
      Math.min(8 * parameters.blockDigestBytes, qdsHashes[parameters.blockHash].preimage),
      'a preimage of a block digest',
    ],
    [8 * blockBytes, 'a search through one key block'],
    [8 * parameters.keyBytes, 'a search through the key before its expansion'],
  ]
  const [bits, limitedBy] = bounds.reduce((least, bound) => (bound[0] < least[0] ? bound : least))
  return { bits, limitedBy }
}
