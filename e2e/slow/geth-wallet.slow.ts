// `npm run test:geth`: the built extension on Amsterdam's rules, through a node that behaves as a public one does.
import { getAddress, numberToHex, parseEther, type Address } from 'viem'
import { missingContracts } from '../../extension/core/chain/shared-contracts.ts'
import { publicNode } from '../../extension/tools/testing/public-node.ts'
import { CHAINS, fund } from '../support/chains.ts'
import { openPopup, PAYEE } from '../support/popup.ts'
import { test as base, expect } from '../support/test.ts'

const LOGS_KEPT = 64
const LIST = ['0.1', '0.2', '0.3'].map((amount, i) => ({
  to: getAddress(numberToHex(0xabc000 + i, { size: 20 })),
  amount,
}))

const test = base.extend({
  /** A chain without Twofold's contracts, so old that the node refuses its first logs. */
  async geth({ node }, use) {
    const geth = await CHAINS['Amsterdam geth']()
    while ((await geth.client.getBlockNumber()) < LOGS_KEPT + 16) await fund(geth, geth.client.account.address, '0')
    node.target = geth.url
    node.hook = publicNode(geth.url, { seed: Number(process.env.TWOFOLD_SEED ?? 1), logsKept: LOGS_KEPT })
    await use(geth)
    await geth.stop()
  },
})

test('a new user sets a network up, deposits, pays, rotates, and checks it all', async ({ extension, geth }, info) => {
  test.setTimeout(10 * 60_000)
  const { client } = geth
  const balanceOf = (address: Address) => client.getBalance({ address })
  const popup = await openPopup(extension)
  const { page } = popup
  let steps = 0
  async function step<T>(title: string, act: () => Promise<T>): Promise<T> {
    const result = await test.step(title, act)
    await page.screenshot({ path: info.outputPath(`${++steps} ${title}.png`) })
    return result
  }
  async function addresses() {
    await popup.open('account')
    const read = async (label) => (await popup.fact(label).locator('code').first().innerText()).replace(/\s/g, '')
    return { account: (await read('Account')) as Address, feeAddress: (await read('Fee address')) as Address }
  }

  await step('create a wallet', async () => {
    await popup.press('Create a wallet')
    await popup.createWallet()
    await popup.press('Local', 'Get test ETH')
    await expect(popup.button('Confirm')).toBeVisible()
    await popup.press('Back')
    await expect(popup.button('Set up this network')).toBeVisible()
  })
  const { account, feeAddress } = await addresses()
  expect(await balanceOf(feeAddress)).toBe(parseEther('100'))

  await step('set the network up', async () => {
    await popup.open()
    await popup.press('Set up this network')
    await popup.confirm()
    expect(await missingContracts(client)).toEqual(['Factory', 'ML-DSA-44', 'ML-DSA-87'])
  })

  const deposit = await step('deposit', async () => {
    await popup.press('Close', 'More', 'Fee address', 'Deposit')
    await popup.fill({ Amount: '8' })
    await popup.press('Review')
    return popup.confirm()
  })
  expect(await balanceOf(account)).toBe(parseEther('8'))

  const single = await step('pay one payee', async () => {
    await popup.press('Close', 'Send$')
    await popup.fill({ To: PAYEE, Amount: '5', 'Message (optional)': 'rent' })
    await popup.press('Review')
    return popup.confirm()
  })

  const list = await step('pay a list', async () => {
    await popup.press('Close', 'More', 'Pay many')
    await popup.fill({ Payees: LIST.map(({ to, amount }) => `${to}, ${amount}`).join('\n') })
    await popup.press('Review')
    return popup.confirm()
  })

  await step('rotate', async () => {
    await popup.press('Close', 'More', 'Rotate keys', 'Review')
    await popup.confirm()
  })
  const rotation = (await popup.fact('Transaction hash').first().locator('code').innerText()).trim()
  const rotated = await addresses()
  expect([rotated.account, rotated.feeAddress === feeAddress]).toEqual([account, false])

  const last = await step('pay with the new keys', () => popup.send(PAYEE, '1'))
  expect(await balanceOf(PAYEE)).toBe(parseEther('6'))
  for (const { to, amount } of LIST) expect(await balanceOf(to)).toBe(parseEther(amount))
  const repaid = parseEther('1.4') - (await balanceOf(account))
  expect(repaid).toBeGreaterThan(0n)
  expect(repaid).toBeLessThan(parseEther('0.05'))

  await step('see the balance', async () => {
    await popup.press('Close')
    await expect(popup.balance).toContainText(/\b1\.(3[5-9]\d*|4) ETH/)
  })

  const rows = page.locator('button[aria-expanded]')
  await step('see the history', async () => {
    await popup.press('History')
    await expect(rows).toHaveText([
      /^\s*Sent.*−1 ETH\s*Verified/s,
      /^\s*Keys changed.*Verified/s,
      /^\s*Sent.*−0\.6 ETH\s*Verified/s,
      /^\s*Sent.*−5 ETH\s*Verified/s,
      /^\s*Account created[^+−]*$/s,
      /^\s*Received.*\+8 ETH/s,
    ])
    await expect(page.getByRole('progressbar')).toHaveCount(0)
    await expect(page.getByRole('list', { name: 'Under way or not paid' })).toHaveCount(0)
  })
  const csv = (await popup.download('Export CSV')).toString()
  for (const hash of [deposit, single, list, rotation, last]) expect(csv).toContain(hash)

  for (const [name, hash] of Object.entries({ single, list, rotation, last })) {
    await step(`verify ${name}`, async () => {
      await popup.open('verify')
      await popup.fill({ 'Transaction hash': hash })
      await popup.press('Verify$')
      await popup.seesValid()
      await expect(page.locator('main'), "Amsterdam's log of ETH is no token").not.toContainText(/0xf{4}/i)
    })
  }
  expect(extension.errors).toEqual([])
})
