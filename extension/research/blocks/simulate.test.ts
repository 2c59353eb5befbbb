import fc from 'fast-check'
import { describe, expect, it } from 'vitest'
import { seededRandom } from '../base/random.ts'
import { summarize } from '../base/statistics.ts'
import { drawVerifyMs, mineBlocks, verifyBlocks } from './chain.ts'
import { calibratedNetworks, schemesFromPaper, schemesFromRun, simulateBlocks, table5Plan, TABLE_5 } from './index.ts'

const { Bitcoin, Ethereum } = calibratedNetworks
const near = (value, expected, share) => expect(Math.abs(value / expected - 1)).toBeLessThan(share)
const desktop = (...names) =>
  schemesFromPaper().filter(({ device, scheme }) => device === 'Desktop' && names.includes(scheme))
const simulate = (change) => simulateBlocks({ ...table5Plan(), schemes: desktop('P-256'), repetitions: 100, ...change })

describe('Table 5', () => {
  const rows = simulateBlocks(table5Plan())
  const published = ({ network, scheme, device }) => TABLE_5[network][scheme][device]

  it('has all 96 means within 3%, with any seed', () => {
    expect(rows).toHaveLength(96)
    for (const row of [...rows, ...simulateBlocks({ ...table5Plan(), seed: 2 })])
      near(row.blockMs.mean, published(row).mean, 0.03)
  })

  it("has deviations of the paper's size", () => {
    for (const row of rows) near(row.blockMs.sd, published(row).sd, 0.35)
  })

  it.each([
    [0.861, 1489.98, 113.61],
    [0.519, 898.06, 67.04],
  ])('turns %f ms into about %f and %f ms a block', (verifyMs, bitcoin, ethereum) => {
    const [first, second] = rows.filter(({ verify }) => verify.mean === verifyMs)
    expect([published(first).mean, published(second).mean]).toEqual([bitcoin, ethereum])
    near(first.blockMs.mean, bitcoin, 0.03)
    near(second.blockMs.mean, ethereum, 0.03)
  })

  it('is calibrated to 1,730 and 130.5 transactions a block', () => {
    for (const row of rows) near(row.transactionsPerBlock.mean, row.network === 'Bitcoin' ? 1730 : 130.5, 0.003)
  })
})

describe('drawn times', () => {
  it('are never negative, however wide the spread', () => {
    const time = fc.double({ min: 0, max: 1e4, noNaN: true })
    const property = fc.property(time, time, fc.nat(5000), fc.nat(), (mean, sd, count, seed) => {
      const drawn = drawVerifyMs({ mean, sd }, count, seededRandom(seed))
      expect(drawn).toBeGreaterThanOrEqual(0)
      expect(drawn).toBeLessThan(Infinity)
    })
    fc.assert(property, { seed: 1, numRuns: 2000 })
  })

  it.each([1, 50])('keep mean and deviation where a normal would go below zero (%i a block)', (count) => {
    const random = seededRandom(1)
    const { mean, sd } = summarize(
      Array.from({ length: 100_000 }, () => drawVerifyMs({ mean: 1, sd: 2 }, count, random)),
    )
    near(mean, count, 0.02)
    near(sd, 2 * Math.sqrt(count), 0.03)
  })
})

describe('the simulation', () => {
  it('repeats with its seed, whatever other schemes run beside it', () => {
    const alone = simulate({})
    const together = simulate({ schemes: desktop('MAYO-2', 'P-256').reverse() })
    expect(together.filter(({ scheme }) => scheme === 'P-256')).toEqual(alone)
    expect(simulate({ seed: 2 })[0].blockMs).not.toEqual(alone[0].blockMs)
  })

  it('fills a block to its limit and no further', () => {
    const even = { ...Bitcoin, leastWeight: 300, meanWeight: 300 }
    expect(mineBlocks(even, 0, seededRandom(1))[0].transactions).toBe(3333)
    expect(mineBlocks(even, 200, seededRandom(1))[0].transactions).toBe(2000)
  })

  it('carries only what arrives when blocks have room', () => {
    const [row] = simulate({ networks: [{ ...Ethereum, arrivalsPerSecond: 1 }], repetitions: 1000 })
    near(row.transactionsPerBlock.mean, 12.42, 0.05)
    expect(row).toMatchObject({ limitedBy: 'arrivals', transactionsPerSecond: 1 })
  })

  it('makes a block wait for the one before it', () => {
    const blocks = [0, 1].map((foundAtSeconds) => ({ foundAtSeconds, transactions: 3 }))
    expect(verifyBlocks(blocks, { mean: 1000, sd: 0 }, seededRandom(1))).toEqual({
      verifyMs: 3000,
      delayMs: (3000 + 5000) / 2,
    })
  })

  it('is held back by a verifier that cannot keep up', () => {
    const schemes = [{ ...desktop('P-256')[0], verify: { mean: 500, sd: 1 } }]
    expect(simulate({ schemes })).toMatchObject(Array(2).fill({ limitedBy: 'verification', transactionsPerSecond: 2 }))
  })

  it('reports progress and each row', () => {
    const [shares, seen] = [[], []]
    const report = { progress: ({ done, total }) => shares.push(done / total), row: (row) => seen.push(row) }
    expect(simulateBlocks({ ...table5Plan(), space: 'signature', repetitions: 2 }, report)).toEqual(seen)
    expect(shares).toEqual(shares.toSorted((a, b) => a - b))
    expect(shares.at(-1)).toBeGreaterThan(0.9)
  })
})

describe('with signatures in the blocks', () => {
  it.each([
    ['signature', 2420],
    ['signature-and-key', 2420 + 1312],
  ])('ML-DSA-44 takes the room of its %s', (space, bytes) => {
    const [bitcoin, ethereum] = simulate({ space, schemes: desktop('ML-DSA-44') })
    near(bitcoin.transactionsPerBlock.mean, 1e6 / (Bitcoin.meanWeight - 105 + bytes), 0.01)
    near(ethereum.transactionsPerBlock.mean, 8e6 / (Ethereum.meanWeight + 16 * (bytes - 65)), 0.02)
    near(bitcoin.transactionsPerSecond, bitcoin.transactionsPerBlock.mean / 600, 1e-9)
    expect(bitcoin.limitedBy).toBe('block space')
  })

  it('a signature larger than a block leaves the blocks empty', () => {
    const [row] = simulate({
      space: 'signature',
      networks: [{ ...Bitcoin, blockLimit: 2000 }],
      schemes: desktop('ML-DSA-44'),
    })
    expect(row).toMatchObject({ transactionsPerSecond: 0, blockMs: { mean: 0 } })
  })
})

it('takes times from the measured rows of a run', () => {
  const measured = {
    id: 'A',
    status: 'ok',
    verify: { mean: 2, sd: 1, median: 9 },
    calldata: { bytes: 70 },
    publicKeyBytes: 33,
  }
  expect(schemesFromRun([measured, { id: 'B', status: 'failed' }], 'Phone')).toEqual([
    { device: 'Phone', scheme: 'A', verify: { mean: 2, sd: 1 }, signatureBytes: 70, publicKeyBytes: 33 },
  ])
})

it.each([
  [{ repetitions: 1 }, 'Repetitions must be a whole number from 2'],
  [{ schemes: [] }, 'no scheme'],
  [{ space: 'all' }, 'Block space must be'],
  [{ schemes: [{ ...desktop('P-256')[0], verify: { mean: -1, sd: 0 } }] }, 'P-256: the mean verification time'],
  [{ networks: [{ ...Bitcoin, meanWeight: 100 }] }, 'Bitcoin: the mean transaction in bytes must be a number from 192'],
  [{ networks: [{ ...Ethereum, blockSeconds: NaN }] }, 'Ethereum: the block interval'],
  [{ networks: [{ ...Bitcoin, replacedBytes: 500 }] }, 'smallest transaction must be larger'],
  [{ networks: [{ ...Bitcoin, blockLimit: 1e12, arrivalsPerSecond: 1e6 }] }, '5 billion transactions'],
])('names the cause of an impossible plan (%#)', (change, cause) => expect(() => simulate(change)).toThrow(cause))
