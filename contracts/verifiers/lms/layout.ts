// The parameters (RFC 9858's LMS_SHA256_M24_H10 and LMOTS_SHA256_N24_W4), and where everything lies in calldata and
// in memory. Names in capitals that are not explained here are RFC 8554's.
import type { Code } from './code.ts'

export const LMS_TYPE = 0x0b
export const OTS_TYPE = 0x07
/** The bytes of a hash. */
export const N = 24
export const HEIGHT = 10
/** The digest has 48 digits of four bits, and its checksum three more. Each has a chain. */
export const DIGEST_DIGITS = 2 * N
export const CHAINS = DIGEST_DIGITS + 3
/** The largest digit. A chain takes the steps from its digit up to this one, which it does not take. */
export const TOP = 15
export const [D_PBLC, D_MESG, D_LEAF, D_INTR] = [0x8080n, 0x8181n, 0x8282n, 0x8383n]

// Calldata, in the canonical encoding of verify(key, hash, signature).
export const MESSAGE = 4 + 32
export const KEY = 4 + 3 * 32 + 32
export const KEY_BYTES = 24 + N
export const KEY_ID = KEY + 8
export const KEY_ROOT = KEY + 24
export const SIGNATURE = KEY + 64 + 32
export const RANDOMISER = SIGNATURE + 8
export const VALUES = RANDOMISER + N
export const PATH = VALUES + CHAINS * N + 4
export const SIGNATURE_END = PATH + HEIGHT * N

/** The bytes with which every hash starts: the key's identifier, a number and a domain separator. */
export const PREFIX = 22

// Memory.
/** Every hash but one reads from here, where the key's 16-byte identifier stays throughout. It must be 1. */
export const INPUT = 1
/** Four bytes: the number of the leaf, and later of a node. */
export const NUMBER = INPUT + 16
/** Two bytes: a domain separator, or the number of a chain. */
export const DOMAIN = NUMBER + 4
/** What follows the separator. */
export const BODY = INPUT + PREFIX
/** In a chain, one byte for the step and then the value. Hashes are written whole there, so it takes 32 bytes. */
export const STEP = BODY
export const VALUE = STEP + 1
/** The input of the one-time key's hash: identifier, leaf, D_PBLC, and the end of each chain. */
export const ONE_TIME_KEY = VALUE + 32
export const ENDS = ONE_TIME_KEY + PREFIX

/** Stack: output size, output address, input size, input address → whether the call succeeded. */
export const CALL_SHA256: Code = [2, 'GAS', 'STATICCALL']

/** Calls the SHA-256 precompile. Stack: output size, output address → whether the call succeeded. */
export function sha256(address: Code, length: Code): Code {
  return [length, address, CALL_SHA256]
}

/** Pushes 32, for less gas than PUSH, at any time after the first hash. */
export const WORD: Code = 'RETURNDATASIZE'

/** `count` lanes of 16 bits, of which lane 0 is the highest. */
export function lanes(count: number, valueOf: (lane: number) => number): bigint {
  let word = 0n
  for (let lane = 0; lane < count; lane++) word = (word << 16n) | BigInt(valueOf(lane))
  return word
}
