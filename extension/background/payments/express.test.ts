import { parseEther, parseGwei, zeroAddress } from 'viem'
import { expect, it } from 'vitest'
import { readOperationFile } from '../../core/protocol/operation-file.ts'
import { DEFAULT_CHOICE } from '../../core/protocol/choice.ts'
import { fundedWallet, PAYEE, send } from '../../tools/testing/wallet.ts'

const wallet = (options = {}) => fundedWallet({ version: 2, ...options })
const signingOf = async (user, intent = send()) => (await user.preview(intent)).steps[0].signing
const operationOf = async (user, entryId) => readOperationFile((await user.ask('outbox.signed', { entryId })).file)

it('registers the device with the first payment, signs later ones Express, and keeps the fee address topped up', async () => {
  const { user, client, address, feeAddress, accountId } = await wallet()
  const first = await user.preview(send())
  expect(first.steps[0].signing).toEqual({
    express: false,
    why: expect.stringContaining('registers'),
    repayment: first.fee.expected,
  })
  const rows = [await user.perform(send(1n)), await user.perform(send(2n)), await user.perform(send(3n))]
  expect(rows.map(({ summary }) => summary.signing.express)).toEqual([false, true, true])
  expect(Number(first.laterFee.gas) / Number(rows[1].receipt.gasUsed)).toBeCloseTo(1, 0.8)

  const sum = (part) => rows.reduce((all, row) => all + part(row), 0n)
  const [repaid, spent] = [sum((row) => row.summary.signing.repayment), sum((row) => row.receipt.fee)]
  expect(await client.getBalance({ address })).toBe(parseEther('10') - 6n - repaid)
  expect(await client.getBalance({ address: feeAddress })).toBe(parseEther('10') + repaid - spent)
  expect(Number(repaid) / Number(spent)).toBeCloseTo(1, 0.5)
  expect((await user.ask('devices.list', { accountId })).devices).toMatchObject([{ slot: 0, own: true, left: 1022 }])
})

it('plans Express behind a registration that is still open, and Max leaves nothing', async () => {
  const { user, client, address } = await wallet()
  await client.setAutomine(false)
  const ids = [await user.confirm(send(1n)), await user.confirm(send(2n)), await user.confirm(send('max'))]
  await user.until(ids[0], 'pending')
  await client.setAutomine(true)
  await client.mine({ blocks: 1 })
  await user.until(ids[2], 'done')
  expect((await user.rows()).map(({ summary }) => summary.signing.express)).toEqual([true, true, false])
  expect(await client.getBalance({ address })).toBe(0n)
})

it('repays no more than the account has left', async () => {
  const { user, client, address } = await wallet()
  const row = await user.perform(send(parseEther('10') - 7n))
  expect(row.summary.signing.repayment).toBe(7n)
  expect(await client.getBalance({ address })).toBe(0n)
})

it('repays whoever submits an export', async () => {
  const { user, chain, client } = await wallet()
  const other = await fundedWallet({ chain, phrase: `${'abandon '.repeat(11)}about` })
  for (const express of [false, true]) {
    const { id, summary } = await user.until(await user.confirm(send(5n), 'export'), 'executable')
    expect(await operationOf(user, id)).toMatchObject({ terms: { payer: zeroAddress } })
    const before = await client.getBalance({ address: other.feeAddress })
    const row = await other.user.perform({
      kind: 'submit',
      file: (await user.ask('outbox.signed', { entryId: id })).file,
    })
    expect(row.summary).toMatchObject({ signing: { express } })
    expect(row.summary.details).toContainEqual({
      label: 'The account repays',
      value: expect.stringContaining('whoever'),
    })
    expect(await client.getBalance({ address: other.feeAddress })).toBe(
      before + summary.signing.repayment - row.receipt.fee,
    )
    await user.until(id, 'done')
  }
})

it('says who is repaid if another address sends a payment again', async () => {
  const { user, node, client, feeAddress } = await wallet()
  const { address: other } = await user.ask('addresses.import', {
    source: { kind: 'privateKey', text: `0x${'42'.repeat(32)}` },
  })
  await client.setBalance({ address: other, value: parseEther('1') })
  node.hook = ({ method }) =>
    method === 'eth_sendRawTransaction' ? { error: { code: -32000, message: 'insufficient funds' } } : undefined
  const { id: entryId, summary } = await user.until(await user.confirm(send(1n)), 'executable')
  expect(await signingOf(user, { kind: 'resend', entryId })).toEqual(summary.signing)
  expect((await user.preview({ kind: 'resend', entryId }, other)).steps[0]).toMatchObject({
    signing: { repayment: 0n, asSigned: true },
    details: expect.arrayContaining([{ label: 'The account repays', value: expect.stringContaining(feeAddress) }]),
  })
})

it('cancels with a new leaf, and lets an export expire', async () => {
  const { user, client, accountId } = await wallet()
  await user.perform(send(1n))
  const id = (await user.until(await user.confirm(send(2n), 'export'), 'executable')).id
  expect(await signingOf(user, { kind: 'cancel', entryId: id })).toMatchObject({ express: true })
  await user.until(await user.confirm({ kind: 'cancel', entryId: id }), 'cancelled')
  expect((await user.ask('devices.list', { accountId })).devices[0].left).toBe(1022)

  const late = (await user.until(await user.confirm(send(3n), 'export'), 'executable')).id
  const days = 8 * 86_400
  await client.increaseTime({ seconds: days })
  await client.mine({ blocks: 1 })
  expect((await user.rows())[0].state).toBe('executable')
  user.skip(days * 1000)
  await user.ask('wallet.unlock', { password: 'correct horse battery' })
  await user.until(late, 'expired')
  expect(await user.perform({ kind: 'retry', entryId: late })).toMatchObject({
    nonce: 2n,
    summary: { signing: { express: true } },
  })
})

it('cancels a payment that a reorg has left ahead of the account, and the one before it with it', async () => {
  const { user, client } = await wallet()
  await user.perform(send(1n))
  const [id, before] = [await client.snapshot(), await client.getBalance({ address: PAYEE })]
  const rows = [await user.perform(send(2n)), await user.perform(send(3n))]
  await client.revert({ id })
  await client.mine({ blocks: 4 })
  user.skip(60_000)
  await expect.poll(async () => (await user.rows())[0].actions).toEqual(['cancel'])
  await user.until(await user.confirm({ kind: 'cancel', entryId: rows[1].id }), 'cancelled')
  await user.until(rows[0].id, 'replaced')
  expect(await client.getBalance({ address: PAYEE })).toBe(before)
})

it('revokes a device, turns Express off and on, and registers anew after a rotation', async () => {
  const { user, accountId } = await wallet()
  const list = () => user.ask('devices.list', { accountId })
  await user.perform(send(1n))
  await user.perform({ kind: 'devices', change: { kind: 'revoke', slot: 0 } })
  expect((await list()).devices).toEqual([])
  await user.perform(send(2n))

  await user.ask('devices.setAlwaysFull', { accountId, alwaysFull: true })
  expect((await user.perform(send(3n))).summary.signing.why).toContain('revokes every device')
  expect(await list()).toEqual({ alwaysFull: true, closed: true, devices: [] })
  await user.ask('devices.setAlwaysFull', { accountId, alwaysFull: false })
  expect((await signingOf(user)).why).toContain('refuses device keys')
  await user.perform({ kind: 'devices', change: { kind: 'open' } })
  await user.perform(send(4n))
  expect(await signingOf(user)).toMatchObject({ express: true })

  await user.perform({ kind: 'rotate', choice: DEFAULT_CHOICE, moveGas: true })
  expect((await user.perform(send(5n))).summary.signing.express).toBe(false)
  expect((await user.perform(send(6n))).summary.signing.express).toBe(true)
})

it('starts an ML-DSA-87 account with Express off', async () => {
  const { user, accountId } = await wallet({ choice: { ...DEFAULT_CHOICE, algorithm: 'ML-DSA-87' } })
  await user.perform(send(1n))
  expect(await user.ask('devices.list', { accountId })).toEqual({ alwaysFull: true, closed: false, devices: [] })
})

it('asks again, and signs nothing, if a payment reviewed as Express can no longer be', async () => {
  const { user } = await wallet()
  await user.perform(send(1n))
  const { id: previewId } = await user.preview(send(2n))
  user.durable.items.clear()
  const [entryId] = (await user.ask('outbox.confirm', { previewId })).entryIds
  expect((await user.until(entryId, 'unsent')).status).toContain('needs the ML-DSA key')
  expect((await user.perform({ kind: 'retry', entryId })).summary.signing.express).toBe(false)
})

it('needs a second yes for a fee above the ceiling', async () => {
  const { user, client } = await wallet()
  await client.setNextBlockBaseFeePerGas({ baseFeePerGas: parseGwei('100') })
  await client.mine({ blocks: 1 })
  const { id: previewId, warnings } = await user.preview(send(1n))
  expect(warnings.map(({ code }) => code)).toContain('high-fee')
  await expect(user.ask('outbox.confirm', { previewId })).rejects.toThrow('Accept the high fee')
  expect(await user.rows()).toEqual([])
  await user.until((await user.ask('outbox.confirm', { previewId, acceptHighFee: true })).entryIds[0], 'done')
})
