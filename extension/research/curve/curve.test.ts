import { weierstrass } from '@noble/curves/abstract/weierstrass.js'
import fc from 'fast-check'
import { describe, expect, it } from 'vitest'
import {
  addPoints,
  checkCurve,
  compressPoint,
  curvePoints,
  decompressPoint,
  paperBasePoint as G,
  paperCurve as curve,
  pointOrder,
  toyPublicKey,
} from './curve.ts'

describe("the paper's curve", () => {
  it('has 79 points, and G = (2, 22) has order 79', () => {
    expect(curvePoints(curve)).toHaveLength(78)
    expect(pointOrder(curve, G)).toBe(79)
  })

  it('doubles G to (52, 7) by slope 12/44 = 12·32 = 49', () => {
    const { sum, line } = addPoints(curve, G, G)
    expect(sum).toEqual({ x: 52, y: 7 })
    expect(line).toEqual({ tangent: true, numerator: 12, denominator: 44, inverse: 32, slope: 49 })
    expect(toyPublicKey(curve, G, 2).publicKey).toEqual({ x: 52, y: 7 })
  })

  it("gives noble's point at every step of every key", () => {
    const { BASE } = weierstrass({ p: 67n, n: 79n, h: 1n, a: 0n, b: 7n, Gx: 2n, Gy: 22n })
    const times = (k) => {
      const { x, y } = BASE.multiplyUnsafe(BigInt(k)).toAffine()
      return { x: Number(x), y: Number(y) }
    }
    for (let key = 1; key < 79; key++) {
      const { publicKey, steps } = toyPublicKey(curve, G, key)
      expect(publicKey).toEqual(times(key))
      for (const step of steps) expect(step.sum).toEqual(times(step.multiple))
    }
  })

  it('adds a point and its mirror image to infinity, which changes nothing', () => {
    expect(addPoints(curve, G, { x: 2, y: 45 }).sum).toBeNull()
    expect(addPoints(curve, G, null).sum).toEqual(G)
    expect(addPoints(curve, null, G).sum).toEqual(G)
  })

  it('recovers every point from its compressed form', () => {
    expect(compressPoint(curve, { x: 52, y: 7 })).toEqual({ prefix: 3, x: 52 })
    for (const point of curvePoints(curve)) expect(decompressPoint(curve, compressPoint(curve, point))).toEqual(point)
  })
})

describe('other curves', () => {
  it('form a commutative group whose size each order divides', () => {
    const small = fc.integer({ min: -20, max: 20 })
    const picks = fc.tuple(fc.nat(), fc.nat(), fc.nat())
    const property = fc.property(fc.constantFrom(5, 13, 17, 97), small, small, picks, (p, a, b, indices) => {
      fc.pre((4 * a ** 3 + 27 * b ** 2) % p !== 0)
      const points = [null, ...curvePoints({ p, a, b })]
      const [P, Q, R] = indices.map((index) => points[index % points.length])
      const add = (left, right) => addPoints({ p, a, b }, left, right).sum
      expect(add(P, Q)).toEqual(add(Q, P))
      expect(add(add(P, Q), R)).toEqual(add(P, add(Q, R)))
      expect(points.length % pointOrder({ p, a, b }, P)).toBe(0)
    })
    fc.assert(property, { seed: 1, numRuns: 300 })
  })

  it.each([
    [() => checkCurve({ p: 91, a: 0, b: 7 }), 'must be prime, but 91 = 7 · 13'],
    [() => checkCurve({ p: 1009, a: 0, b: 7 }), 'from 5 to 997, not 1,009'],
    [() => checkCurve({ p: 7, a: 0, b: 7 }), 'singular'],
    [() => addPoints(curve, G, { x: 2, y: 2 }), '(2, 2) is not on the curve: y² is 4, but x³ + ax + b is 15'],
    [() => toyPublicKey(curve, G, 79), 'private key must be a whole number from 1 to 78'],
    [() => decompressPoint(curve, { prefix: 2, x: 0 }), 'no point with x = 0'],
  ])('refuses what is impossible (%#)', (run, cause) => expect(run).toThrow(cause))
})
