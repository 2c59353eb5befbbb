import { expect, it } from 'vitest'
import { roundUp } from './format.ts'

it.each([
  [0n, 0n],
  [999n, 999n],
  [1230n, 1230n],
  [1231n, 1240n],
  [9991n, 10_000n],
  [1_698_200_416_145_688n, 1_700_000_000_000_000n],
])('rounds a fee of %s wei up to %s', (value, shown) => expect(roundUp(value)).toBe(shown))
