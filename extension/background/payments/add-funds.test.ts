import { numberToHex, parseEther, parseGwei } from 'viem'
import { expect, it } from 'vitest'
import { deployOddToken } from '../../tools/testing/odd-token.ts'
import { fundedWallet, mined, PASSWORD, PAYEE, send, testChain } from '../../tools/testing/wallet.ts'

const addFunds = { kind: 'addFunds' }

/** A wallet of version 2 that holds nothing. `arrive` sends it money from outside. */
async function newcomer(options = {}) {
  const stage = await fundedWallet({ version: 2, ...options })
  const { client, address, feeAddress } = stage
  for (const emptied of [address, feeAddress]) await client.setBalance({ address: emptied, value: 0n })
  await client.mine({ blocks: 1 })
  const balanceOf = (holder) => client.getBalance({ address: holder })
  return { ...stage, balanceOf, arrive: (value: bigint) => mined(client, { to: feeAddress, value }) }
}

it('waits for enough, takes what came in parts, and leaves a float for the dearest first payment', async () => {
  const { user, address, feeAddress, arrive, balanceOf, client } = await newcomer()
  const empty = await user.preview(addFunds)
  expect(empty).toMatchObject({ blocker: { code: 'balance' }, funding: { address: feeAddress, setUp: null } })

  await arrive(empty.funding.missing / 2n)
  const short = await user.preview(addFunds)
  expect(short.blocker.text).toContain('Send more than')
  await expect(user.ask('outbox.confirm', { previewId: short.id })).rejects.toThrow('out of date')

  // Money that comes while the wallet is locked waits, untouched.
  await user.ask('wallet.lock')
  await arrive(parseEther('1'))
  await user.ask('wallet.unlock', { password: PASSWORD })
  expect(await client.getTransactionCount({ address: feeAddress })).toBe(0)

  const { id, steps, funding, warnings } = await user.preview(addFunds)
  expect(warnings).toEqual([])
  await arrive(parseEther('2'))
  await user.until((await user.ask('outbox.confirm', { previewId: id })).entryIds[0], 'done')
  expect(await balanceOf(address), 'only what was reviewed').toBe(steps[0].payments[0].amount)
  expect(Number((await balanceOf(feeAddress)) - parseEther('2')) / Number(funding.kept)).toBeCloseTo(1, 1)

  await user.perform(addFunds)
  expect(await balanceOf(address)).toBeGreaterThan(parseEther('2.99'))
  expect((await user.preview(addFunds)).blocker, 'the float is not offered').toMatchObject({ code: 'balance' })
  await user.perform(send(1n, '0x000000000000000000000000000000000000bEEF', { message: 'x'.repeat(2048) }))
})

it('sets the network up first, and plans no step twice', async () => {
  const { user, address, arrive, balanceOf, client } = await newcomer({ deploy: false })
  const { funding } = await user.preview(addFunds)
  expect(funding.missing).toBeGreaterThan(funding.setUp + funding.float)
  await arrive(funding.setUp)
  expect((await user.preview(addFunds)).blocker.code).toBe('balance')

  await arrive(parseEther('1'))
  const { steps, warnings } = await user.preview(addFunds)
  expect(warnings).toEqual([])
  expect(steps.map(({ title }) => title.split(' ')[0]).join()).toMatch(/^(Deploy,)+Add$/)
  await client.setAutomine(false)
  const last = await user.confirm(addFunds)
  expect((await user.preview(addFunds)).blocker.code).toBe('queued')
  expect(await balanceOf(address)).toBe(0n)
  await client.setAutomine(true)
  await client.mine({ blocks: 1 })
  await user.until(last, 'done')
  await user.perform(send(parseEther('0.9')))
})

it('takes tokens once there is gas for them', async () => {
  const { user, client, feeAddress, arrive } = await newcomer()
  const token = await deployOddToken(client, feeAddress, { decimals: 6 })
  await user.ask('tokens.add', { address: token.address })
  const { blocker, funding } = await user.preview(addFunds)
  expect([blocker.code, funding.tokens]).toMatchObject(['balance', [{ amount: 10n ** 9n }]])
  await arrive(funding.missing)
  await user.perform(addFunds)
  await user.perform(send(10n ** 9n, PAYEE, { token: token.address }))
})

it('wants a second yes for the fee of a lying node, and sends nothing on a balance that is not there', async () => {
  const { user, client, node, feeAddress, arrive } = await newcomer()
  await arrive(parseEther('1000'))
  node.hook = ({ method }) =>
    method === 'eth_maxPriorityFeePerGas' ? { result: numberToHex(parseGwei('5000')) } : undefined
  const dear = await user.preview(addFunds)
  expect(dear).toMatchObject({ blocker: null, warnings: [{ code: 'high-fee' }] })
  await expect(user.ask('outbox.confirm', { previewId: dear.id })).rejects.toThrow('Accept the high fee')

  node.hook = () => undefined
  const { id } = await user.preview(addFunds)
  await client.setBalance({ address: feeAddress, value: parseEther('1') })
  await client.mine({ blocks: 1 })
  await user.until((await user.ask('outbox.confirm', { previewId: id })).entryIds[0], 'unsent')
  expect(await client.getTransactionCount({ address: feeAddress })).toBe(0)
})

it('names no address for an account that is not saved, or on a chain that cannot run it', async () => {
  const { user } = await fundedWallet({ deploy: false, args: ['--hardfork', 'shanghai'] })
  const { blocker, funding } = await user.preview(addFunds)
  expect([blocker.code, funding]).toEqual(['contracts-impossible', undefined])

  const choice = { protection: 'anchored', algorithm: 'Falcon-512', mode: 'hybrid' }
  await user.ask('accounts.create', { name: 'Unsaved', choice })
  await expect(user.preview(addFunds)).rejects.toThrow('Save the backup file first')
})

it('names no address where keys rule that were replaced on another network', async () => {
  const { user } = await fundedWallet()
  await user.perform({ kind: 'rotate', choice: (await user.overview()).choice, moveGas: false })
  await user.overview()
  const other = await testChain({ chainId: 4242, deploy: false })
  await user.use(other.node.url, 'Other')
  const { blocker, funding } = await user.preview(addFunds)
  expect([blocker.code, funding]).toEqual(['old-keys', undefined])
})
