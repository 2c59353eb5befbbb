import { afterAll, beforeAll, describe, expect, it } from 'vitest'
import { PARAMETER_SETS } from '../../../contracts/verifiers/layout.ts'
import { deployContracts } from '../../core/chain/deploy.ts'
import { choiceId, KEY_CHOICES } from '../../core/protocol/choice.ts'
import committed from '../../core/protocol/transfer-gas.json'
import { startAnvil } from '../testing/anvil.ts'
import { gasByStage, measureTransfers, measureVerify } from './measure.ts'

const VERIFY_CEILINGS = { 'ML-DSA-44': 840_000, 'ML-DSA-65': 1_185_000, 'ML-DSA-87': 1_940_000 }

let anvil
beforeAll(async () => {
  anvil = await startAnvil()
  await deployContracts(anvil.client)
})
afterAll(() => anvil.stop())

describe.each(PARAMETER_SETS)('$name', (set) => {
  it('verifies within its ceiling, the whole transaction counted', async () => {
    for (const seed of [0, 1, 2]) {
      expect((await measureVerify(anvil, set, seed)).transaction).toBeLessThanOrEqual(VERIFY_CEILINGS[set.name])
    }
  })

  it('adds at most 150,000 for a whole hybrid transfer between existing accounts', async () => {
    const { later } = await measureTransfers(anvil, { protection: 'enforced', mode: 'hybrid', algorithm: set.name })
    const added = later - (await measureVerify(anvil, set, 0)).transaction
    expect(added).toBeGreaterThan(0)
    expect(added).toBeLessThanOrEqual(150_000)
  })
})

it('accounts for every unit of a receipt by stage', async () => {
  const [set] = PARAMETER_SETS
  const run = await measureVerify(anvil, set, 0)
  const stages = await gasByStage(anvil, set, run)
  expect([...stages.values()].reduce((sum, gas) => sum + gas, run.base)).toBe(run.transaction)
  expect(stages.has('')).toBe(false)
})

describe('transfer-gas.json (refresh it with "npm run gas -- --write")', () => {
  it('lists every configuration', () => {
    expect(Object.keys(committed)).toEqual(KEY_CHOICES.map(choiceId))
  })

  it.each(KEY_CHOICES)('is current for $protection $mode $algorithm', async (choice) => {
    const measured = await measureTransfers(anvil, choice)
    // Random keys and signatures differ in their zero bytes, hints and rejected samples. Each allowance is about
    // seven standard deviations of the difference between two runs.
    const allowance = choice.protection === 'enforced' ? 12_000 : 3_000
    for (const which of ['first', 'later']) {
      expect(Math.abs(measured[which] - committed[choiceId(choice)][which])).toBeLessThan(allowance)
    }
  })
})
