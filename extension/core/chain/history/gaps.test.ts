import { expect, it } from 'vitest'
import { seededRandom } from '../../../research/base/random.ts'
import { findGaps } from './gaps.ts'

it('finds each rise that the node has not pruned, and lumps the older ones together', async () => {
  const random = seededRandom(3)
  const block = () => BigInt(Math.floor(random() * 1000))
  for (let run = 0; run < 200; run++) {
    const rises = [...new Set(Array.from({ length: 6 }, block))].sort((a, b) => Number(a - b))
    const kept = run % 2 ? block() : 0n
    const excess = (at) => [BigInt(rises.filter((rise) => rise <= at).length)]
    const at = async (number) => (number < kept ? null : excess(number))
    const gaps = await findGaps(at, { block: -1n, excess: [0n] }, { block: 1000n, excess: excess(1000n) })
    const found = gaps.filter(({ after }) => after >= 0n)
    expect(gaps.reduce((sum, { amounts }) => sum + amounts[0], 0n)).toBe(BigInt(rises.length))
    expect(found).toEqual(
      rises.filter((rise) => rise > kept).map((upTo) => ({ after: upTo - 1n, upTo, amounts: [1n] })),
    )
  }
})
