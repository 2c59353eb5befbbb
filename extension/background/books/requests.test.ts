import { parseEther } from 'viem'
import { generatePrivateKey, privateKeyToAccount } from 'viem/accounts'
import { expect, it } from 'vitest'
import { CLASSICAL_CHOICE } from '../../core/protocol/choice.ts'
import { prunedBefore, throughContract } from '../../tools/testing/books.ts'
import { brief } from '../../tools/testing/history.ts'
import { deployOddToken } from '../../tools/testing/odd-token.ts'
import { fundedWallet, mined, send } from '../../tools/testing/wallet.ts'

async function stage() {
  const staged = await fundedWallet({ choice: CLASSICAL_CHOICE })
  const { user, accountId, client, address } = staged
  const list = () => user.ask('requests.list', { accountId, sync: true })
  return {
    ...staged,
    list,
    request: async (amount, token = null) => (await user.ask('requests.create', { accountId, token, amount })).id,
    pay: (value) => mined(client, { to: address, value }),
    /** Oldest first. */
    states: async () => (await list()).requests.map(({ state, received }) => [state, received]).reverse(),
  }
}

it('takes only later payments in the very token, each for one request, and follows a reorg', async () => {
  const { user, client, node, address, request, states, list } = await stage()
  const [token, fake] = [
    await deployOddToken(client, client.account.address),
    await deployOddToken(client, client.account.address),
  ]
  const give = async (what, amount) =>
    client.waitForTransactionReceipt({ hash: await what.write.transfer([address, amount]) })
  await expect(request(5n, token.address)).rejects.toThrow('not added')
  await expect(request(0n)).rejects.toThrow('above 0')
  await user.ask('tokens.add', { address: token.address })
  await give(token, 50n)
  const first = await request(50n, token.address)
  await request(50n, token.address)
  await give(fake, 50n)
  expect(await states()).toEqual([
    ['open', 0n],
    ['open', 0n],
  ])

  await give(token, 50n)
  user.restart()
  expect(await states()).toEqual([
    ['paid', 50n],
    ['open', 0n],
  ])
  await user.ask('requests.remove', { id: first })
  await give(token, 20n)
  expect(await states()).toEqual([['partly', 20n]])

  const snapshot = await client.snapshot()
  await give(token, 31n)
  expect(await states()).toEqual([['overpaid', 51n]])
  await client.revert({ id: snapshot })
  await client.mine({ blocks: 2 })
  expect(await states()).toEqual([['partly', 20n]])

  node.hook = () => ({ status: 502 })
  expect(await list()).toMatchObject({
    requests: [{ state: 'partly' }],
    problem: expect.stringContaining('The node at'),
  })
})

it('finds the coin that an account gets before it exists, and says when there is no record of it', async () => {
  const { user, client, node, address, accountId, request, states, list, pay } = await stage()
  const sender = client.account.address
  await request(parseEther('10'))
  await user.perform({ kind: 'deposit', amount: parseEther('2') })
  await pay(1n)
  expect(await states()).toEqual([['open', 0n]])
  const { transactionHash: hash } = await pay(parseEther('10'))
  expect((await list()).requests).toMatchObject([
    { state: 'paid', confirmations: 1, payments: [{ record: { hash, from: sender } }] },
  ])

  await request(7n)
  await mined(client, throughContract(address, 7n))
  await request(7n)
  await request(9n)
  await pay(9n)
  await client.mine({ blocks: 3 })
  node.hook = prunedBefore(await client.getBlockNumber())
  const unrecorded = [
    ['paid', parseEther('10')],
    ['probably', 7n],
    ['open', 0n],
    ['probably', 9n],
  ]
  expect(await states()).toEqual(unrecorded)

  // Creation changes nothing, and a node with old balances then finds the transaction.
  await user.perform(send())
  expect(await states()).toEqual(unrecorded)
  node.hook = undefined
  const { rows, ...status } = await user.ask('history.sync', { accountId, deposits: true, again: true })
  expect(await states()).toEqual(unrecorded.with(3, ['paid', 9n]))
  expect(status).toMatchObject({ complete: true, unlogged: 0n, differences: [] })
  expect([rows[1], rows.at(-1)].map(brief)).toEqual([
    ['created', ['in', null, 7n]],
    ['received', ['in', sender, parseEther('10')]],
  ])

  // What an undone operation had sent comes back, and is no payment.
  const snapshot = await client.snapshot()
  await user.perform(send(11n))
  await request(11n)
  await client.revert({ id: snapshot })
  await client.mine({ blocks: 3 })
  expect((await states()).map(([state]) => state)).toEqual(['paid', 'probably', 'open', 'paid', 'open'])
})

it('does not count what an imported address moves in', async () => {
  const { user, client, address, request, states } = await stage()
  const key = generatePrivateKey()
  const old = privateKeyToAccount(key)
  await user.ask('addresses.import', { source: { kind: 'privateKey', text: key } })
  await client.setBalance({ address: old.address, value: 10n ** 18n })
  await user.until(await user.confirm(send(1n)), 'done')
  await request(100n)
  await mined(client, { account: old, to: address, value: 5000n })
  expect(await states()).toEqual([['open', 0n]])
})
