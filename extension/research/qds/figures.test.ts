import { describe, expect, it } from 'vitest'
import { CONTENDERS } from '../schemes/catalogue.ts'
import { compareWithQds, defaultQdsTiming, figure4Setups, figure5Plan, figure5Schemes, measureQds } from './index.ts'

describe('Figure 4', () => {
  it("sweeps message, blocks and key, with the paper's sizes and levels", async () => {
    const setups = figure4Setups({ messageBytes: [1], blocks: [16, 32, 64], keyBytes: [256, 2048] })
    const rows = await measureQds({ ...defaultQdsTiming, setups, runs: 3 })
    expect(
      rows.map(({ sweep, value, messageBytes, signatureBytes, securityBits }) => [
        sweep,
        value,
        messageBytes,
        signatureBytes,
        securityBits,
      ]),
    ).toEqual([
      ['messageBytes', 1, 1, 2048, 128],
      ['blocks', 16, 10_000, 2048, 256],
      ['blocks', 32, 10_000, 4096, 256],
      ['blocks', 64, 10_000, 8192, 128],
      ['keyBytes', 256, 10_000, 2048, 128],
      ['keyBytes', 2048, 10_000, 2048, 256],
    ])
    for (const { sign, verify } of rows) expect(Math.min(sign.count, verify.count)).toBeGreaterThan(0)
  })

  it('refuses a sweep with an impossible point before it measures any', async () => {
    const setups = figure4Setups({ messageBytes: [1], blocks: [48], keyBytes: [] })
    const rows = []
    await expect(
      measureQds({ ...defaultQdsTiming, setups }, { progress() {}, row: (row) => rows.push(row) }),
    ).rejects.toThrow('48 equal blocks')
    expect(rows).toEqual([])
  })
})

describe('Figure 5', () => {
  const ids = figure5Schemes.map(({ id }) => id)

  it("has the paper's 6 classical and 12 post-quantum schemes and SLH-DSA, all in the benchmark's list", () => {
    const contenders = ids.map((id) => CONTENDERS.find((contender) => contender.id === id))
    const count = (test) => contenders.filter(test).length
    expect(count(({ level }) => level === null)).toBe(6)
    expect(
      ['Dilithium', 'Falcon', 'SPHINCS+', 'SLH-DSA'].map((name) => count(({ family }) => family === name)),
    ).toEqual([2, 2, 8, 8])
  })

  it('leaves RSA out unless asked', () =>
    expect(ids.filter((id) => !figure5Plan.schemes.includes(id))).toEqual(['RSA-15360']))

  it("counts the link's time as Q-DS's key generation", async () => {
    // At 1 bit/s the link's time dwarfs whatever the machine adds.
    const rows = await compareWithQds({
      ...figure5Plan,
      schemes: ['Ed25519', 'Dilithium5'],
      runs: 2,
      linkBitsPerSecond: 1,
    })
    expect(rows.map(({ id, strength, signatureBytes }) => [id, strength, signatureBytes])).toEqual([
      ['Q-DS-128', 128, 2048],
      ['Q-DS-256', 256, 2048],
      ['Ed25519', 128, 64],
      ['Dilithium5', 256, 4595],
    ])
    expect(rows.slice(0, 2).map(({ keygenMs }) => Math.floor(keygenMs / 1_024_000))).toEqual([2, 4])
  })

  it('names a scheme that it does not have', async () => {
    await expect(compareWithQds({ ...figure5Plan, schemes: ['Rainbow'] })).rejects.toThrow('Rainbow')
  })
})
