// Signatures with chosen insides, which no signer would make. Each passes the final hash comparison, so whether it is
// accepted depends on the one rule under test alone.
import { shake256 } from '@noble/hashes/sha3.js'
import { concatBytes } from 'viem'
import { keyParts } from '../../../../extension/core/protocol/expanded-key.ts'
import { range } from '../../generator/words.ts'
import { power, Q } from '../../ring.ts'
import {
  dot,
  inverseNtt,
  modQ,
  ntt,
  packBits,
  packHints,
  polynomial,
  polynomials,
  sampleInBall,
  useHint,
} from './fips204.ts'

export const MESSAGE = new Uint8Array(32).fill(0x5a)

function commit(set, tr, w, hints) {
  const mu = shake256(concatBytes([tr, new Uint8Array(2), MESSAGE]), { dkLen: 64 })
  const w1 = w.flatMap((row, i) => row.map((r, n) => useHint(set, hints[i]?.includes(n), r)))
  return shake256(concatBytes([mu, packBits(w1, set.highValues === 44 ? 6 : 4)]), { dkLen: set.commitmentBytes })
}

function encode(set, commitment, z, hintBytes) {
  const fields = z.flat().map((coefficient) => 2 ** set.gamma1Bits - coefficient)
  return concatBytes([commitment, packBits(fields, set.gamma1Bits + 1), hintBytes])
}

/** A well-formed public key whose t₁ is zero. Anyone can sign for it with any z, and liboqs can judge the result. */
export function openKey(set) {
  const publicKey = new Uint8Array(32 + 320 * set.k).fill(7, 0, 32)
  const parts = keyParts(set, publicKey)
  const product = (z) =>
    parts.matrix.map((row) =>
      inverseNtt(
        dot(
          row,
          z.map((column) => ntt(column)),
        ),
      ),
    )
  function sign({ z = polynomials(set.l, (i, n) => 997 * i - 31 * n), hints = [], hintBytes = packHints(set, hints) }) {
    return encode(set, commit(set, parts.tr, product(z), hints), z, hintBytes)
  }
  return { publicKey, parts, product, sign }
}

/**
 * A key and a signature under which w′ comes out as `w`. Â's first column is solved for, so no public key expands to
 * this key. `chooseT1` is given the challenge.
 */
export function solveKey(set, { w, z, hints, matrix, chooseT1 }) {
  const tr = new Uint8Array(64).fill(3)
  const commitment = commit(set, tr, w, hints)
  const { c } = sampleInBall(set.tau, commitment)
  const t1 = range(set.k).map((row) => chooseT1(c, row))
  const [cHat, zHat] = [ntt(c), z.map((column) => ntt(column))]
  if (zHat[0].includes(0)) throw new Error('The first polynomial of z must have an inverse.')
  const inverse = zHat[0].map((value) => power(value, -1))
  const solved = matrix.map(([, ...others], i) => {
    const [wHat, rest] = [ntt(w[i]), dot(others, zHat.slice(1))]
    const ct1 = dot([cHat], [ntt(t1[i].map((t) => t << 13))])
    return [polynomial((n) => (modQ(wHat[n] + ct1[n] - rest[n]) * inverse[n]) % Q), ...others]
  })
  return { parts: { tr, matrix: solved, t1 }, signature: encode(set, commitment, z, packHints(set, hints)) }
}
