import { encodeFunctionData, parseEther, parseGwei } from 'viem'
import { describe, expect, it } from 'vitest'
import { checkEvidence } from '../../core/chain/verify/evidence.ts'
import { inspectTransaction, verifyTransaction } from '../../core/chain/verify/index.ts'
import { paidBy } from '../../core/chain/verify/paid.ts'
import { CLASSICAL_CHOICE } from '../../core/protocol/choice.ts'
import { describeVerification } from '../../tools/cli/describe.ts'
import { RECEIVER, testAccount } from '../../tools/testing/accounts.ts'
import { deployMock, deployOddToken } from '../../tools/testing/odd-token.ts'
import { fundedWallet, mined, PAYEE, send } from '../../tools/testing/wallet.ts'
import { siteOf } from '../dapps/test/site.ts'

const NO_SIMULATION = ({ method }) =>
  method === 'eth_simulateV1' ? { error: { code: -32601, message: 'Method not found' } } : undefined

async function stage() {
  const wallet = await fundedWallet({ choice: CLASSICAL_CHOICE })
  const { user, client, address } = wallet
  const token = await deployMock(client, 'FickleToken', address)
  await user.ask('tokens.add', { address: token.address })
  const callOf = (functionName, ...args) => ({
    to: token.address,
    data: encodeFunctionData({ abi: token.abi, functionName, args }),
  })
  return {
    ...wallet,
    token,
    callOf,
    set: (...call) => mined(client, callOf(...call)),
    pay: (amount, to = PAYEE) => send(amount, to, { token: token.address }),
    list: (...payees) => ({
      kind: 'payMany',
      token: token.address,
      payees: payees.map(([to, amount]) => ({ to, amount })),
    }),
    warnings: async (intent) => (await user.preview(intent)).warnings,
    /** Has the token turn against `payee` in the block of what `submit` sends, just ahead of it. */
    async declining(payee, submit, contract = token.address) {
      await client.setAutomine(false)
      const result = await submit()
      await expect.poll(async () => (await client.getTxpoolStatus()).pending, { timeout: 30_000 }).toBe(1)
      const fees = { gas: 100_000n, maxFeePerGas: parseGwei('900'), maxPriorityFeePerGas: parseGwei('800') }
      await client.sendTransaction({ ...callOf('decline', payee, true), to: contract, ...fees })
      await client.mine({ blocks: 1 })
      await client.setAutomine(true)
      return result
    },
  }
}

describe('a token that declines in the block', () => {
  it('is not done, and Try again pays only those who were not paid', async () => {
    const { user, token, list, set, declining } = await stage()
    const entryId = await declining(PAYEE, () => user.confirm(list([RECEIVER, 20n], [PAYEE, 10n])))
    expect(await user.until(entryId, 'declined')).toMatchObject({
      status: `The token declined: it reported no transfer to ${PAYEE}. The other payment went through, and the fee was spent.`,
      owed: true,
      declined: [1],
      actions: ['retry', 'discard'],
    })
    await set('decline', PAYEE, false)
    expect((await user.preview(list([RECEIVER, 20n], [PAYEE, 10n]))).warnings).toMatchObject([
      { code: 'repeat', text: expect.stringContaining(`to ${RECEIVER} was paid`) },
    ])
    expect((await user.perform({ kind: 'retry', entryId })).summary.payments).toMatchObject([
      { to: PAYEE, amount: 10n },
    ])
    expect([await token.read.balanceOf([RECEIVER]), await token.read.balanceOf([PAYEE])]).toEqual([20n, 10n])
  })

  it('is not paid to the verifier, the command or the history, and a file says that it cannot tell', async () => {
    const { user, client, accountId, pay, declining } = await stage()
    await user.perform(pay(5n))
    const { hash } = await user.until(await declining(PAYEE, () => user.confirm(pay(10n))), 'declined')
    const { verification, evidence } = await inspectTransaction(client, hash)
    expect(verification).toMatchObject({
      verdict: 'invalid',
      summary: expect.stringContaining(`the token declined: it reported no transfer to ${PAYEE}. Nobody was paid`),
      operations: [{ arrivals: [{ to: PAYEE, amount: 10n, arrived: 0n }] }],
    })
    expect(describeVerification(verification)).toMatch(/^INVALID.*NOT PAID, the token declined: 10 FICKLE/s)
    expect((await checkEvidence(evidence)).summary).toContain('cannot show whether it moved')
    await expect
      .poll(async () => (await user.ask('history.sync', { accountId })).rows.slice(0, 2), { timeout: 30_000 })
      .toMatchObject([{ hash, verdict: 'declined', movements: [] }, { verdict: 'valid' }])
  })

  it('is not called done while the node withholds the receipt', async () => {
    const { user, node, pay, declining } = await stage()
    node.hook = ({ method }) => (method === 'eth_getTransactionReceipt' ? { result: null } : undefined)
    const id = await declining(PAYEE, () => user.confirm(pay(10n)))
    await expect
      .poll(async () => (await user.rows())[0], { timeout: 30_000 })
      .toMatchObject({ state: 'pending', status: expect.stringContaining('gives no receipt') })
    node.hook = undefined
    expect((await user.until(id, 'declined')).status).toContain('Nobody was paid, and the fee was spent.')
  })

  it('is noticed in Move in', async () => {
    const { user, client, address, declining } = await stage()
    const { address: from } = await user.ask('addresses.import', {
      source: { kind: 'privateKey', text: '42'.repeat(32) },
    })
    await mined(client, { to: from, value: parseEther('1') })
    const token = await deployMock(client, 'FickleToken', from)
    const moveIn = { kind: 'moveIn', from, tokens: [token.address], eth: false }
    const id = await declining(address, () => user.confirm(moveIn), token.address)
    expect((await user.until(id, 'declined')).actions).toEqual(['retry', 'discard'])
  })

  it('is no success to a site', async () => {
    const { user, address, callOf, declining } = await stage()
    const site = siteOf(user)
    await site.approved('eth_requestAccounts')
    const calls = [callOf('transfer', RECEIVER, 1n), callOf('transfer', PAYEE, 2n)]
    const batch = { version: '2.0.0', chainId: '0x7a69', from: address, atomicRequired: false, calls }
    const { id } = await declining(PAYEE, () => site.approved('wallet_sendCalls', batch))
    await expect
      .poll(() => site.request('wallet_getCallsStatus', id), { timeout: 30_000 })
      .toMatchObject({ status: 600, receipts: [{ status: '0x0', logs: [{}] }] })
    const hash = await declining(RECEIVER, () => site.approved('eth_sendTransaction', { from: address, ...calls[0] }))
    await expect
      .poll(() => site.request('eth_getTransactionReceipt', hash), { timeout: 30_000 })
      .toMatchObject({ status: '0x0' })
  })
})

describe('the review', () => {
  it('says what arrives of a token that takes a fee, or that the node cannot tell', async () => {
    const { user, node, client, pay, list, set, warnings } = await stage()
    expect(await warnings(pay(100n))).toEqual([])
    node.hook = NO_SIMULATION
    expect(await warnings(pay(100n))).toMatchObject([{ text: expect.stringContaining('cannot show whether') }])
    expect((await user.perform(pay(100n))).status).toBe('Done.')
    expect(await warnings(pay(99n))).toEqual([])

    await set('setFee', 5n)
    const { status, hash } = await user.perform(pay(40n))
    expect(status).toBe('Done. The token kept 2 FICKLE, so 38 arrived.')
    const { verdict, operations } = await verifyTransaction(client, hash)
    expect([verdict, paidBy(operations[0])]).toMatchObject(['valid', [{ to: PAYEE, amount: 38n }]])
    expect(await warnings(pay(99n))).toMatchObject([{ text: expect.stringContaining('kept a part of your last') }])
    node.hook = undefined
    expect((await warnings(pay(200n)))[0].text).toContain(`${PAYEE} gets 190 FICKLE of the 200 FICKLE`)
    expect(await warnings(list([PAYEE, 200n], [RECEIVER, 20n]))).toMatchObject([
      { text: expect.stringContaining('2 payments together deliver 209 FICKLE of the 220 FICKLE') },
    ])
  })

  it('warns of a burn address, and of a token for a contract that is no wallet', async () => {
    const { anvil, client, address, pay, list, warnings } = await stage()
    const dead = '0x000000000000000000000000000000000000dEaD'
    for (const intent of [send(1n, dead), pay(1n, dead)])
      expect(await warnings(intent)).toMatchObject([{ code: 'burn' }])
    const other = await deployOddToken(client, address)
    const friend = await testAccount(anvil, CLASSICAL_CHOICE)
    await friend.pay()
    await client.setCode({ address: RECEIVER, bytecode: `0xef0100${other.address.slice(2)}` })
    expect(await warnings(list([friend.address, 1n], [other.address, 1n], [RECEIVER, 1n], [PAYEE, 1n]))).toMatchObject([
      { code: 'contract-payee', text: expect.stringMatching(`^${other.address} is a contract`) },
    ])
  })

  it("is blocked while the stored decimals are not the contract's", async () => {
    const { user, token, pay, list } = await stage()
    const wrong = { address: token.address, symbol: 'FICKLE', name: '', decimals: 2 }
    await user.wallet.settings.update((settings) => ({ ...settings, tokens: { 31337: [wrong] } }))
    for (const intent of [pay(100n), pay(1000n), list([PAYEE, 100n])]) {
      expect((await user.preview(intent)).blocker).toMatchObject({ code: 'decimals', token: token.address })
    }
    expect(await user.ask('tokens.add', { address: token.address })).toMatchObject({ decimals: 0 })
    expect((await user.preview(pay(100n))).blocker).toBeNull()
  })
})

it('ends an allowance of a token that refuses to approve 0, or lowers it as far as it goes', async () => {
  const { user, address, token, callOf, set, warnings } = await stage()
  const approve = (amount) =>
    user.perform({ kind: 'calls', calls: [{ ...callOf('approve', PAYEE, amount), value: 0n }] })
  const revoke = { kind: 'revoke', contract: token.address, spender: PAYEE, scope: 'amount' }
  await approve(50n)
  await user.perform(revoke)
  expect(await token.read.allowance([address, PAYEE])).toBe(0n)
  await approve(60n)
  await set('forbidDecrease')
  expect(await warnings(revoke)).toMatchObject([{ text: expect.stringContaining('smallest unit') }])
  await user.perform(revoke)
  expect(await token.read.allowance([address, PAYEE])).toBe(1n)
})

it('sends an NFT from before ERC-165, and takes neither it for a token nor a token for it', async () => {
  const { user, client, address, token, warnings } = await stage()
  const nft = (contract, to = PAYEE) => ({ kind: 'sendNft', contract, tokenId: 7n, amount: 1n, to })
  for (const hasTransfer of [true, false]) {
    const early = await deployMock(client, 'EarlyNft', address, hasTransfer)
    await expect(user.ask('tokens.add', { address: early.address })).rejects.toThrow('not an ERC-20')
    expect(await warnings(nft(early.address, token.address))).toMatchObject([{ code: 'contract-payee' }])
    await user.perform(nft(early.address))
    expect(await early.read.ownerOf([7n])).toBe(PAYEE)
  }
  await expect(user.preview(nft(token.address))).rejects.toThrow('neither an ERC-721')
})
