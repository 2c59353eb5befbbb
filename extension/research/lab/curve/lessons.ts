import type { CurvePoint, PointAddition, ToyCurve } from '../../curve/curve.ts'
import {
  addPoints,
  compressPoint,
  decompressPoint,
  formatPoint,
  pointOrder,
  solveForY,
  toyPublicKey,
} from '../../curve/curve.ts'

// Each operation as steps to read, with what the plot shows at each.

export type Point = NonNullable<CurvePoint>
export type Mark = { point: Point; label: string; role: 'given' | 'helper' | 'result' }

export type Step = {
  text: string
  formula?: string
  marks: Mark[]
  /** y = slope·(x − through.x) + through.y, modulo p. */
  line?: { slope: number; through: Point }
  /** The x of a vertical line. */
  vertical?: number
}

const mark = (point: CurvePoint, label: string, role: Mark['role'] = 'given'): Mark[] =>
  point ? [{ point, label, role }] : []
const mirror = ({ p }: ToyCurve, { x, y }: Point): Point => ({ x, y: (p - y) % p })
const lineOf = ({ line, left }: PointAddition) => line && { slope: line.slope, through: left! }

export function additionSteps(curve: ToyCurve, P: Point, Q: Point): Step[] {
  const { p, a } = curve
  const addition = addPoints(curve, P, Q)
  const { line: slopes, sum } = addition
  const doubling = P.x === Q.x && P.y === Q.y
  const name = doubling ? '2P' : 'P + Q'
  const given = doubling ? mark(P, 'P') : [...mark(P, 'P'), ...mark(Q, 'Q')]
  const start = {
    text: doubling ? `Double P = ${formatPoint(P)}.` : `Add P = ${formatPoint(P)} and Q = ${formatPoint(Q)}.`,
    marks: given,
  }
  if (!slopes || !sum) {
    const text = 'The line is vertical and meets the curve nowhere else, so the sum is the point at infinity.'
    return [start, { text, formula: `${name} = ∞`, marks: given, vertical: P.x }]
  }

  const { numerator, denominator, inverse, slope } = slopes
  const fraction = doubling
    ? `(3·${P.x}² + ${a < 0 ? `(${a})` : a}) / (2·${P.y})`
    : `(${Q.y} − ${P.y}) / (${Q.x} − ${P.x})`
  const line = lineOf(addition)
  const third = [...given, ...mark(mirror(curve, sum), doubling ? '−2P' : '−(P + Q)', 'helper')]
  return [
    start,
    {
      text: `Take the slope of ${doubling ? 'the tangent at P' : 'the line through both'}.`,
      formula: `c = ${fraction} ≡ ${numerator} / ${denominator} (mod ${p})`,
      marks: given,
    },
    {
      text: `To divide, multiply by the inverse: ${denominator}·${inverse} ≡ 1. Modulo ${p} the line wraps around, into the small squares.`,
      formula: `c ≡ ${numerator}·${inverse} ≡ ${slope} (mod ${p})`,
      marks: given,
      line,
    },
    {
      text: 'The line meets the curve once more.',
      formula: `x = ${slope}² − ${P.x} − ${Q.x} ≡ ${sum.x} (mod ${p})`,
      marks: third,
      line,
    },
    {
      text: `Its mirror image is the result: ${name} = ${formatPoint(sum)}.`,
      formula: `y = ${slope}·(${P.x} − ${sum.x}) − ${P.y} ≡ ${sum.y} (mod ${p})`,
      marks: [...third, ...mark(sum, name, 'result')],
      line,
      vertical: sum.x,
    },
  ]
}

export function keySteps(curve: ToyCurve, G: Point, privateKey: number): Step[] {
  const { publicKey, steps } = toyPublicKey(curve, G, privateKey)
  const times = (multiple: number) => (multiple === 1 ? 'G' : `${multiple}G`)
  const order = pointOrder(curve, G)
  return [
    {
      text: `G = ${formatPoint(G)} has order ${order}, so a private key is from 1 to ${order - 1}. Start at G. For each further bit of the key, double; if the bit is 1, add G too.`,
      formula: `${privateKey} = ${privateKey.toString(2)} in binary`,
      marks: mark(G, 'G'),
    },
    ...steps.map((step) => {
      const before = step.operation === 'double' ? step.multiple / 2 : step.multiple - 1
      return {
        text: `${step.operation === 'double' ? `Double ${times(before)}` : `Add G to ${times(before)}`}, by slope ${step.line?.slope}.`,
        formula: `${times(step.multiple)} = ${formatPoint(step.sum)}`,
        marks: [
          ...mark(G, 'G'),
          ...(before > 1 ? mark(step.left, times(before), 'helper') : []),
          ...mark(step.sum, times(step.multiple), 'result'),
        ],
        line: lineOf(step),
        vertical: step.sum?.x,
      }
    }),
    {
      text: `The public key is ${formatPoint(publicKey)}. The way back, from the point to ${privateKey}, is the discrete logarithm: easy here, and out of reach on secp256k1.`,
      marks: [...(privateKey > 1 ? mark(G, 'G') : []), ...mark(publicKey, times(privateKey), 'result')],
    },
  ]
}

export function compressionSteps(curve: ToyCurve, P: Point): Step[] {
  const compressed = compressPoint(curve, P)
  const { square, roots } = solveForY(curve, P.x)
  const parity = compressed.prefix === 2 ? 'even' : 'odd'
  const recovered = decompressPoint(curve, compressed)
  return [
    { text: `Compress P = ${formatPoint(P)}.`, marks: mark(P, 'P') },
    {
      text: `Keep x. Of y, keep only that it is ${parity}: prefix 02 for even, 03 for odd.`,
      formula: `P → 0${compressed.prefix}, ${compressed.x}`,
      marks: [],
      vertical: P.x,
    },
    {
      text: `To recover the point, solve the curve’s equation at x = ${P.x}.`,
      formula: `y² ≡ ${square} (mod ${curve.p}), so y = ${roots.join(' or ')}`,
      marks: roots.flatMap((y) => mark({ x: P.x, y }, y % 2 ? 'odd' : 'even', 'helper')),
      vertical: P.x,
    },
    {
      text: `The prefix picks the ${parity} one: ${formatPoint(recovered)}.`,
      marks: mark(recovered, 'P', 'result'),
      vertical: P.x,
    },
  ]
}
