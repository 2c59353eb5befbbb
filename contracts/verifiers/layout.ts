// Where each bit of an expanded key lies. The wallet writes keys by this layout and the verifiers' generator reads by
// it. It is part of the frozen contracts. docs/formats.md explains it.

export interface ParameterSet {
  name: string
  // FIPS 204, Table 1. γ₁ is 2^gamma1Bits, and γ₂ is (q − 1) / (2 · highValues).
  k: number
  l: number
  tau: number
  beta: number
  omega: number
  gamma1Bits: number
  highValues: number
  commitmentBytes: number
  /** The width of each of the four lanes of a word. The one that wastes the fewest key bytes is taken. */
  laneBits: 56 | 58
  /** How many of Â's 64 slots are packed together. */
  slotsPerChunk: number
  /** Whether Â's words are thinned. It pays only where the calldata floor of EIP-7623 sets the price. */
  thinned: boolean
}

// prettier-ignore
export const PARAMETER_SETS: readonly ParameterSet[] = [
  { name: 'ML-DSA-44', k: 4, l: 4, tau: 39, beta: 78, omega: 80, gamma1Bits: 17, highValues: 44, commitmentBytes: 32, laneBits: 58, slotsPerChunk: 2, thinned: false },
  { name: 'ML-DSA-65', k: 6, l: 5, tau: 49, beta: 196, omega: 55, gamma1Bits: 19, highValues: 16, commitmentBytes: 48, laneBits: 58, slotsPerChunk: 1, thinned: false },
  { name: 'ML-DSA-87', k: 8, l: 7, tau: 60, beta: 120, omega: 75, gamma1Bits: 19, highValues: 16, commitmentBytes: 64, laneBits: 56, slotsPerChunk: 1, thinned: true },
]

/**
 * A thinned word has a spare byte below its lanes, and travels divided by this factor, modulo 2 to the power of its
 * width. The spare byte is picked to make the most bytes of the quotient zero, which calldata charges a quarter for.
 */
export const THINNING_FACTOR = 255n

/** In every lane, `bits` bits from bit `from` of the word are the field's bits from bit `to`. */
export interface Piece {
  word: number
  from: number
  to: number
  bits: number
}

/**
 * Vectors of fields, packed in big-endian words of `lanes` lanes. Lane j of the words, read in turn from the low bit
 * up, is a stream of the j-th fields of the vectors. So a shift and a mask fetch a piece of all fields of a vector.
 */
export interface Packing {
  lanes: number
  laneBits: number
  thinned: boolean
  wordBytes: number
  words: number
  bytes: number
  vectors: Piece[][]
}

function packing(lanes: number, laneBits: number, fieldBits: number, count: number, thinned: boolean): Packing {
  // Five fields of 23 bits leave one bit of two 58-bit lanes. It stays empty: a piece costs more gas than a bit.
  const skipsLastBit = laneBits === 58
  const spareBits = thinned ? 8 : 0
  let position = 0
  const vectors = Array.from({ length: count }, () => {
    if (skipsLastBit && position % laneBits === laneBits - 1) position++
    const [word, from] = [Math.floor(position / laneBits), position % laneBits]
    const bits = Math.min(fieldBits, laneBits - from)
    position += fieldBits
    const first = { word, from: spareBits + from, to: 0, bits }
    return bits === fieldBits ? [first] : [first, { word: word + 1, from: spareBits, to: bits, bits: fieldBits - bits }]
  })
  const [words, wordBytes] = [Math.ceil(position / laneBits), (spareBits + lanes * laneBits) / 8]
  return { lanes, laneBits, thinned, wordBytes, words, bytes: words * wordBytes, vectors }
}

/** The key is tr, then t₁ row by row, then Â chunk by chunk. */
export interface KeyLayout {
  t1At: number
  /** A vector is 16 coefficients in a row. */
  t1Row: Packing
  matrixAt: number
  /** A vector is one slot of one entry of Â. They come by slot, then row, then column. */
  matrixChunk: Packing
  length: number
}

export function keyLayout({ k, l, laneBits, slotsPerChunk, thinned }: ParameterSet): KeyLayout {
  const t1Row = packing(16, 16, 10, 16, false)
  const matrixChunk = packing(4, laneBits, 23, slotsPerChunk * k * l, thinned)
  const matrixAt = 64 + k * t1Row.bytes
  return { t1At: 64, t1Row, matrixAt, matrixChunk, length: matrixAt + (64 / slotsPerChunk) * matrixChunk.bytes }
}
