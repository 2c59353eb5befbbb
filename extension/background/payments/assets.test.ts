import { erc1155Abi, erc721Abi, maxUint256, parseEther } from 'viem'
import { describe, expect, it } from 'vitest'
import { CLASSICAL_CHOICE } from '../../core/protocol/choice.ts'
import { deploySupport } from '../../tools/testing/accounts.ts'
import { deployOddToken } from '../../tools/testing/odd-token.ts'
import { fundedWallet, mined, PAYEE, send } from '../../tools/testing/wallet.ts'

const stage = () => fundedWallet({ choice: CLASSICAL_CHOICE })
const NO_SIMULATION = ({ method }) =>
  method === 'eth_simulateV1' ? { error: { code: -32601, message: 'Method not found' } } : undefined
const calls = (...list) => ({ kind: 'calls', calls: list.map((call) => ({ value: 0n, ...call })) })

describe('tokens', () => {
  it.each([
    [6, 'returns nothing'],
    [0, 'standard'],
  ])('adds and sends one with %i decimals that is %s', async (decimals, habit) => {
    const { user, client, address } = await stage()
    const token = await deployOddToken(client, address, { decimals, habit })
    expect(await user.ask('tokens.add', { address: token.address })).toMatchObject({ symbol: 'ODD', decimals })
    const unit = 10n ** BigInt(decimals)
    const pay = (amount, to = PAYEE) => send(amount, to, { token: token.address })
    expect((await user.preview(pay(1003n * unit))).blocker.text).toBe(
      'The account holds 1000 ODD, which is 3 too little.',
    )
    expect((await user.preview(pay(1n, token.address))).blocker.text).toContain("token's own contract")
    await user.perform(pay(25n * unit))
    expect((await user.overview()).tokens).toMatchObject([{ balance: 975n * unit, feeBalance: 0n }])
    await user.perform(pay('max'))
    expect(await token.read.balanceOf([PAYEE])).toBe(1000n * unit)
  })

  it.each([undefined, NO_SIMULATION])('does not pay a fee for a transfer that returns false', async (hook) => {
    const { user, node, client, address } = await stage()
    node.hook = hook
    const token = await deployOddToken(client, address, { habit: 'returns false' })
    expect((await user.preview(send(1n, PAYEE, { token: token.address }))).blocker.text).toContain(
      'the token refuses it',
    )
  })

  it('refuses what is no token', async () => {
    const { user, anvil } = await stage()
    await expect(user.ask('tokens.add', { address: PAYEE })).rejects.toThrow('no contract')
    await expect(user.ask('tokens.add', { address: (await deploySupport(anvil)).deed.address })).rejects.toThrow(
      'not an ERC-20',
    )
  })

  it('pays 200 new holders under one ML-DSA signature', async () => {
    const { user, anvil, address } = await fundedWallet()
    const { coin } = await deploySupport(anvil)
    await coin.send('transfer', address, 200n)
    await user.ask('tokens.add', { address: coin.address })
    const payees = Array.from({ length: 200 }, (_, i) => ({ to: `0x${`${i + 100}`.repeat(13)}0`, amount: 1n }))
    await user.perform({ kind: 'payMany', token: coin.address, payees })
    expect((await user.overview()).tokens[0].balance).toBe(0n)
  })

  it('lists allowances as they stand, and revokes them', async () => {
    const { user, anvil, accountId } = await stage()
    const { coin, deed } = await deploySupport(anvil)
    await user.perform(calls(coin.call('approve', PAYEE, maxUint256), deed.call('setApprovalForAll', PAYEE, true)))
    expect(await user.ask('tokens.allowances', { accountId })).toMatchObject({
      complete: true,
      allowances: [
        { token: { symbol: 'COIN', decimals: 18 }, spender: PAYEE, amount: maxUint256 },
        { token: { symbol: 'DEED' }, spender: PAYEE, amount: 'all' },
      ],
    })
    await user.perform({ kind: 'revoke', contract: coin.address, spender: PAYEE, scope: 'amount' })
    await user.perform({ kind: 'revoke', contract: deed.address, spender: PAYEE, scope: 'all' })
    expect((await user.ask('tokens.allowances', { accountId })).allowances).toEqual([])
  })

  it('sends an ERC-721 and an ERC-1155 token that it owns', async () => {
    const { user, anvil, client, address } = await stage()
    const { deed, ticket } = await deploySupport(anvil)
    const nft = ({ address: contract }, tokenId, amount) => ({ kind: 'sendNft', contract, tokenId, amount, to: PAYEE })
    expect((await user.preview(nft(deed, 7n, 1n))).blocker.text).toContain('does not own')
    await deed.send('transferFrom', client.account.address, address, 7n)
    await ticket.send('safeTransferFrom', client.account.address, address, 2n, 5n, '0x')
    await user.perform(nft(deed, 7n, 1n))
    await user.perform(nft(ticket, 2n, 3n))
    expect(
      await client.readContract({ address: deed.address, abi: erc721Abi, functionName: 'ownerOf', args: [7n] }),
    ).toBe(PAYEE)
    expect(
      await client.readContract({
        address: ticket.address,
        abi: erc1155Abi,
        functionName: 'balanceOf',
        args: [PAYEE, 2n],
      }),
    ).toBe(3n)
  })

  it('says when dependent calls could not be simulated, and still runs them', async () => {
    const { user, node, anvil, address } = await stage()
    const { coin } = await deploySupport(anvil)
    await coin.send('transfer', address, 9n)
    const dependent = calls(coin.call('approve', address, 9n), coin.call('transferFrom', address, PAYEE, 9n))
    expect((await user.preview(dependent)).warnings).toEqual([])
    node.hook = NO_SIMULATION
    expect((await user.preview(dependent)).warnings).toMatchObject([{ code: 'unsimulated' }])
    await user.perform(dependent)
  })
})

describe('moving in', () => {
  it("takes an ordinary address's tokens and ETH, and leaves the account able to send", async () => {
    const { user, client, feeAddress } = await fundedWallet()
    await client.setBalance({ address: feeAddress, value: 0n })
    const { address: from } = await user.ask('addresses.import', {
      source: { kind: 'privateKey', text: '42'.repeat(32) },
    })
    await mined(client, { to: from, value: parseEther('2') })
    const token = await deployOddToken(client, from, { decimals: 6, habit: 'returns nothing' })
    await user.ask('tokens.add', { address: token.address })
    expect(await user.ask('addresses.holdings', { address: from })).toMatchObject({ tokens: [{ balance: 10n ** 9n }] })

    await user.perform({ kind: 'moveIn', from, tokens: [token.address], eth: true })
    const { balance, tokens, notices } = await user.overview()
    expect({ notices, held: tokens[0].balance }).toEqual({ notices: [], held: 10n ** 9n })
    expect(balance).toBeGreaterThan(parseEther('11.95'))
    expect(await client.getBalance({ address: from })).toBeLessThan(parseEther('0.0005'))
    await user.perform(send(1n, PAYEE, { token: token.address }))
  })
})
