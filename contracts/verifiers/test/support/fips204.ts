// The pieces of FIPS 204 that it takes to build signatures by hand, on plain arrays.
import { shake256 } from '@noble/hashes/sha3.js'
import { range } from '../../generator/words.ts'
import { Q, ZETAS } from '../../ring.ts'

export const modQ = (value) => ((value % Q) + Q) % Q
export const polynomial = (coefficient) => range(256).map(coefficient)
export const polynomials = (count, coefficient) => range(count).map((i) => polynomial((n) => coefficient(i, n)))

/** Algorithm 41, or only the layers from `widest` down to `narrowest`. */
export function ntt(coefficients, widest = 128, narrowest = 1) {
  const w = coefficients.map(modQ)
  for (let span = widest; span >= narrowest; span /= 2) {
    for (let j = 0; j < 256; j++) {
      if (j & span) continue
      const t = (ZETAS[Math.floor((256 + j) / (2 * span))] * w[j + span]) % Q
      ;[w[j], w[j + span]] = [(w[j] + t) % Q, (w[j] + Q - t) % Q]
    }
  }
  return w
}

/** Algorithm 42, or only the layers from `narrowest` up. */
export function inverseNtt(coefficients, narrowest = 1) {
  const w = coefficients.map(modQ)
  const halve = (value) => (value * ((Q + 1) / 2)) % Q
  for (let span = narrowest, m = 256 / narrowest; span < 256; span *= 2) {
    for (let start = 0; start < 256; start += 2 * span) {
      const zeta = Q - ZETAS[--m]
      for (let j = start; j < start + span; j++) {
        ;[w[j], w[j + span]] = [halve(w[j] + w[j + span]), halve((zeta * (w[j] + Q - w[j + span])) % Q)]
      }
    }
  }
  return w
}

/** Σ row[j] ∘ vector[j], in the NTT domain. */
export function dot(row, vector) {
  return polynomial((n) => row.reduce((sum, entry, j) => (sum + entry[n] * vector[j][n]) % Q, 0))
}

/** Algorithm 29. */
export function sampleInBall(tau, seed) {
  const stream = shake256.create().update(seed)
  const signs = stream.xof(8)
  const c = polynomial(() => 0)
  let bytesRead = 8
  for (const step of range(tau)) {
    const i = 256 - tau + step
    let j = 256
    for (; j > i; bytesRead++) j = stream.xof(1)[0]
    c[i] = c[j]
    c[j] = (signs[step >> 3] >> (step & 7)) & 1 ? -1 : 1
  }
  return { c, bytesRead }
}

export const gamma2 = (set) => (Q - 1) / (2 * set.highValues)

/** Algorithm 36. */
export function decompose(set, r) {
  const step = 2 * gamma2(set)
  const r0 = r % step > step / 2 ? (r % step) - step : r % step
  return r - r0 === Q - 1 ? { r1: 0, r0: r0 - 1 } : { r1: (r - r0) / step, r0 }
}

/** Algorithm 40. */
export function useHint(set, hint, r) {
  const { r1, r0 } = decompose(set, r)
  return hint ? (r1 + (r0 > 0 ? 1 : set.highValues - 1)) % set.highValues : r1
}

/** Algorithm 16. */
export function packBits(fields, width) {
  const bytes = new Uint8Array((fields.length * width) / 8)
  fields.forEach((field, i) => {
    for (let bit = 0, at = i * width; bit < width; bit++, at++) bytes[at >> 3] |= ((field >> bit) & 1) << (at & 7)
  })
  return bytes
}

/** Algorithm 20, from each row's list of indices, taken as it is. */
export function packHints({ omega, k }, rows) {
  const bytes = new Uint8Array(omega + k)
  bytes.set(rows.flat())
  for (const row of range(k)) bytes[omega + row] = rows.slice(0, row + 1).flat().length
  return bytes
}
