import { erc1155Abi, erc20Abi, erc721Abi, parseEther } from 'viem'
import { expect, it } from 'vitest'
import { deploySupport } from '../../tools/testing/accounts.ts'
import { deployMock } from '../../tools/testing/odd-token.ts'
import { fundedWallet, mined, send } from '../../tools/testing/wallet.ts'

it('finds what an old address holds, sets the network up at its cost, and moves the chosen parts', async () => {
  const { user, client, anvil, address, feeAddress } = await fundedWallet({ version: 2, deploy: false })
  for (const emptied of [address, feeAddress]) await client.setBalance({ address: emptied, value: 0n })
  const source = { kind: 'privateKey', text: '42'.repeat(32) }
  const { address: from } = await user.ask('addresses.import', { source })
  const { coin, deed, ticket } = await deploySupport(anvil)
  const spam = await deployMock(client, 'SpamToken', 0, from)
  await mined(client, { to: from, value: parseEther('3') })
  await coin.send('transfer', from, 40n)
  await deed.send('transferFrom', client.account.address, from, 7n)
  await ticket.send('safeTransferFrom', client.account.address, from, 2n, 5n, '0x')
  await user.ask('tokens.add', { address: coin.address })

  const { assets, complete } = await user.ask('addresses.assets', { address: from })
  const held = assets.map(({ token, amount, isKnown }) => [token.address, [amount, isKnown]])
  expect([Object.fromEntries(held), complete]).toEqual([
    {
      [coin.address]: [40n, true],
      [deed.address]: [1n, false],
      [ticket.address]: [5n, false],
      [spam.address]: [9n, false],
    },
    true,
  ])
  const named = { address: from, contract: ticket.address }
  expect(await user.ask('addresses.nft', { ...named, tokenId: 2n })).toMatchObject({ amount: 5n })
  await expect(user.ask('addresses.nft', { ...named, tokenId: 1n })).rejects.toThrow('does not hold')

  const moveIn = {
    kind: 'moveIn',
    from,
    tokens: [coin.address],
    eth: true,
    amounts: { eth: parseEther('1'), [coin.address]: 15n },
    nfts: [
      { contract: deed.address, tokenId: 7n, amount: 1n },
      { contract: ticket.address, tokenId: 2n, amount: 3n },
    ],
    setUp: true,
  }
  for (const [change, text] of [
    [{ amounts: { [coin.address]: 41n } }, /^COIN: The address holds only/],
    [{ amounts: { eth: parseEther('3') } }, /too much, since gas/],
    [{ nfts: [{ contract: deed.address, tokenId: 8n, amount: 1n }] }, /^DEED #8: The address does not own/],
    [{ tokens: [spam.address] }, /^SPAM: its transfer takes far more gas/],
  ]) {
    expect((await user.preview({ ...moveIn, ...change })).blocker.text).toMatch(text)
  }
  await expect(user.preview({ ...moveIn, amounts: { eth: 0n } })).rejects.toThrow('above 0')
  await expect(user.preview({ ...moveIn, nfts: Array(50).fill(moveIn.nfts[0]) })).rejects.toThrow('at most 50')

  const { steps, warnings, fee } = await user.preview(moveIn)
  expect([steps[0].title, warnings, fee.payer, fee.otherPayers]).toEqual([
    expect.stringMatching(/^Deploy/),
    [],
    from,
    [],
  ])
  await user.perform(moveIn)
  const read = ({ address: contract }, abi, functionName, ...args) =>
    client.readContract({ address: contract, abi, functionName, args })
  expect(await read(coin, erc20Abi, 'balanceOf', address)).toBe(15n)
  expect(await read(deed, erc721Abi, 'ownerOf', 7n)).toBe(address)
  expect(await read(ticket, erc1155Abi, 'balanceOf', address, 2n)).toBe(3n)
  const { balance, feeBalance, notices } = await user.overview()
  expect([balance + feeBalance, notices], 'the float comes out of the chosen amount').toEqual([parseEther('1'), []])
  await user.perform(send(parseEther('0.5')))
})
