// One intention pays once, and a remedy mends what it names.
import { maxUint256, parseEther } from 'viem'
import { expect, it } from 'vitest'
import { CLASSICAL_CHOICE } from '../../core/protocol/choice.ts'
import { deploySupport } from '../../tools/testing/accounts.ts'
import { deployOddToken } from '../../tools/testing/odd-token.ts'
import { fundedWallet, PASSWORD, PAYEE, send } from '../../tools/testing/wallet.ts'

const stage = (options = {}) => fundedWallet({ choice: CLASSICAL_CHOICE, ...options })
const OTHER_PHRASE = 'letter advice cage absurd amount doctor acoustic avoid letter advice cage above'
const repeats = async (user, intent) =>
  (await user.preview(intent)).warnings.filter(({ code }) => code === 'repeat').map(({ text }) => text)

it('says that a payment will send itself once the node is back, and never to try again', async () => {
  const { user, node } = await stage()
  const { id: previewId } = await user.preview(send())
  node.hook = () => 'cut'
  await user.ask('outbox.confirm', { previewId })
  const [{ status }] = await user.rows()
  expect(status).toMatch(/cannot be reached.*by itself.*do not pay it again/)
  expect(status).not.toMatch(/try again/i)
})

it('warns of a payment that equals an open or a recent one, also in a list, and also from the history alone', async () => {
  const { user, client, accountId, feeAddress } = await stage()
  const amount = parseEther('0.37')
  await client.setAutomine(false)
  const id = await user.confirm(send(amount))
  await user.until(id, 'pending')
  expect(await repeats(user, send(amount))).toEqual([expect.stringContaining('already under way')])
  await client.mine({ blocks: 1 })
  await user.until(id, 'done')
  expect(await repeats(user, send(amount))).toEqual([expect.stringContaining('was paid a moment ago')])
  expect(await repeats(user, send(amount + 1n))).toEqual([])
  const payees = [feeAddress, PAYEE].map((to) => ({ to, amount }))
  expect(await repeats(user, { kind: 'payMany', token: null, payees })).toEqual([
    expect.stringContaining(`to ${PAYEE} was`),
  ])

  await user.ask('history.sync', { accountId })
  await user.ask('outbox.discard', { entryId: id })
  expect(await repeats(user, send(amount))).toHaveLength(1)
  user.skip(25 * 60 * 60_000)
  await user.ask('wallet.unlock', { password: PASSWORD })
  expect(await repeats(user, send(amount))).toEqual([])
})

it('exports a cancellation as a file of its own, which another wallet shows as one', async () => {
  const { user, chain, accountId } = await stage()
  const { user: friend } = await stage({ chain, phrase: OTHER_PHRASE })
  const entryId = await user.confirm(send(), 'export')
  await user.until(entryId, 'executable')
  await user.confirm({ kind: 'cancel', entryId }, 'export')
  expect((await user.rows())[0].status).toMatch(/cancellation is signed.*can still be executed/)
  const { cancellation: file } = await user.ask('outbox.signed', { entryId })
  const { summary } = await friend.perform({ kind: 'submit', file })
  expect(summary).toMatchObject({ title: 'Submit a signed cancellation', payments: [] })
  await user.until(entryId, 'cancelled')
  expect((await user.ask('history.sync', { accountId })).rows[0].kind).toBe('cancellation')
  expect((await user.overview()).balance).toBe(parseEther('10'))
})

it('shows the tokens, NFTs and allowances of an operation that is submitted', async () => {
  const { user, chain, anvil, client, address } = await stage()
  const { user: friend } = await stage({ chain, phrase: OTHER_PHRASE })
  const { coin, deed } = await deploySupport(anvil)
  await coin.send('transfer', address, 25n)
  await deed.send('transferFrom', client.account.address, address, 7n)
  const calls = [
    coin.call('transfer', PAYEE, 25n),
    deed.call('transferFrom', address, PAYEE, 7n),
    coin.call('approve', PAYEE, maxUint256),
  ]
  const entryId = await user.confirm({ kind: 'calls', calls: calls.map((call) => ({ ...call, value: 0n })) }, 'export')
  await user.until(entryId, 'executable')
  const { file } = await user.ask('outbox.signed', { entryId })
  const [{ payments, details }] = (await friend.preview({ kind: 'submit', file })).steps
  expect(payments).toMatchObject([
    { to: PAYEE, amount: 25n, token: { symbol: 'COIN', decimals: 18 } },
    { to: PAYEE, amount: 1n, tokenId: 7n, token: { symbol: 'DEED' } },
  ])
  expect(details.at(-1).value).toContain(`${PAYEE} may take all COIN`)
})

it('names the address that lacks gas to move its tokens in, and refills that one', async () => {
  const { user, client, feeAddress } = await stage()
  const source = { kind: 'privateKey', text: '42'.repeat(32) }
  const { address: from } = await user.ask('addresses.import', { source })
  const token = await deployOddToken(client, from)
  const moveIn = { kind: 'moveIn', from, tokens: [token.address], eth: false }
  const { blocker } = await user.preview(moveIn)
  expect(blocker).toMatchObject({ code: 'fee', payer: from })
  await expect(user.preview({ kind: 'refill', from: feeAddress, amount: 1n, to: PAYEE })).rejects.toThrow(
    'does not hold',
  )
  await user.perform({ kind: 'refill', from: feeAddress, amount: parseEther('0.01'), to: blocker.payer })
  await user.perform(moveIn)
})
