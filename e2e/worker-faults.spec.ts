import { keccak256, parseEther } from 'viem'
import { DEFAULT_CHOICE } from '../extension/core/protocol/choice.ts'
import { gate } from '../extension/tools/testing/proxy.ts'
import { expect, test } from './support/test.ts'
import { fundedWallet, PASSWORD, payment, PHRASE, selectedAccount } from './support/wallet.ts'

const PAYEE = '0x5aAeb6053F3E94C9b9A09f33669435E7Ef1BeAed'
const stored = async (extension) =>
  JSON.stringify(await (await extension.blank()).evaluate(() => chrome.storage.local.get(null)))
const isSigned = ({ method, params }) => method === 'eth_estimateGas' && params[0].data?.length > 20_000

const MOMENTS = {
  'before signing': { at: ({ method }) => method === 'eth_call', arrives: false },
  'after signing': { at: isSigned, arrives: false },
  'while the broadcast is on its way': { at: ({ method }) => method === 'eth_sendRawTransaction', arrives: false },
  "while the broadcast's answer is held": { at: ({ method }) => method === 'eth_sendRawTransaction', arrives: true },
}

test('L1 pays once, whenever the worker dies', async ({ extension, anvil, node }) => {
  const wallet = await fundedWallet(extension, anvil)
  for (const [i, [moment, { at, arrives }]] of Object.entries(MOMENTS).entries()) {
    await test.step(moment, async () => {
      const { id: previewId } = await wallet.preview(payment(PAYEE, 1000n))
      const held = gate()
      node.requests.length = 0
      node.hook = async (request, forward) => {
        if (!at(request)) return
        node.hook = undefined
        if (arrives) await forward()
        await held.wait()
        return 'cut'
      }
      const twice = await Promise.all([1, 2].map(() => extension.ask('outbox.confirm', { previewId })))
      await held.reached
      for (const { params } of node.calls('eth_sendRawTransaction'))
        expect(await stored(extension)).toContain(params[0])
      await extension.killWorker()
      held.open()

      const { hashes } = await wallet.until(twice[0].entryIds[0], 'done')
      const sent = new Set(node.calls('eth_sendRawTransaction').map(({ params }) => keccak256(params[0])))
      expect([...sent]).toEqual(hashes)
      expect(hashes).toHaveLength(1)
      expect(await wallet.rows()).toHaveLength(i + 1)
      expect(await anvil.client.getBalance({ address: PAYEE })).toBe(1000n * BigInt(i + 1))
    })
  }
})

test('L1 goes on by itself, with no page open to wake it', async ({ extension, anvil, node }) => {
  const wallet = await fundedWallet(extension, anvil)
  const held = gate()
  node.hook = async ({ method }) => {
    if (method !== 'eth_sendRawTransaction') return
    node.hook = undefined
    await held.wait()
    return 'cut'
  }
  await wallet.confirm(payment(PAYEE, 1000n))
  await held.reached
  await extension.killWorker()
  held.open()
  // Only the alarm, which rings every 30 seconds, can start the worker now.
  await expect.poll(() => anvil.client.getBalance({ address: PAYEE }), { timeout: 90_000 }).toBe(1000n)
})

test('L3 stays unlocked when the worker dies, locks at the deadline and with the browser, and keeps tracking', async ({
  extension,
  anvil,
}) => {
  const wallet = await fundedWallet(extension, anvil)
  const status = async () => (await extension.ask('wallet.state')).status
  await extension.ask('wallet.setAutoLock', { minutes: 2 })
  await extension.killWorker()
  expect(await status()).toBe('unlocked')

  const page = await extension.blank()
  const session = () => page.evaluate(async () => (await chrome.storage.session.get('vault.session'))['vault.session'])
  const before = await session()
  await wallet.overview()
  expect(await session()).toEqual(before)
  expect((await page.evaluate(() => chrome.alarms.get('lock'))).scheduledTime).toBe(before.deadline)
  // The same as moving the clock two minutes on.
  await page.evaluate((it) => chrome.storage.session.set({ 'vault.session': it }), {
    ...before,
    deadline: before.deadline - 120_000,
  })
  expect(await status()).toBe('locked')
  expect(await session()).toBeUndefined()

  await extension.ask('wallet.unlock', { password: PASSWORD })
  await anvil.client.setAutomine(false)
  const id = await wallet.confirm(payment(PAYEE, 1n))
  await expect.poll(async () => (await wallet.rows())[0].status).toBe('Sent, and waiting to be mined.')
  await extension.restart()
  expect(await status()).toBe('locked')
  await anvil.client.mine({ blocks: 1 })
  await wallet.until(id, 'done')
})

test("L5 sends nothing while the browser's storage is full, and the vault still opens", async ({
  extension,
  anvil,
  node,
}) => {
  const wallet = await fundedWallet(extension, anvil)
  const page = await extension.blank()
  await page.evaluate(async () => {
    const free = chrome.storage.local.QUOTA_BYTES - (await chrome.storage.local.getBytesInUse(null))
    await chrome.storage.local.set({ filler: 'x'.repeat(free - 100) })
  })
  await expect(extension.ask('accounts.create', { name: 'Second', choice: DEFAULT_CHOICE })).rejects.toThrow(/full/)
  await expect(wallet.confirm(payment(PAYEE, 1n))).rejects.toThrow(/full/)
  expect(node.calls('eth_sendRawTransaction')).toEqual([])
  await extension.ask('wallet.lock')
  await extension.ask('wallet.unlock', { password: PASSWORD })
  expect((await extension.ask('wallet.state')).accounts).toHaveLength(1)

  await page.evaluate(() => chrome.storage.local.remove('filler'))
  await wallet.perform(payment(PAYEE, 1n))
})

test('a lost laptop: a new profile and the phrase bring back a rotated Enforced account, which sends', async ({
  launch,
  anvil,
}) => {
  const lost = await launch()
  const before = await fundedWallet(lost, anvil)
  const choice = { ...DEFAULT_CHOICE, algorithm: 'ML-DSA-87' }
  await before.perform({ kind: 'rotate', choice, moveGas: true })

  const fresh = await launch()
  await fresh.ask('wallet.create', { password: 'another password', phrase: PHRASE, choice: DEFAULT_CHOICE })
  await fresh.ask('networks.select', { chainId: 31337 })
  expect(await fresh.ask('accounts.discover')).toEqual({ found: 1 })
  const after = await selectedAccount(fresh)
  expect(after.address).toBe(before.address)
  expect(await after.overview()).toMatchObject({ choice, balance: parseEther('10') })
  const { hash } = await after.perform(payment(PAYEE, 5n))
  const { rows } = await fresh.ask('history.sync', { accountId: after.accountId })
  expect(rows).toMatchObject([{ hash, verdict: 'valid' }, { kind: 'keyChange', verdict: 'valid' }, { kind: 'created' }])
})
