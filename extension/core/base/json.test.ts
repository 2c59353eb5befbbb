import fc from 'fast-check'
import { expect, it } from 'vitest'
import { fromJson, toJson } from './json.ts'

it('brings back bigints, bytes, and text that imitates them', () => {
  const text = fc.oneof(fc.string(), fc.constantFrom('$', '$n1', '$x00', '$$n1'))
  const values = fc.array(fc.oneof(text, fc.bigInt(), fc.uint8Array(), fc.constant(null), fc.record({ $n: text })))
  fc.assert(
    fc.property(values, (value) => void expect(fromJson(toJson(value))).toEqual(value)),
    { seed: 7, numRuns: 300 },
  )
})
