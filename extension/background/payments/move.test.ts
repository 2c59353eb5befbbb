import { erc1155Abi, erc20Abi, erc721Abi, parseEther } from 'viem'
import { expect, it } from 'vitest'
import { CLASSICAL_CHOICE, DEFAULT_CHOICE } from '../../core/protocol/choice.ts'
import { deploySupport } from '../../tools/testing/accounts.ts'
import { wholeHistory } from '../../tools/testing/history.ts'
import { deployMock, deployOddToken } from '../../tools/testing/odd-token.ts'
import { fundedWallet, PAYEE, send } from '../../tools/testing/wallet.ts'

/** A funded account of version 1, which is selected, and an empty one of version 2. */
async function stage(options = {}) {
  const wallet = await fundedWallet({ choice: CLASSICAL_CHOICE, ...options })
  const { user, accountId } = wallet
  await user.ask('accounts.create', { name: 'New', choice: DEFAULT_CHOICE, version: 2 })
  const next = { ...(await user.account()), feeAddress: (await user.overview()).feeAddress }
  await user.ask('accounts.select', { accountId })
  return { ...wallet, next, move: { kind: 'move', to: next.id, found: true, moveGas: true } }
}

const texts = ({ warnings }) => warnings.map(({ text }) => text).join('\n')
const carried = ({ steps }) =>
  steps.find(({ choice }) => choice).payments.map(({ token, tokenId, amount }) => [token?.symbol, tokenId, amount])

it('carries ETH, tokens and NFTs in one operation, and then the gas, so that the new account can pay', async () => {
  const wallet = await stage({ choice: DEFAULT_CHOICE })
  const { user, anvil, client, address, feeAddress, next, move } = wallet
  const { coin, deed, ticket } = await deploySupport(anvil)
  const giver = client.account.address
  await coin.send('transfer', address, 250n)
  await deed.send('transferFrom', giver, address, 7n)
  await ticket.send('safeBatchTransferFrom', giver, address, [1n, 2n], [3n, 4n], '0x')
  const mute = await deployOddToken(client, address, { decimals: 0, habit: 'returns nothing' })
  await user.ask('tokens.add', { address: mute.address })
  await wholeHistory(wallet)

  const preview = await user.preview(move)
  expect(preview.steps.map(({ title }) => title)).toEqual(['Move the account', 'Move gas to the new fee address'])
  expect(texts(preview)).toMatch(/not added by you: COIN, DEED.*\n.*allowances.*keeps receiving/)
  expect(texts(preview)).not.toMatch(/Not carried|incomplete/)
  await user.perform(move)

  const read = (contract, abi, functionName, ...args) =>
    client.readContract({ address: contract.address, abi, functionName, args })
  expect(await client.getBalance({ address: next.address })).toBe(parseEther('10'))
  expect(await read(coin, erc20Abi, 'balanceOf', next.address)).toBe(250n)
  expect(await read(mute, erc20Abi, 'balanceOf', next.address)).toBe(1000n)
  expect(await read(deed, erc721Abi, 'ownerOf', 7n)).toBe(next.address)
  expect(await read(ticket, erc1155Abi, 'balanceOfBatch', [next.address, next.address], [1n, 2n])).toEqual([3n, 4n])
  expect((await user.overview()).nonce).toBe(1n)
  expect(await client.getBalance({ address: feeAddress })).toBeLessThan(parseEther('0.01'))
  expect((await user.preview({ ...move, moveGas: false })).blocker.text).toBe('There is nothing to move.')
  await user.ask('accounts.select', { accountId: next.id })
  await user.perform(send(1n))
})

it.each([true, false])('leaves and names what cannot move, and believes no log (eth_simulateV1: %s)', async (has) => {
  const wallet = await stage()
  const { user, node, client, address, next, move } = wallet
  const refusing = await deployOddToken(client, address, { decimals: 0, habit: 'returns false' })
  await user.ask('tokens.add', { address: refusing.address })
  const fickle = await deployMock(client, 'FickleToken', address)
  await fickle.write.setFee([10n])
  const neverHeld = await deployOddToken(client, PAYEE)
  await neverHeld.write.report([PAYEE, address, 5n])
  const stillHeld = await deployOddToken(client, address, { decimals: 0 })
  await stillHeld.write.report([address, PAYEE, 1000n])
  await client.mine({ blocks: 1 })
  await wholeHistory(wallet)
  if (!has)
    node.hook = ({ method }) => (method === 'eth_simulateV1' ? { error: { code: -32601, message: 'No' } } : undefined)

  const preview = await user.preview(move)
  expect(carried(preview)).toEqual([
    [undefined, undefined, parseEther('10')],
    ['FICKLE', undefined, 500n],
    ['ODD', undefined, 1000n],
  ])
  expect(texts(preview)).toContain(`Not carried, because the transfer fails: 1000 ODD (${refusing.address}).`)
  expect(texts(preview)).not.toContain(neverHeld.address)
  expect(texts(preview).includes('gets 450 FICKLE of the 500')).toBe(has)
  await user.perform(move)
  expect(await fickle.read.balanceOf([next.address])).toBe(450n)
  expect(await stillHeld.read.balanceOf([next.address])).toBe(1000n)
})

it('leaves a token that burns gas, pays silently or refuses contracts, and carries the rest', async () => {
  const wallet = await stage()
  const { user, client, address, move } = wallet
  // Only an account that exists can be tried as the contract that it is.
  await user.perform(send(1n))
  const deploy = (habit) => deployMock(client, 'SpamToken', habit, address)
  const [burning, silent, picky] = [await deploy(0), await deploy(1), await deploy(2)]
  await deployOddToken(client, address, { decimals: 0 })
  await wholeHistory(wallet)

  const preview = await user.preview(move)
  expect(carried(preview).map(([symbol]) => symbol)).toEqual([undefined, 'ODD'])
  expect(texts(preview)).toContain(`far more gas than an honest one: 9 SPAM (${burning.address})`)
  expect(texts(preview)).toContain(`reports no transfer in a trial: 9 SPAM (${silent.address})`)
  expect(texts(preview)).toContain(`would fail or be too large with it: 9 SPAM (${picky.address})`)
  await user.perform(move)
})

it('says that the history is incomplete, and carries only added tokens if asked', async () => {
  const wallet = await stage()
  const { user, client, address, move } = wallet
  await deployOddToken(client, address, { decimals: 0 })
  expect(texts(await user.preview(move))).toContain('history of this account is incomplete')
  await wholeHistory(wallet)
  const preview = await user.preview({ ...move, found: false })
  expect(carried(preview)).toHaveLength(1)
  expect(texts(preview)).toContain('you chose added tokens only: 1000 ODD')
})

it('leaves open payments what they need', async () => {
  const wallet = await stage()
  const { user, anvil, client, address, move } = wallet
  const { deed } = await deploySupport(anvil)
  await deed.send('transferFrom', client.account.address, address, 7n)
  await wholeHistory(wallet)
  await user.until(await user.confirm(send(parseEther('4')), 'export'), 'executable')
  await user.confirm({ kind: 'sendNft', contract: deed.address, tokenId: 7n, to: PAYEE, amount: 1n })
  const preview = await user.preview(move)
  expect(carried(preview)).toEqual([[undefined, undefined, parseEther('6')]])
  expect(texts(preview)).toContain('still open keep what they need')
})

it('sets version 2 up first, and moves nothing until that is done', async () => {
  const { user, client, feeAddress, next, move } = await stage({ deploy: false })
  await user.perform({ kind: 'setUpNetwork' })
  const { id: previewId, steps, blocker } = await user.preview(move)
  expect(blocker).toBeNull()
  const at = steps.findIndex(({ choice }) => choice)
  expect(at).toBeGreaterThan(0)
  expect(steps.slice(0, at).every(({ title }) => title.startsWith('Deploy'))).toBe(true)

  await client.setBalance({ address: feeAddress, value: 0n })
  await client.mine({ blocks: 1 })
  const { entryIds } = await user.ask('outbox.confirm', { previewId })
  await user.until(entryIds[at], 'unsent')
  await client.setBalance({ address: feeAddress, value: parseEther('1') })
  await client.mine({ blocks: 1 })
  expect((await user.preview({ kind: 'retry', entryId: entryIds[at] })).blocker.text).toContain('step before')
  expect(await client.getBalance({ address: next.address })).toBe(0n)

  await user.perform(move)
  await user.ask('accounts.select', { accountId: next.id })
  await user.perform(send(1n))
})

it('goes only from version 1 to version 2', async () => {
  const { user, accountId, next, move } = await stage()
  await expect(user.preview({ ...move, to: accountId })).rejects.toThrow('version 1 to one of version 2')
  await user.ask('accounts.select', { accountId: next.id })
  await expect(user.preview(move)).rejects.toThrow('version 1 to one of version 2')
})
