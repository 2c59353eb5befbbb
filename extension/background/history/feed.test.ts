import { parseEther } from 'viem'
import { expect, it } from 'vitest'
import { deployOddToken } from '../../tools/testing/odd-token.ts'
import { fundedWallet, mined, PAYEE, send } from '../../tools/testing/wallet.ts'
import { createFeedPace } from './feed-pace.ts'
import { withoutSpam } from './feed.ts'

const SHOP = '0x5aAeb6053F3E94C9b9A09f33669435E7Ef1BeAed'
const twinOf = (address) => `${address.slice(0, 6)}${'2'.repeat(32)}${address.slice(-4)}`

it('keeps real payments, and leaves out what strangers plant', () => {
  const [usdc, fake] = ['0xReal', '0xFake'].map((address) => ({ address, symbol: 'USDC', decimals: 6 }))
  const row = (id, party, amount, token = null, direction = 'in', nonce = null) => ({
    id,
    nonce,
    movements: [{ direction, party, amount, token }],
  })
  const oldestFirst = [
    row('dust ahead of the real sender', twinOf(SHOP), 1n, usdc),
    row('kept: a stranger pays', SHOP, 5_000_000n, usdc),
    row('imitates that sender', twinOf(SHOP), 5_000_000n, usdc),
    row('imitates a payee', twinOf(PAYEE), parseEther('0.01')),
    row('unknown token', SHOP, 5_000_000n, fake),
    row('nothing', PAYEE, 0n),
    row('nothing out', twinOf(PAYEE), 0n, usdc, 'out'),
    row('kept: a contact sends one wei', PAYEE, 1n),
    row('kept: a spender takes tokens', twinOf(PAYEE), 1n, usdc, 'out'),
    row('kept: the account signed it', SHOP, 0n, fake, 'out', 0n),
  ]
  const kept = withoutSpam(oldestFirst.toReversed(), { tokens: [usdc.address], addresses: [PAYEE] })
  expect(kept.toReversed()).toEqual(oldestFirst.filter(({ id }) => id.startsWith('kept')))
})

it('reads three times for a change that the rows do not explain, and never for interest', () => {
  const pace = createFeedPace(() => 0)
  const holding = (balance) => ({ created: true, nonce: 1n, balance: 0n, tokens: [{ token: {}, balance }] })
  const takes = (...balances) => balances.map((balance) => pace.take('it', holding(10n ** 9n + balance)))
  expect(takes(0n, 1n, 2n, 3n, 4n)).toEqual([true, true, true, false, false])
  expect(takes(10n ** 6n)).toEqual([true])
  pace.settle('it', holding(10n ** 9n + 10n ** 6n))
  expect(takes(10n ** 6n, 10n ** 6n - 1n)).toEqual([false, true])
})

it('asks the node only when the balances change, and outlasts a node that fails', async () => {
  const { user, node, client, address, accountId } = await fundedWallet()
  async function refresh() {
    await user.overview()
    return user.ask('feed.follow', { accountId })
  }
  const amounts = ({ rows }) => rows.map(({ kind, movements }) => `${kind} ${movements[0].amount}`)
  expect(await refresh()).toMatchObject({ problem: null })
  await user.perform(send(5n))
  await deployOddToken(client, address)
  expect(amounts(await refresh())[0]).toBe('sent 5')

  await client.mine({ blocks: 5 })
  node.requests.length = 0
  await refresh()
  expect(node.requests.length).toBeLessThanOrEqual(4)

  await mined(client, { to: address, value: parseEther('2') })
  node.hook = ({ method }) => (method === 'eth_getLogs' ? 'cut' : undefined)
  for (let i = 0; i < 4; i++) expect((await refresh()).problem).not.toBeNull()
  node.hook = undefined
  user.skip(61_000)
  const feed = await refresh()
  expect(amounts(feed).slice(0, 2)).toEqual([`received ${parseEther('2')}`, 'sent 5'])
  expect(feed.problem).toBeNull()
})
