// How many JSON-RPC calls the wallet makes. Public nodes allow about ten a second.
import { getAddress, numberToHex } from 'viem'
import { expect, it, onTestFinished, vi } from 'vitest'
import { deployOddToken } from '../../tools/testing/odd-token.ts'
import { fundedWallet, PAYEE, send } from '../../tools/testing/wallet.ts'

it('refreshes Home in at most 4 calls and 10 kB of answers, with 100 tokens, also in a new worker', async () => {
  const { user, node, client, address, accountId } = await fundedWallet()
  const real = await deployOddToken(client, address, { decimals: 0 })
  const others = Array.from({ length: 99 }, (_, i) => getAddress(numberToHex(0xabc000 + i, { size: 20 })))
  const tokens = [...others, real.address].map((address) => ({ address, symbol: 'T', name: '', decimals: 0 }))
  await user.wallet.settings.update((settings) => ({ ...settings, tokens: { 31337: tokens } }))
  await user.perform(send())

  user.restart()
  node.requests.length = 0
  expect((await user.overview()).tokens.at(-1).balance).toBe(1000n)
  expect(node.requests.length).toBeLessThanOrEqual(4)

  await client.mine({ blocks: 5 })
  node.requests.length = 0
  let bytes = 0
  node.hook = async (_, forward) => void (bytes += JSON.stringify(await forward()).length / 2)
  await user.overview()
  for (let poll = 0; poll < 2; poll++) {
    user.skip(4000)
    await user.wallet.tracker.glance(31337)
    expect(await user.ask('outbox.list', { accountId })).toMatchObject([{ state: 'done' }])
  }
  expect(node.requests.length).toBeLessThanOrEqual(4)
  expect(bytes).toBeLessThan(10_000)
})

it.each(['ETH', 'a token'])('pays %s in at most 25 calls, with a block that comes after 12 seconds', async (asset) => {
  const { user, node, client, address, accountId } = await fundedWallet({ chainId: 1 })
  const token = asset === 'ETH' ? null : (await deployOddToken(client, address)).address
  if (token) await user.ask('tokens.add', { address: token })
  await user.perform(send())
  await client.mine({ blocks: 5 })
  await client.setAutomine(false)

  // The tracker's pauses move the wallet's clock in place of passing.
  let waited = 0
  const realTimeout = setTimeout
  const timers = vi.spyOn(globalThis, 'setTimeout').mockImplementation((run, ms) => {
    if (!/poll\(chainId\)/.test(`${run}`)) return realTimeout(run, ms)
    return realTimeout(async () => {
      user.skip(ms)
      if ((waited += ms) >= 12_000) await client.mine({ blocks: 1 })
      run()
    })
  })
  onTestFinished(() => timers.mockRestore())

  node.requests.length = 0
  await user.confirm(send(1n, PAYEE, { token }))
  await expect
    .poll(async () => (await user.ask('outbox.list', { accountId }))[0].state, { timeout: 30_000 })
    .toBe('done')
  expect(waited).toBeGreaterThanOrEqual(12_000)
  expect(node.requests.length, node.requests.map(({ method }) => method).join()).toBeLessThanOrEqual(25)
})
