import { describe, expect, it } from 'vitest'
import { simulatedQkdKey } from './keys.ts'
import { binomialPValue, disagreesBelow, figure3Plan, simulateAttacks } from './monte-carlo.ts'
import { paperQdsParameters } from './parameters.ts'
import { playQds, playQdsAttack } from './play.ts'
import { guessProbability, qdsSecurity, repudiationProbability, repudiationRisk } from './security.ts'

const bits = (change) => qdsSecurity({ ...paperQdsParameters, ...change }).bits

describe('the formulas', () => {
  it('give 10% at e = 3 and 3.846% at e = 4, for n = 16', () => {
    expect(repudiationProbability(16, 3)).toBeCloseTo(0.1, 12)
    expect(repudiationProbability(16, 4)).toBeCloseTo(0.03846, 5)
    expect(repudiationRisk(paperQdsParameters)).toBeCloseTo(0.03846, 5)
  })

  it('equal equation 2 when Bob tolerates nothing and Charlie rejects from e on', () => {
    for (const n of [2, 16, 64]) {
      for (let e = 1, product = 1; e <= n; e++) {
        product *= (n - 2 * (e - 1)) / (2 * (n - (e - 1)))
        expect(repudiationProbability(n, e)).toBeCloseTo(product, 14)
      }
    }
  })

  it('leave equation 2 under any other thresholds', () => {
    expect(repudiationProbability(16, 4, { charlieTolerates: 4 })).toBe(0)
    // One threshold for both: Alice fails only if Bob holds all four spoiled blocks.
    expect(repudiationProbability(16, 4, { bobTolerates: 3, charlieTolerates: 3 })).toBeCloseTo(25 / 26, 12)
  })

  it('halve the key for a guess', () => expect([2, 16, 256].map(guessProbability)).toEqual([0.5, 2 ** -8, 2 ** -128]))

  it("give the paper's security levels", () => {
    expect([16, 32, 64].map((blocks) => bits({ blocks }))).toEqual([256, 256, 128])
    expect([256, 512, 2048].map((keyBytes) => bits({ keyBytes }))).toEqual([128, 256, 256])
  })

  it('credit expansion with no more than the key holds, and count every weak part', () => {
    expect(bits({ keyBytes: 32, expandedKeyBytes: 1024 })).toBe(256)
    expect(bits({ keyBytes: 8, expandedKeyBytes: 1024 })).toBe(64)
    expect([bits({ blockDigestBytes: 4 }), bits({ messageHash: 'SHAKE128' }), bits({ charlieTolerates: 8 })]).toEqual([
      32, 128, 0,
    ])
  })
})

describe('Monte Carlo runs of the protocol', () => {
  const quick = {
    ...figure3Plan,
    keyBits: [2, 6, 12],
    forgeryTrials: 3000,
    blocks: [16],
    mostErrors: 4,
    repudiationTrials: 2000,
  }

  it.each([0, 1])('agree with the formulas when Bob tolerates %i', async (bobTolerates) => {
    const rows = await simulateAttacks({ ...quick, bobTolerates })
    expect(rows).toHaveLength(7)
    for (const { formula, trials, successes, pValue } of rows) {
      expect(Math.abs(successes - formula * trials)).toBeLessThanOrEqual(
        3.5 * Math.sqrt(trials * formula * (1 - formula)),
      )
      expect(pValue).toBeGreaterThan(disagreesBelow)
    }
  })

  it('repeat with their seed', async () => {
    const plan = { ...quick, forgeryTrials: 200, repudiationTrials: 50 }
    expect(await simulateAttacks(plan)).toEqual(await simulateAttacks(plan))
  })

  it('would expose a wrong formula', () => {
    expect(binomialPValue(1, 10, 0.5)).toBeCloseTo(22 / 1024, 12)
    expect(binomialPValue(200, 2000, 1 / 26)).toBeLessThan(disagreesBelow)
    expect(binomialPValue(1, 2000, 0)).toBe(0)
  })

  it('name an impossible plan', async () => {
    await expect(simulateAttacks({ ...quick, keyBits: [3] })).rejects.toThrow('must be even')
    await expect(simulateAttacks({ ...quick, mostErrors: 17 })).rejects.toThrow('With n = 16, the most spoiled blocks')
  })
})

describe('the attacks', () => {
  const [message, forged] = ['Pay Bob 10', 'Pay Bob 1000'].map((text) => new TextEncoder().encode(text))

  async function attack(attack, change = {}) {
    const parameters = { ...paperQdsParameters, ...change }
    const links = { bob: [simulatedQkdKey(parameters.keyBytes)], charlie: [simulatedQkdKey(parameters.keyBytes)] }
    return playQdsAttack({ transcript: await playQds({ parameters, message, links, usedKeys: [] }), message, attack })
  }

  it('tampering spoils every block', async () => {
    expect(await attack({ kind: 'tampering', forged })).toMatchObject({ succeeded: false, charlie: { mismatches: 24 } })
    await expect(attack({ kind: 'tampering', forged: message })).rejects.toThrow('the one that Alice signed')
  })

  it('a forgery fails in the blocks that Bob lacks, unless Charlie tolerates them all', async () => {
    const guess = { kind: 'forgery', strategy: 'guess', forged }
    expect(await attack(guess)).toMatchObject({ succeeded: false, charlie: { mismatches: 8 } })
    expect(await attack(guess, { charlieTolerates: 8 })).toMatchObject({ succeeded: true })
  })

  it('a search breaks blocks of one byte, and not of sixteen', async () => {
    const search = { kind: 'forgery', strategy: 'search', forged }
    expect(await attack(search, { keyBytes: 16 })).toMatchObject({
      succeeded: true,
      found: 8,
      charlie: { mismatches: 0 },
    })
    expect(await attack(search, { keyBytes: 256 })).toMatchObject({ succeeded: false, found: 0 })
  })

  it('Charlie sees every block that Alice spoils, and Bob those that he holds', async () => {
    const outcome = await attack({ kind: 'repudiation', errors: 16 })
    expect(outcome).toMatchObject({ succeeded: false, bob: { mismatches: 8 }, charlie: { mismatches: 16 } })
    expect(await attack({ kind: 'repudiation', errors: 16 }, { bobTolerates: 8 })).toMatchObject({ succeeded: true })
  })
})
