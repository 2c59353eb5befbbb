import Papa from 'papaparse'
import { formatEther, parseEther } from 'viem'
import { expect, it } from 'vitest'
import { CLASSICAL_CHOICE } from '../../core/protocol/choice.ts'
import { brief, wholeHistory } from '../../tools/testing/history.ts'
import { deployOddToken } from '../../tools/testing/odd-token.ts'
import { newDevice, version2Account } from '../../tools/testing/v2.ts'
import { fundedWallet, PAYEE, send } from '../../tools/testing/wallet.ts'
import { findAccount } from '../accounts/accounts.ts'

const ADDS_UP = { complete: true, problem: null, differences: [], unlogged: 0n }
const empty = { kind: 'batch', calls: [] }
const payment = (receiver, amount, message = '') => ({ kind: 'transfer', receiver, amount, message })

/** A version 2 wallet, and its account as someone with the same keys drives it from elsewhere. */
async function stage() {
  const staged = await fundedWallet({ version: 2 })
  const [signer] = findAccount(await staged.user.wallet.vault.read(), staged.accountId).keys
  return { ...staged, elsewhere: await version2Account(staged.client, { signer }) }
}

it('counts the repayment of Full and Express payments, and does not take the payer for a payee', async () => {
  const staged = await fundedWallet({ version: 2 })
  const { user, client, address, accountId, feeAddress } = staged
  const token = await deployOddToken(client, address, { decimals: 0 })
  await user.perform(send(1n, PAYEE, { message: 'rent' }))
  await user.perform(send(2n))
  await user.perform(send(3n, PAYEE, { token: token.address }))

  const { rows, ...status } = await wholeHistory(staged, 'own')
  expect(status).toMatchObject(ADDS_UP)
  const repaid = ['out', feeAddress, expect.any(BigInt)]
  expect(rows.map(brief)).toEqual([
    ['sent', ['out', PAYEE, 1n], repaid],
    ['sent', ['out', PAYEE, 2n], repaid],
    ['batch', ['out', PAYEE, 3n], repaid],
  ])
  expect(rows.map(({ verdict, movements }) => [verdict, ...movements.map(({ kind }) => kind)])).toEqual(
    Array(3).fill(['valid', undefined, 'repayment']),
  )
  const { data } = Papa.parse(await user.ask('history.csv', { accountId }), { header: true, skipEmptyLines: true })
  expect(data.filter(({ Nonce }) => Nonce === '0')).toMatchObject([
    { Kind: 'sent', Address: PAYEE, Message: 'rent' },
    { Kind: 'Fee repaid', Address: feeAddress, Amount: formatEther(rows[0].movements[1].amount), Message: '' },
  ])
})

it('names what empty batches do, and adds up after passed nonces and repayments that fell short', async () => {
  const staged = await stage()
  const { elsewhere, client } = staged
  const device = await newDevice(4)
  const refusing = await deployOddToken(client, PAYEE)
  await elsewhere.run(empty, { nonce: 2n, terms: { repayment: 5n } })
  await elsewhere.run(empty, { terms: { slotChange: device.registration } })
  await elsewhere.run(empty, { nonce: 7n, device, terms: { repayment: 6n, payer: refusing.address } })
  for (const slotChange of [{ kind: 'revoke', slot: 4 }, { kind: 'close' }, { kind: 'open' }]) {
    await elsewhere.run(empty, { terms: { slotChange } })
  }
  const nearlyAll = (await client.getBalance({ address: staged.address })) - 3n
  await elsewhere.run(payment(PAYEE, nearlyAll), { terms: { repayment: 9n, payer: client.account.address } })

  const { rows, ...status } = await wholeHistory(staged, 'own')
  expect(status).toMatchObject(ADDS_UP)
  expect(rows.map(brief)).toEqual([
    ['cancellation', ['out', null, 5n]],
    ['deviceAdded'],
    ['cancellation'],
    ['deviceRevoked'],
    ['expressOff'],
    ['expressOn'],
    ['sent', ['out', PAYEE, nearlyAll], ['out', client.account.address, 3n]],
  ])
  expect(rows.map(({ voidsFrom }) => voidsFrom).slice(0, 3)).toEqual([0n, undefined, 4n])
  expect(rows.map(({ verdict }) => verdict)).toEqual(Array(7).fill('valid'))
})

it('reads a registration at most once in a sync, though its payments are in several ranges', async () => {
  const staged = await stage()
  const { elsewhere, client, node } = staged
  const device = await newDevice()
  const { receipt } = await elsewhere.run(empty, { terms: { slotChange: device.registration } })
  for (const blocks of [0, 140, 1]) {
    await elsewhere.run(payment(PAYEE, 1n), { device })
    await client.mine({ blocks })
  }
  node.requests.length = 0
  let page
  let syncs = 0
  for (; !page?.complete; syncs++)
    page = await staged.user.ask('history.sync', { accountId: staged.accountId, filter: 'own' })
  expect(page.rows.map(({ verdict }) => verdict)).toEqual(Array(4).fill('valid'))
  const ofItsBlock = ({ params: [{ fromBlock, toBlock }] }) =>
    fromBlock === toBlock && BigInt(toBlock) === receipt.blockNumber
  expect(node.calls('eth_getLogs').filter(ofItsBlock).length).toBeLessThanOrEqual(syncs)
})

it('shows a payment from a version 2 account once, with its message, before and after its own creation', async () => {
  const staged = await fundedWallet({ choice: CLASSICAL_CHOICE })
  const { user, client, address } = staged
  const [friend, device] = [await version2Account(client), await newDevice()]
  await friend.run(payment(address, 5n, 'Full'), { terms: { slotChange: device.registration, repayment: 1n } })
  await user.perform(send())
  await friend.run(payment(address, 6n, 'Express'), { device, terms: { repayment: 1n } })

  const { rows, ...status } = await wholeHistory(staged)
  expect(status).toMatchObject(ADDS_UP)
  expect(rows.map((row) => [...brief(row), row.message])).toEqual([
    ['received', ['in', friend.address, 5n], 'Full'],
    ['created', ['in', null, parseEther('10')], ''],
    ['sent', ['out', PAYEE, parseEther('1')], ''],
    ['received', ['in', friend.address, 6n], 'Express'],
  ])
})
