// The feeds are stand-ins at the real proxies' addresses, on Anvil with the real chain's id.
import { getAddress, parseEther } from 'viem'
import { expect, it } from 'vitest'
import { mainTokens } from '../../core/chain/main-tokens.ts'
import { feedsOf } from '../../core/chain/price-feeds.ts'
import { placeCoinPrice, placeFeed } from '../../tools/testing/feeds.ts'
import stored from '../../tools/testing/fixtures/v2/lookups.json' with { type: 'json' }
import { emptyWallet, fundedWallet, PASSWORD, saveBackup } from '../../tools/testing/wallet.ts'
import { decode } from '../vault/format.ts'
import { PRICES } from './prices.ts'
import { GUARDED_SETTINGS, lookupsOf } from './settings.ts'

const HOUR = 3600

function tokenOn(chainId: number, symbol: string) {
  const { address } = mainTokens(chainId).find((token) => token.symbol === symbol)!
  return { key: address.toLowerCase(), ...feedsOf(chainId)!.tokens.find((token) => token.address === address)! }
}

async function pricesAfterAMinute(user, chainId: number) {
  user.skip(60_000)
  await user.ask('wallet.touch')
  await user.ask('prices.refresh', { chainId })
  return (await user.wallet.prices.get()).chains[chainId].prices
}

it('lists feeds with sound checksums, and none for a test network', () => {
  for (const chainId of [1, 10, 8453, 42161]) {
    const { coin, tokens, sequencer } = feedsOf(chainId)!
    const all = [coin, ...tokens.map(({ route }) => route), sequencer ?? []].flat()
    expect(all.map((address) => getAddress(address))).toEqual(all)
    expect(sequencer === undefined).toBe(chainId === 1)
  }
  expect([feedsOf(11155111), feedsOf(31337)]).toEqual([null, null])
})

it('prices by address within Home’s requests, drops unsound answers, and asks no feed once it is off', async () => {
  const { user, node, client } = await fundedWallet({ chainId: 1 })
  const [usdc, usdt, dai, link, uni, wbtc, weth] = ['USDC', 'USDT', 'DAI', 'LINK', 'UNI', 'WBTC', 'WETH'].map(
    (symbol) => tokenOn(1, symbol),
  )
  await placeCoinPrice(client, 1, '2500.5')
  await placeFeed(client, usdc.route[0], '0.9998', { age: 23 * HOUR })
  await placeFeed(client, usdt.route[0], '1', { age: 26 * HOUR })
  await placeFeed(client, dai.route[0], '0')
  await placeFeed(client, link.route[0], '-15')
  await placeFeed(client, uni.route[0], '7', { age: -3 * HOUR })
  await placeFeed(client, wbtc.route[0], '0.999', { decimals: 18, age: 5 * HOUR })
  await placeFeed(client, wbtc.route[1], '100000')
  await client.mine({ blocks: 1 })

  user.skip(60_000)
  user.restart()
  node.requests.length = 0
  await user.overview()
  await user.ask('prices.refresh', { chainId: 1 })
  expect(node.requests.length).toBeLessThanOrEqual(4)
  const { prices } = (await user.wallet.prices.get()).chains[1]
  expect(Object.keys(prices).sort()).toEqual(['coin', usdc.key, wbtc.key, weth.key].sort())
  expect(prices.coin).toMatchObject({ usd: parseEther('2500.5'), decimals: 18 })
  expect(prices[usdc.key]).toMatchObject({ usd: parseEther('0.9998'), decimals: 6 })
  expect(prices[wbtc.key]).toMatchObject({ usd: parseEther('99900'), decimals: 8 })
  expect((Date.now() - prices[wbtc.key].updatedAt) / 1000 / HOUR).toBeCloseTo(5, 1)

  await placeFeed(client, weth.route[0], '1', { age: 4 * HOUR })
  expect((await pricesAfterAMinute(user, 1)).coin).toBeUndefined()

  await user.ask('lookups.set', { prices: false, ensNode: true })
  node.requests.length = 0
  user.skip(60_000)
  await user.overview()
  await user.ask('prices.refresh', { chainId: 1 })
  expect(JSON.stringify(node.requests)).not.toMatch(new RegExp(weth.route[0].slice(2), 'i'))
  expect(await user.wallet.prices.get()).toEqual({ chains: {} })

  const restored = emptyWallet()
  await restored.ask('backup.restore', { file: await saveBackup(user), password: PASSWORD })
  expect(await restored.ask('lookups.get')).toEqual({ prices: false, names: true, ensNode: false })
})

it('gives a rollup no prices while its sequencer is down, just back, or silent', async () => {
  const { user, client } = await fundedWallet({ chainId: 8453, deploy: false })
  const { sequencer } = feedsOf(8453)!
  await placeCoinPrice(client, 8453, '2500')
  expect((await pricesAfterAMinute(user, 8453)).coin.usd).toBe(parseEther('2500'))
  await placeFeed(client, sequencer, '1', { decimals: 0, age: 5 * HOUR })
  expect(await pricesAfterAMinute(user, 8453)).toEqual({})
  await placeFeed(client, sequencer, '0', { decimals: 0, age: 600 })
  expect(await pricesAfterAMinute(user, 8453)).toEqual({})
  await client.setCode({ address: sequencer, bytecode: '0x' })
  expect(await pricesAfterAMinute(user, 8453)).toEqual({})
})

it('opens the stored switches and prices', () => {
  expect(lookupsOf(decode(GUARDED_SETTINGS.format, stored.settings)!)).toEqual({
    prices: false,
    names: true,
    ensNode: true,
  })
  expect(decode(PRICES, stored.prices)!.chains[1].prices.coin.usd).toBe(parseEther('2500'))
})
