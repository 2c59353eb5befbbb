import { invert, mod } from '@noble/curves/abstract/modular.js'
import { ParameterError, requireInteger } from '../base/parameters.ts'

// A curve small enough to plot and to check by hand. It protects nothing.

/** y² = x³ + ax + b over the integers modulo the prime p. */
export type ToyCurve = { p: number; a: number; b: number }
/** `null` is the point at infinity. */
export type CurvePoint = { x: number; y: number } | null

/** The example of Khrypko's paper: secp256k1's equation, modulo 67. */
export const paperCurve: ToyCurve = { p: 67, a: 0, b: 7 }
export const paperBasePoint = { x: 2, y: 22 }

/** Above this the points no longer show apart in a plot. */
export const largestModulus = 997

export const reduce = (value: number, p: number): number => Number(mod(BigInt(value), BigInt(p)))

export const formatPoint = (point: CurvePoint): string => (point ? `(${point.x}, ${point.y})` : '∞')

export function checkCurve({ p, a, b }: ToyCurve): void {
  requireInteger('The modulus p', p, 5, largestModulus)
  for (let divisor = 2; divisor * divisor <= p; divisor++) {
    if (p % divisor === 0)
      throw new ParameterError(`The modulus p must be prime, but ${p} = ${divisor} · ${p / divisor}.`)
  }
  requireInteger('The coefficient a', a, -largestModulus, largestModulus)
  requireInteger('The coefficient b', b, -largestModulus, largestModulus)
  if (reduce(4 * a ** 3 + 27 * b ** 2, p) === 0) {
    throw new ParameterError(`This curve is singular: 4a³ + 27b² is 0 modulo ${p}. Change a or b.`)
  }
}

/** x³ + ax + b, and the y whose square it is: none, one (zero), or an even and an odd one. */
export function solveForY({ p, a, b }: ToyCurve, x: number): { square: number; roots: number[] } {
  const square = reduce(x ** 3 + a * x + b, p)
  const roots = []
  for (let y = 0; y < p; y++) if ((y * y) % p === square) roots.push(y)
  return { square, roots }
}

export function checkPoint(curve: ToyCurve, point: CurvePoint): void {
  checkCurve(curve)
  if (!point) return
  requireInteger('The coordinate x', point.x, 0, curve.p - 1)
  requireInteger('The coordinate y', point.y, 0, curve.p - 1)
  const { square, roots } = solveForY(curve, point.x)
  if (roots.includes(point.y)) return
  throw new ParameterError(
    `${formatPoint(point)} is not on the curve: y² is ${point.y ** 2 % curve.p}, but x³ + ax + b is ${square}.`,
  )
}

/** Every point but the one at infinity, by x and then y. */
export function curvePoints(curve: ToyCurve): NonNullable<CurvePoint>[] {
  checkCurve(curve)
  return Array.from({ length: curve.p }, (_, x) => solveForY(curve, x).roots.map((y) => ({ x, y }))).flat()
}

export type PointAddition = {
  left: CurvePoint
  right: CurvePoint
  sum: CurvePoint
  /** The chord or tangent. Absent when it is vertical, or when a point is at infinity. */
  line?: { tangent: boolean; numerator: number; denominator: number; inverse: number; slope: number }
}

/** The paper's equations 2 and 3, with their intermediate values. Equal points are doubled. */
export function addPoints(curve: ToyCurve, left: CurvePoint, right: CurvePoint): PointAddition {
  checkPoint(curve, left)
  checkPoint(curve, right)
  const { p, a } = curve
  if (!left || !right) return { left, right, sum: left ?? right }
  if (left.x === right.x && (left.y + right.y) % p === 0) return { left, right, sum: null }

  const tangent = left.x === right.x
  const numerator = reduce(tangent ? 3 * left.x ** 2 + a : right.y - left.y, p)
  const denominator = reduce(tangent ? 2 * left.y : right.x - left.x, p)
  const inverse = Number(invert(BigInt(denominator), BigInt(p)))
  const slope = (numerator * inverse) % p
  const x = reduce(slope ** 2 - left.x - right.x, p)
  const y = reduce(slope * (left.x - x) - left.y, p)
  return { left, right, sum: { x, y }, line: { tangent, numerator, denominator, inverse, slope } }
}

/** The least n for which n·point is at infinity. */
export function pointOrder(curve: ToyCurve, point: CurvePoint): number {
  let order = 1
  for (let multiple = point; multiple; order++) multiple = addPoints(curve, multiple, point).sum
  return order
}

export type KeyStep = PointAddition & { operation: 'double' | 'add'; multiple: number }

/** privateKey·base by double-and-add, from the highest bit down. Each step's sum is `multiple`·base. */
export function toyPublicKey(
  curve: ToyCurve,
  base: NonNullable<CurvePoint>,
  privateKey: number,
): { publicKey: CurvePoint; steps: KeyStep[] } {
  requireInteger('The private key', privateKey, 1, pointOrder(curve, base) - 1)
  const steps: KeyStep[] = []
  let point: CurvePoint = base
  let multiple = 1
  for (const bit of privateKey.toString(2).slice(1)) {
    steps.push({ ...addPoints(curve, point, point), operation: 'double', multiple: (multiple *= 2) })
    if (bit === '1')
      steps.push({ ...addPoints(curve, steps.at(-1)!.sum, base), operation: 'add', multiple: ++multiple })
    point = steps.at(-1)!.sum
  }
  return { publicKey: point, steps }
}

/** As in SEC 1: prefix 2 for an even y, 3 for an odd one. */
export type CompressedPoint = { prefix: 2 | 3; x: number }

export function compressPoint(curve: ToyCurve, point: NonNullable<CurvePoint>): CompressedPoint {
  checkPoint(curve, point)
  return { prefix: point.y % 2 ? 3 : 2, x: point.x }
}

export function decompressPoint(curve: ToyCurve, { prefix, x }: CompressedPoint): NonNullable<CurvePoint> {
  checkCurve(curve)
  requireInteger('The prefix', prefix, 2, 3)
  requireInteger('The coordinate x', x, 0, curve.p - 1)
  const y = solveForY(curve, x).roots.find((root) => root % 2 === prefix % 2)
  if (y === undefined)
    throw new ParameterError(`The curve has no point with x = ${x} and an ${prefix % 2 ? 'odd' : 'even'} y.`)
  return { x, y }
}
