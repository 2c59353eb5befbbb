import { sha256 } from '@noble/hashes/sha2.js'
import { randomBytes, utf8ToBytes } from '@noble/hashes/utils.js'

/** Uniform in [0, 1), like `Math.random`. */
export type Random = () => number

/**
 * A repeatable stream for simulations, never for real keys: Doty-Humphrey's SFC32. Each `label` names a stream of its
 * own, so adding one row to an experiment leaves the other rows as they were.
 */
export function seededRandom(seed: number, label = ''): Random {
  const digest = new DataView(sha256(utf8ToBytes(`${seed}/${label}`)).buffer)
  const state = Int32Array.from([0, 4, 8, 12], (offset) => digest.getInt32(offset))
  return () => {
    const c = state[2]!
    const result = (state[0]! + state[1]! + state[3]!++) | 0
    state[0] = state[1]! ^ (state[1]! >>> 9)
    state[1] = c + (c << 3)
    state[2] = ((c << 21) | (c >>> 11)) + result
    return (result >>> 0) / 2 ** 32
  }
}

/** The platform's cryptographic generator, in the same shape. */
export const secureRandom: Random = () => new DataView(randomBytes(4).buffer).getUint32(0) / 2 ** 32

export function drawBytes(random: Random, length: number): Uint8Array {
  const bytes = new Uint8Array(length)
  for (let index = 0; index < length; index++) bytes[index] = random() * 256
  return bytes
}

/** `count` distinct positions below `size`, ascending: the start of a Fisher–Yates shuffle. */
export function drawPositions(random: Random, size: number, count: number): number[] {
  const positions = Array.from({ length: size }, (_, index) => index)
  for (let index = 0; index < count; index++) {
    const other = index + Math.floor(random() * (size - index))
    ;[positions[index], positions[other]] = [positions[other]!, positions[index]!]
  }
  return positions.slice(0, count).sort((a, b) => a - b)
}
