import { expect, it } from 'vitest'
import { curvePoints, paperBasePoint as G, paperCurve, pointOrder } from '../../curve/curve.ts'
import { additionSteps, compressionSteps, keySteps } from './lessons.ts'

it("spells out the paper's doubling, with 2·22 where it prints 2·2", () => {
  expect(additionSteps(paperCurve, G, G).flatMap(({ formula }) => formula ?? [])).toEqual([
    'c = (3·2² + 0) / (2·22) ≡ 12 / 44 (mod 67)',
    'c ≡ 12·32 ≡ 49 (mod 67)',
    'x = 49² − 2 − 2 ≡ 52 (mod 67)',
    'y = 49·(2 − 52) − 22 ≡ 7 (mod 67)',
  ])
})

it('draws a line that holds every point but the result', () => {
  for (const Q of curvePoints(paperCurve)) {
    const { line, marks } = additionSteps(paperCurve, G, Q).at(-1)
    if (!line) expect(Q).toEqual({ x: 2, y: 45 })
    for (const { point } of marks.filter(({ role }) => line && role !== 'result')) {
      expect(Math.abs(line.slope * (point.x - line.through.x) + line.through.y - point.y) % 67).toBe(0)
    }
  }
})

it('has words for every case on a curve with points of order two', () => {
  const curve = { p: 13, a: -1, b: 0 }
  for (const P of curvePoints(curve)) {
    const keys = Array.from({ length: pointOrder(curve, P) - 1 }, (_, index) => keySteps(curve, P, index + 1))
    const steps = [additionSteps(curve, P, P), compressionSteps(curve, P), ...keys].flat()
    expect(steps.map(({ text, formula = '' }) => text + formula).join()).not.toMatch(/undefined|NaN|null/)
  }
})
