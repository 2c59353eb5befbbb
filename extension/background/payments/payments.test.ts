import { parseEther } from 'viem'
import { describe, expect, it } from 'vitest'
import { verifyTransaction } from '../../core/chain/verify/index.ts'
import { CLASSICAL_CHOICE, DEFAULT_CHOICE } from '../../core/protocol/choice.ts'
import { decodeTlv } from '../../core/protocol/tlv.ts'
import {
  emptyWallet,
  fundedWallet,
  mined,
  PASSWORD,
  PAYEE,
  PHRASE,
  send,
  testChain,
} from '../../tools/testing/wallet.ts'

const ANCHORED = { protection: 'anchored', algorithm: 'Falcon-512', mode: 'hybrid' }
const OTHER_PHRASE = 'letter advice cage absurd amount doctor acoustic avoid letter advice cage above'
const payee = (i) => `0x${(0x1000 + i).toString(16).padStart(40, '0')}`

describe('paying', () => {
  it('takes a newcomer from an empty chain to a verified payment', async () => {
    const { node, client } = await testChain({ deploy: false })
    const user = emptyWallet()
    await user.ask('wallet.create', { password: PASSWORD, phrase: PHRASE, choice: DEFAULT_CHOICE })
    await user.use(node.url)
    expect((await user.overview()).notices.map(({ code }) => code)).toEqual(['contracts', 'fee'])

    await user.ask('accounts.faucet', { accountId: (await user.account()).id })
    await user.perform({ kind: 'deposit', amount: parseEther('20') })
    expect((await user.preview(send())).blocker.code).toBe('contracts')
    await user.perform({ kind: 'setUpNetwork' })

    const before = await client.getBalance({ address: PAYEE })
    const row = await user.perform(send(parseEther('5'), PAYEE, { message: 'rent' }))
    expect((await client.getBalance({ address: PAYEE })) - before).toBe(parseEther('5'))
    expect(await user.overview()).toMatchObject({ balance: parseEther('15'), created: true, nonce: 1n, notices: [] })
    expect((await verifyTransaction(client, row.hash)).verdict).toBe('valid')
    const { signature } = await user.ask('outbox.signed', { entryId: row.id })
    expect(decodeTlv(Buffer.from(signature.slice(2), 'hex')).algorithm).toBe('Hybrid-Secp256k1-ML-DSA-65')
  })

  it('signs nothing before Confirm, and shows a fee that holds', async () => {
    const { user, node, client, feeAddress } = await fundedWallet()
    const preview = await user.preview(send())
    expect(await user.rows()).toEqual([])
    // The node may do what it likes with the operations that it was asked to estimate.
    const seen = node.calls('eth_estimateGas').map(({ params: [{ to, data }] }) => ({ to, data, gas: 3_000_000n }))
    expect(seen).not.toEqual([])
    for (const transaction of seen) await mined(client, transaction)
    expect(await user.overview()).toMatchObject({ balance: parseEther('10'), nonce: 0n })

    const before = await client.getBalance({ address: feeAddress })
    const { entryIds } = await user.ask('outbox.confirm', { previewId: preview.id })
    const { receipt } = await user.until(entryIds[0], 'done')
    expect(before - (await client.getBalance({ address: feeAddress }))).toBe(receipt.fee)
    expect(receipt.fee).toBeLessThanOrEqual(preview.fee.maximum)
    expect(Number(preview.fee.gas) / Number(receipt.gasUsed)).toBeCloseTo(1, 1)
  })

  it('pays once when Confirm comes twice, also across a restart', async () => {
    const { user } = await fundedWallet()
    const { id: previewId } = await user.preview(send())
    const [first, second] = await Promise.all([1, 2].map(() => user.ask('outbox.confirm', { previewId })))
    expect(second).toEqual(first)
    await user.until(first.entryIds[0], 'done')
    user.restart()
    await user.ask('outbox.discard', { entryId: first.entryIds[0] })
    await user.ask('outbox.confirm', { previewId })
    expect(await user.rows()).toEqual([])
    expect((await user.overview()).nonce).toBe(1n)
  })

  it('signs one operation at a time; the others wait unsigned and can be discarded', async () => {
    const { user, client } = await fundedWallet({ choice: CLASSICAL_CHOICE })
    await client.setAutomine(false)
    const ids = [await user.confirm(send(1n)), await user.confirm(send(2n)), await user.confirm(send(3n))]
    expect((await user.preview(send())).warnings.map(({ code }) => code)).toContain('queued')
    expect((await user.rows()).map(({ state }) => state)).toEqual(['queued', 'queued', 'pending'])
    expect(await user.ask('outbox.signed', { entryId: ids[1] })).toBeNull()
    await expect(user.ask('outbox.discard', { entryId: ids[0] })).rejects.toThrow('Cancel it instead')
    await user.ask('outbox.discard', { entryId: ids[1] })
    await client.setAutomine(true)
    await client.mine({ blocks: 1 })
    expect((await user.until(ids[2], 'done')).nonce).toBe(1n)
    expect((await user.overview()).balance).toBe(parseEther('10') - 4n)
  })

  it('gives up a request that waited for over an hour', async () => {
    const { user, client } = await fundedWallet({ choice: CLASSICAL_CHOICE })
    await client.setAutomine(false)
    await user.confirm(send(1n))
    const late = await user.confirm(send(2n))
    await user.rows()
    user.skip(61 * 60_000)
    await user.ask('wallet.unlock', { password: PASSWORD })
    expect((await user.until(late, 'unsent')).status).toMatch(/Nothing was signed.*within an hour/)
  })

  it('names a shortfall of the account and of the fee address as an amount', async () => {
    const { user, client, feeAddress } = await fundedWallet()
    const tooMuch = await user.preview(send(parseEther('10.25')))
    expect(tooMuch.blocker).toEqual({
      code: 'balance',
      text: 'The account holds 10 ETH, which is 0.25 ETH too little.',
    })
    await expect(user.ask('outbox.confirm', { previewId: tooMuch.id })).rejects.toThrow('out of date')
    await client.setBalance({ address: feeAddress, value: 0n })
    expect((await user.preview(send())).blocker.text).toMatch(/needs 0\.0\d+ ETH more to pay for gas/)
  })

  it('leaves a reserve on a deposit, and withdraws all of the account', async () => {
    const { user } = await fundedWallet()
    expect((await user.preview({ kind: 'deposit', amount: parseEther('10') })).blocker.text).toMatch(/at most 9\.9/)
    await user.perform({ kind: 'deposit', amount: 'max' })
    await user.perform({ kind: 'withdraw', amount: 'max' })
    const { balance, feeBalance } = await user.overview()
    expect(balance).toBe(0n)
    expect(feeBalance).toBeGreaterThan(parseEther('19.9'))
  })

  it('pays 200 new payees under one signature', async () => {
    const { user, client } = await fundedWallet()
    const payees = Array.from({ length: 200 }, (_, i) => ({ to: payee(i), amount: BigInt(i + 1) }))
    await user.perform({ kind: 'payMany', token: null, payees })
    for (const { to, amount } of payees) expect(await client.getBalance({ address: to })).toBe(amount)
  })

  it.each([
    [500, 30_000_000n, 2],
    [100, 3_000_000n, 4],
  ])('splits %i new payees to fit the network, under one confirmation', async (count, gasLimit, parts) => {
    const chain = await testChain()
    await chain.client.setBlockGasLimit({ gasLimit })
    const { user, client } = await fundedWallet({ chain })
    const payees = Array.from({ length: count }, (_, i) => ({ to: payee(i), amount: BigInt(i + 1) }))
    const intent = { kind: 'payMany', token: null, payees }
    expect((await user.preview(intent, 'export')).blocker.code).toBe('too-large')
    const { steps, warnings } = await user.preview(intent)
    expect(steps.flatMap(({ payments }) => payments)).toMatchObject(payees)
    expect(warnings.at(-1).text).toContain(`in ${parts} parts`)
    await user.perform(intent)
    for (const { to, amount } of payees) expect(await client.getBalance({ address: to })).toBe(amount)
  })

  it('resumes an interrupted set-up with what is still missing', async () => {
    const { user, node } = await fundedWallet({ deploy: false })
    const all = (await user.preview({ kind: 'setUpNetwork' })).steps
    expect(all.map(({ title }) => title)).toEqual(['Deploy the account factory', 'Deploy the ML-DSA-65 verifier'])
    node.hook = ({ method }) =>
      method === 'eth_sendRawTransaction' && node.calls(method).length > 1
        ? { error: { code: -32000, message: 'txpool is full' } }
        : undefined
    await user.confirm({ kind: 'setUpNetwork' })
    await expect
      .poll(async () => (await user.rows()).map(({ state }) => state), { timeout: 60_000 })
      .toEqual(['executable', 'done'])
    node.hook = undefined
    expect((await user.preview({ kind: 'setUpNetwork' })).steps).toEqual(all.slice(1))
    await user.perform({ kind: 'setUpNetwork' })
    expect((await user.overview()).contracts).toBe('ready')
  })

  it('deploys a further verifier when a rotation needs it', async () => {
    const { user } = await fundedWallet({ deploy: false, choice: CLASSICAL_CHOICE })
    expect((await user.preview({ kind: 'setUpNetwork' })).steps).toHaveLength(1)
    await user.perform({ kind: 'setUpNetwork' })
    const rotation = { kind: 'rotate', choice: { ...DEFAULT_CHOICE, algorithm: 'ML-DSA-44' }, moveGas: true }
    const { blocker } = await user.preview(rotation)
    expect(blocker).toMatchObject({ code: 'contracts', algorithm: 'ML-DSA-44' })
    await user.perform({ kind: 'setUpNetwork', algorithm: blocker.algorithm })
    await user.perform(rotation)
    await user.perform(send())
  })

  it('takes no deposit and deploys nothing on a chain from before Cancun', async () => {
    const { user } = await fundedWallet({ deploy: false, args: ['--hardfork', 'shanghai'] })
    const notice = { code: 'contracts-impossible', text: expect.stringContaining('Cancun') }
    expect(await user.overview()).toMatchObject({ contracts: 'unsupported', notices: [notice] })
    expect((await user.preview({ kind: 'deposit', amount: 1n })).blocker).toMatchObject(notice)
    await expect(user.preview({ kind: 'setUpNetwork' })).rejects.toThrow('Cancun')
  })
})

describe('anyone may submit', () => {
  it('pays the gas from another fee address, except under Anchored keys', async () => {
    const { user, client, feeAddress, accountId } = await fundedWallet()
    const second = await user.ask('accounts.create', { name: 'Second', choice: DEFAULT_CHOICE })
    await client.setBalance({ address: (await user.account()).address, value: parseEther('2') })
    expect((await user.preview(send())).blocker.code).toBe('fee')
    const { hash } = await user.perform(send(), feeAddress)
    expect((await client.getTransaction({ hash })).from).toBe(feeAddress.toLowerCase())
    expect(second.accountId).not.toBe(accountId)

    await user.ask('accounts.create', { name: 'Third', choice: { ...ANCHORED, algorithm: 'ML-DSA-44' } })
    await expect(user.preview(send(), feeAddress)).rejects.toThrow('Only its own fee address')
    await expect(user.preview(send(), 'export')).rejects.toThrow('Only its own fee address')
  })

  it('exports an operation that another wallet submits, and shows it once, as done', async () => {
    const { user, chain, node } = await fundedWallet()
    const { user: friend } = await fundedWallet({ chain, phrase: OTHER_PHRASE })
    const entryId = await user.confirm(send(7n, PAYEE, { message: 'for “you”' }), 'export')
    expect((await user.until(entryId, 'executable')).actions).toEqual(['resend', 'cancel'])
    expect(node.calls('eth_sendRawTransaction')).toEqual([])

    const { file } = await user.ask('outbox.signed', { entryId })
    const saved = new TextEncoder().encode(`\ufeff${file.replaceAll('\n', '\r\n')}`)
    const { hash } = await friend.perform({ kind: 'submit', file: saved })
    expect(await user.rows()).toMatchObject([{ state: 'done', hash, status: 'Done. Someone else submitted it.' }])
    expect((await friend.preview({ kind: 'submit', file })).blocker.text).toMatch(/already been executed/)
  })

  it('exports a transaction that any ordinary wallet can send', async () => {
    const { user, client } = await fundedWallet()
    const entryId = await user.confirm(send(), 'export')
    await user.until(entryId, 'executable')
    const { to, data } = JSON.parse((await user.ask('outbox.signed', { entryId })).file).transaction
    const hash = await client.sendTransaction({ to, data })
    expect((await user.until(entryId, 'done')).hash).toBe(hash)
  })

  it('spends no fee on an exported operation that was tampered with', async () => {
    const { user, chain, node } = await fundedWallet()
    const { user: friend } = await fundedWallet({ chain, phrase: OTHER_PHRASE })
    const entryId = await user.confirm(send(7n), 'export')
    await user.until(entryId, 'executable')
    const file = (await user.ask('outbox.signed', { entryId })).file.replace('"amount": "7"', '"amount": "8"')
    await expect(friend.confirm({ kind: 'submit', file })).rejects.toThrow('its signatures do not fit its contents')
    expect(await friend.rows()).toEqual([])
    expect(node.calls('eth_sendRawTransaction')).toEqual([])
  })

  it('shows as done an operation that a stranger copied from the pool and got in first', async () => {
    const { user, client } = await fundedWallet()
    await client.setAutomine(false)
    const entryId = await user.confirm(send())
    const ours = await client.getTransaction({ hash: (await user.until(entryId, 'pending')).hash })
    const fees = { maxFeePerGas: 50n * ours.maxFeePerGas, maxPriorityFeePerGas: 40n * ours.maxFeePerGas }
    const hash = await client.sendTransaction({ to: ours.to, data: ours.input, gas: ours.gas, ...fees })
    await client.mine({ blocks: 1 })
    expect((await client.getTransactionReceipt({ hash: ours.hash })).status).toBe('reverted')
    expect(await user.rows()).toMatchObject([{ id: entryId, state: 'done', hash }])
    expect((await user.overview()).balance).toBe(parseEther('9'))
  })

  it('cancels an exported transfer for good', async () => {
    const { user, client } = await fundedWallet()
    const entryId = await user.confirm(send(), 'export')
    await user.until(entryId, 'executable')
    const { to, data } = JSON.parse((await user.ask('outbox.signed', { entryId })).file).transaction
    await user.until(await user.confirm({ kind: 'cancel', entryId }), 'cancelled')
    await expect(client.sendTransaction({ to, data })).rejects.toThrow('reverted')
    expect(await user.rows()).toHaveLength(1)
  })
})
