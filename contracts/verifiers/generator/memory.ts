// The verifier's memory map. Sizes suit the largest parameter set.
//
// A buffer marked "reversed" holds its first byte at its highest address. FIPS 202 and 204 are little-endian and the
// EVM is big-endian, so a word loaded from such a buffer is the number that the standards mean.

let end = 0
function reserve(bytes: number): number {
  end += bytes
  return end - bytes
}

/** A polynomial is 64 words of four lanes. Word i holds coefficients 4i to 4i + 3, the first in the lowest lane. */
export const POLYNOMIAL_BYTES = 64 * 32
/** A polynomial of 16-bit coefficients, reversed. */
export const SHORT_POLYNOMIAL_BYTES = 512
export const SHAKE_RATE = 136

/** Working space that any stage may overwrite, and that none expects to survive a permutation. */
export const SCRATCH = reserve(512)

// Variables of one word each. The first two are offsets into the calldata.
export const KEY = reserve(32)
export const SIGNATURE = reserve(32)
export const ACCEPTANCE = reserve(32)
export const REFUSAL = reserve(32)
export const HINTS_READ = reserve(32)
export const TRANSCRIPT_CURSOR = reserve(32)

export const ROUND_CONSTANTS = reserve(24 * 8 + 24)
/** Keccak's 200 bytes, reversed. The store of the last lane spills 24 bytes past them. */
export const STATE = reserve(200 + 24)
export const STATE_END = STATE + 200

/** The polynomial that is being transformed. */
export const WORK = reserve(POLYNOMIAL_BYTES)
/** Slots of z, one polynomial per column. The matrix product overwrites them with A·z, one polynomial per row. */
export const VECTOR = reserve(8 * POLYNOMIAL_BYTES)
export const SLOT_FACTORS = reserve(64 * 8)

/** c as a short polynomial: 0 for 0, 1 for 1, and 2 for −1. */
export const CHALLENGE = reserve(SHORT_POLYNOMIAL_BYTES)
/** One word for each non-zero coefficient of c. */
export const TERMS = reserve(60 * 32)
export const T1_TABLE = reserve(3 * SHORT_POLYNOMIAL_BYTES)
/** The short polynomial c·t₁ + 1023·n, where n counts the terms that are negative in each coefficient. */
export const CT1 = reserve(SHORT_POLYNOMIAL_BYTES)
/** What is added to every row before rounding. */
export const ROUNDING_OFFSETS = reserve(POLYNOMIAL_BYTES)

/** The end of μ ‖ w₁, reversed, with room for SHAKE's padding. */
export const TRANSCRIPT_END = reserve(SHAKE_RATE + 64 + 1024) + SHAKE_RATE + 64 + 1024
/** The end of c̃, reversed, with room for SHAKE's padding. */
export const COMMITMENT_END = reserve(SHAKE_RATE + 64) + SHAKE_RATE + 64

/** The rest, used in turn for the message, the packed z and the shifted copies of t₁. */
export const FREE = end
