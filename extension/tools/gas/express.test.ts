import { expect, it, onTestFinished } from 'vitest'
import { deployContracts } from '../../core/chain/deploy.ts'
import { choiceId, DEFAULT_CHOICE } from '../../core/protocol/choice.ts'
import committed from '../../core/protocol/v2-gas.json'
import { VERSION_2 } from '../../core/protocol/v2.ts'
import { startAnvil } from '../testing/anvil.ts'
import { NO_GETH, onGeth, startGeth } from '../testing/geth.ts'
import { expressByPart, measureVersion2 } from './express.ts'
import { measureTransfers } from './measure.ts'

async function ready(starting, algorithms?) {
  const chain = await starting
  onTestFinished(() => chain.stop())
  await deployContracts(chain.client, { algorithms })
  return chain
}

async function holdsCeilings(chain, ceiling: number) {
  const measured = await measureVersion2(chain, DEFAULT_CHOICE, 3)
  expect(measured.express.at(-1).gas).toBeLessThanOrEqual(ceiling)
  expect(measured.full).toBeLessThanOrEqual(1.05 * (await measureTransfers(chain, DEFAULT_CHOICE)).later)
  return measured
}

it('pays Express within 170,000 gas under Osaka, and Full within 5% of version 1', async () => {
  const anvil = await ready(startAnvil(), ['ML-DSA-65'])
  const { express } = await holdsCeilings(anvil, 170_000)
  const parts = await expressByPart(anvil, express[0])
  expect([...parts.values()].reduce((sum, gas) => sum + gas)).toBe(express[0].gas)
  expect(parts.get('ECDSA')).toBe(3100)
})

it.skipIf(NO_GETH)(
  onGeth('pays Express within 180,000 gas under Amsterdam, and Full within 5% of version 1'),
  async () => {
    await holdsCeilings(await ready(startGeth({ fork: 'amsterdam' }), ['ML-DSA-65']), 180_000)
  },
)

it('has current figures in v2-gas.json (refresh it with "npm run gas -- --write")', async () => {
  const anvil = await ready(startAnvil())
  expect(Object.keys(committed)).toEqual(VERSION_2.choices.map(choiceId))
  for (const choice of VERSION_2.choices) {
    const { first, later, express } = await measureVersion2(anvil, choice, 1)
    for (const [occasion, gas] of Object.entries({ first, later, express: express[0].gas })) {
      expect(Math.abs(gas - committed[choiceId(choice)][occasion])).toBeLessThan(12_000)
    }
  }
})
