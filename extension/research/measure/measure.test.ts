import { describe, expect, it } from 'vitest'
import { estimateSeconds } from './estimate.ts'
import { measureSchemes } from './measure.ts'
import { detectTimer } from './timer.ts'

/** Schemes with known costs on a simulated clock. Every call is logged. */
function rig(specs, tickMs = 0.001) {
  let time = 0
  const log = []
  const contenders = Object.entries(specs).map(([id, spec]) => ({
    ...{ id, algorithm: id.split('@')[0], family: 'Test', implementation: 'simulated', level: 1 },
    ...spec.row,
  }))
  async function load({ id }) {
    const { cost = { keygen: 1, sign: 2, verify: 0.5 }, asynchronous, ...overrides } = specs[id]
    overrides.onLoad?.()
    let keys = 0
    const tag = (message, key) => `${key}:${message.slice(0, 4)}`
    const signed = []
    const call = (operation, result, entry) => {
      log.push({ id, operation, ...entry })
      if (asynchronous) return Promise.resolve().then(() => ((time += cost[operation]), result))
      time += cost[operation]
      return result
    }
    return {
      keygen: () => call('keygen', ++keys),
      sign(message, key) {
        const index = signed.push(tag(message, key)) - 1
        if (index === overrides.spoil) signed[index] = 'spoilt'
        return call('sign', Uint8Array.of(index, index >> 8, 0, 1), { key, index, length: message.length })
      },
      verify(message, signature, key) {
        const index = signature[0] + 256 * signature[1]
        return call('verify', overrides.acceptAll ?? signed[index] === tag(message, key), { key, index })
      },
      publicKeyBytes: () => 7,
    }
  }
  const timer = { tickMs, now: () => Math.floor(time / tickMs + 1e-6) * tickMs }
  const options = { contenders, load, timer }
  const plan = (changes) => ({ schemes: Object.keys(specs), warmups: 3, runs: 50, messageBytes: 32, ...changes })
  return {
    log,
    elapsed: () => time,
    calls: (id, operation) => log.filter((call) => call.id === id && call.operation === operation),
    measure: (changes?, report?) => measureSchemes(plan(changes), report, options),
    estimate: (changes?) => estimateSeconds(plan(changes), undefined, options),
  }
}

describe('measureSchemes', () => {
  it.each([false, true])('times the runs and not the warm-ups (asynchronous: %s)', async (asynchronous) => {
    const { measure, calls } = rig({ A: { asynchronous } })
    const [row] = await measure()
    expect(row).toMatchObject({ id: 'A', status: 'ok', signatureBytes: 4, publicKeyBytes: 7, calldata: { bytes: 4 } })
    for (const [operation, ms] of Object.entries({ keygen: 1, sign: 2, verify: 0.5 })) {
      expect(row[operation]).toMatchObject({ count: 50, samples: 50 })
      expect(row[operation].mean).toBeCloseTo(ms, 6)
    }
    expect(calls('A', 'sign')).toHaveLength(53)
  })

  it('signs with a new key each call', async () => {
    const { measure, calls } = rig({ A: {} })
    await measure()
    expect(new Set(calls('A', 'sign').map(({ key }) => key)).size).toBe(53)
  })

  it('times calls far shorter than the clock’s tick to within 5%', async () => {
    const cost = { keygen: 0.13, sign: 0.31, verify: 0.047 }
    const [row] = await rig({ A: { cost } }, 1).measure()
    for (const operation of Object.keys(cost)) {
      expect(row[operation].count).toBeGreaterThanOrEqual(50)
      expect(Math.abs(row[operation].median / cost[operation] - 1)).toBeLessThan(0.05)
    }
  })

  it('verifies every signature and keeps changing key, even where batches differ in size', async () => {
    const { measure, calls } = rig({ A: { cost: { keygen: 30, sign: 0.5, verify: 5 } } }, 1)
    await measure({ runs: 10 })
    const verified = new Set(calls('A', 'verify').map(({ index }) => index))
    expect(calls('A', 'sign').filter(({ index }) => !verified.has(index))).toEqual([])
    const keys = calls('A', 'sign').map(({ key }) => key)
    expect(keys.length).toBeGreaterThan(300)
    expect(keys.filter((key, i) => key === keys[i - 1])).toEqual([])
  })

  it('fails a broken scheme’s row alone, whatever is wrong with it', async () => {
    const onLoad = () => expect.unreachable('no module')
    const rows = await rig({
      'A@absent': { onLoad },
      'A@spoilt': { spoil: 40 },
      A: {},
      B: { acceptAll: true },
      C: {},
    }).measure()
    expect(rows.map(({ status, error }) => error ?? status)).toEqual([
      expect.stringContaining('no module'),
      'A signature that it made did not verify.',
      'ok',
      'It accepted a signature for another message.',
      'ok',
    ])
    expect(rows[2].sign.count).toBe(50)
  })

  it('lets the engines of one algorithm take turns, and reports rows as they finish', async () => {
    const { measure, log } = rig({ A: {}, B: {}, 'A@peer': {} })
    const [reported, shares] = [[], []]
    await measure(undefined, {
      row: ({ id }) => reported.push([id, log.some(({ id }) => id === 'B')]),
      progress: ({ done, total }) => shares.push(done / total),
    })
    expect(Object.fromEntries(reported)).toEqual({ A: false, 'A@peer': false, B: true })
    expect(log.filter(({ id }, i) => id === 'A@peer' && log[i - 1]?.id === 'A').length).toBeGreaterThanOrEqual(5)
    expect(shares).toEqual(shares.toSorted((a, b) => a - b))
    expect([shares[0], shares.at(-1)]).toEqual([0, 1])
  })

  it('stops at the time limit, but not before one run', async () => {
    const fast = rig({ A: {} })
    await fast.measure({ warmups: 10_000, runs: 10_000, maxSecondsPerScheme: 2 })
    expect(fast.elapsed() / 2000).toBeCloseTo(1, 0.8)
    const [slow] = await rig({ A: { cost: { keygen: 9000, sign: 1, verify: 1 } } }).measure({ maxSecondsPerScheme: 1 })
    expect(slow.sign.count).toBe(1)
  })

  it('makes a one-key row’s key once, outside the time limit', async () => {
    const { measure } = rig({ A: { row: { oneKey: true }, cost: { keygen: 100_000, sign: 1, verify: 1 } } })
    const [row] = await measure({ maxSecondsPerScheme: 1 })
    expect([row.keygen.count, row.sign.count]).toEqual([1, 50])
  })

  it('signs a SHAKE256 digest when asked, shortened for a row that caps it', async () => {
    const { measure, calls } = rig({ A: {}, B: { row: { maxDigestBytes: 256 } } })
    const rows = await measure({ messageBytes: 100_000, digestBytes: 512, runs: 2 })
    expect(rows.map(({ id, status }) => [status, calls(id, 'sign')[0].length])).toEqual([
      ['ok', 512],
      ['ok', 256],
    ])
  })

  it.each([
    [{ runs: 0 }, 'The number of runs must be a whole number from 1 to 1,000,000, not 0.'],
    [{ warmups: 1.5 }, 'number of warm-ups'],
    [{ messageBytes: 2 ** 30 }, 'message size'],
    [{ maxSecondsPerScheme: NaN }, 'time limit'],
    [{ schemes: [] }, 'at least one scheme'],
    [{ schemes: ['Z'] }, 'no scheme named “Z”'],
  ])('refuses %o before it runs anything', async (changes, message) => {
    const { measure, log } = rig({ A: {} })
    await expect(measure(changes)).rejects.toThrow(message)
    expect(log).toEqual([])
  })
})

it('estimates a long run from a brief trial, without trying a key that takes minutes', async () => {
  const { estimate, elapsed, calls } = rig({ A: {}, Slow: { row: { keygenSeconds: 160 } }, Broken: { spoil: 0 } })
  const seconds = await estimate({ warmups: 1000, runs: 10_000 })
  expect(seconds.A).toBeCloseTo(11 * 3.5, 3)
  expect(seconds.Slow).toBeGreaterThan(160)
  expect(seconds.Broken).toBe(0)
  expect(elapsed()).toBeLessThan(500)
  expect(calls('Slow', 'keygen')).toEqual([])
})

it('finds the tick of a coarse clock, and gives up on one that stands still', () => {
  let readings = 0
  expect(detectTimer(() => Math.floor(readings++ / 1000) * 0.1).tickMs).toBeCloseTo(0.1, 9)
  expect(() => detectTimer(() => 5)).toThrow('clock stands still')
})
