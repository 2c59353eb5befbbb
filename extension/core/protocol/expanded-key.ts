import { shake128, shake256 } from '@noble/hashes/sha3.js'
import { bytesToHex, concatBytes, hexToBytes, isHex, numberToBytes, type Hex } from 'viem'
import { keyLayout, PARAMETER_SETS, type Packing, type ParameterSet } from '../../../contracts/verifiers/layout.ts'
import { Q, toSlots } from '../../../contracts/verifiers/ring.ts'
import { TwofoldError } from '../base/errors.ts'

/** What FIPS 204's verification takes from a public key. `matrix[row][column]` is Â, in the NTT domain. */
export interface KeyParts {
  tr: Uint8Array
  matrix: number[][][]
  t1: number[][]
}

const times = <Item>(length: number, item: (index: number) => Item) => Array.from({ length }, (_, i) => item(i))

/** The `key` argument of the on-chain verifier for an ML-DSA public key. */
export async function expandPublicKey(name: string, publicKey: Uint8Array | Hex): Promise<Hex> {
  const set = PARAMETER_SETS.find((known) => known.name === name)
  if (!set) throw new TwofoldError(`Only ML-DSA-44, ML-DSA-65 and ML-DSA-87 can be checked on chain, not ${name}.`)
  if (typeof publicKey === 'string' && (!isHex(publicKey) || publicKey.length % 2 !== 0)) {
    throw new TwofoldError('The public key must be 0x followed by an even number of hex digits.')
  }
  const bytes = typeof publicKey === 'string' ? hexToBytes(publicKey) : publicKey
  const expected = 32 + 320 * set.k
  if (bytes.length !== expected) {
    throw new TwofoldError(`An ${name} public key has ${expected} bytes, but this one has ${bytes.length}.`)
  }
  return packKey(set, keyParts(set, bytes))
}

/** FIPS 204, Algorithms 23 and 32, and line 6 of Algorithm 8. */
export function keyParts({ k, l }: ParameterSet, publicKey: Uint8Array): KeyParts {
  function t1Coefficient(index: number) {
    const at = 32 + Math.floor((10 * index) / 8)
    return ((publicKey[at]! | (publicKey[at + 1]! << 8)) >> ((10 * index) % 8)) & 0x3ff
  }
  const rho = publicKey.subarray(0, 32)
  return {
    tr: shake256(publicKey, { dkLen: 64 }),
    matrix: times(k, (row) => times(l, (column) => sampleUniform(Uint8Array.of(...rho, column, row)))),
    t1: times(k, (row) => times(256, (i) => t1Coefficient(256 * row + i))),
  }
}

/** FIPS 204, Algorithm 30. */
function sampleUniform(seed: Uint8Array): number[] {
  const stream = shake128.create().update(seed)
  const coefficients: number[] = []
  while (coefficients.length < 256) {
    const bytes = stream.xof(3 * (256 - coefficients.length))
    for (let i = 0; i < bytes.length; i += 3) {
      const candidate = bytes[i]! | (bytes[i + 1]! << 8) | ((bytes[i + 2]! & 0x7f) << 16)
      if (candidate < Q) coefficients.push(candidate)
    }
  }
  return coefficients
}

export function packKey(set: ParameterSet, { tr, matrix, t1 }: KeyParts): Hex {
  const { t1Row, matrixChunk } = keyLayout(set)
  const entries = matrix.flat().map(toSlots)
  const rows = t1.flatMap((row) => pack(t1Row, (vector, lane) => row[16 * vector + lane]!))
  const chunks = times(64 / set.slotsPerChunk, (chunk) =>
    pack(matrixChunk, (vector, lane) => {
      const slot = chunk * set.slotsPerChunk + Math.floor(vector / entries.length)
      return entries[vector % entries.length]![4 * slot + lane]!
    }),
  )
  return bytesToHex(concatBytes([tr, ...rows, ...chunks.flat()]))
}

function pack(packing: Packing, field: (vector: number, lane: number) => number): Uint8Array[] {
  const words = times(packing.words, () => 0n)
  packing.vectors.forEach((pieces, vector) => {
    for (const { word, from, to, bits } of pieces) {
      for (let lane = 0; lane < packing.lanes; lane++) {
        const piece = (field(vector, lane) >> to) & ((1 << bits) - 1)
        words[word]! |= BigInt(piece) << BigInt(lane * packing.laneBits + from)
      }
    }
  })
  const bytes = words.map((word) => numberToBytes(word, { size: packing.wordBytes }))
  return packing.thinned ? bytes.map(thin) : bytes
}

/**
 * Divides a word by THINNING_FACTOR, with the least spare byte that gives the most zeros. The quotient y of x by 255
 * is 256y − x, so each of its bytes follows from the one below it.
 */
function thin(word: Uint8Array): Uint8Array {
  const last = word.length - 1
  const quotient = new Uint8Array(word.length)
  function divide(spare: number): number {
    let zeros = 0
    word[last] = spare
    for (let i = last, carried = 0; i >= 0; i--) {
      const difference = carried - word[i]!
      const byte = (quotient[i] = difference & 0xff)
      carried = byte + (difference >> 8)
      if (byte === 0) zeros++
    }
    return zeros
  }
  // The spare byte is taken from every byte of the quotient, with or without a borrow. No other value makes a zero.
  divide(0)
  const spares = Uint8Array.of(...quotient, ...quotient.map((byte) => byte - 1)).sort()
  const zeros = spares.map(divide)
  divide(spares[zeros.indexOf(Math.max(...zeros))]!)
  return quotient
}
