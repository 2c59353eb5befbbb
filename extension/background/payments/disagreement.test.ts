// Where the node contradicts the wallet's record, or two rows concern one payment.
import { getAddress, numberToHex, parseEther } from 'viem'
import { describe, expect, it } from 'vitest'
import { CLASSICAL_CHOICE } from '../../core/protocol/choice.ts'
import { emptyWallet, fundedWallet, mined, PAYEE, send, testChain } from '../../tools/testing/wallet.ts'
import { DROP_GRACE_MS } from './outbox/fate.ts'

const stage = (options = {}) => fundedWallet({ choice: CLASSICAL_CHOICE, ...options })
const rotation = { kind: 'rotate', choice: CLASSICAL_CHOICE, moveGas: true }

/** Performs `lost`, forgets its rows, pays 3 wei, and then undoes all of it on the chain. Gives the payment's id. */
async function reorgBehind({ user, client }, lost) {
  await user.perform(send(1n))
  const id = await client.snapshot()
  await user.perform(lost)
  for (const row of await user.rows()) await user.ask('outbox.discard', { entryId: row.id })
  const payment = await user.perform(send(3n))
  await client.revert({ id })
  await client.mine({ blocks: 4 })
  user.skip(DROP_GRACE_MS)
  expect(await user.until(payment.id, 'executable')).toMatchObject({
    actions: ['catchUp'],
    status: expect.stringMatching(/not reached/),
  })
  return payment.id
}

describe('a transfer signed above the nonce that the account now has', () => {
  it('lets earlier nonces be used, and holds up the account again when its own comes', async () => {
    const staged = await stage()
    const { user } = staged
    const entryId = await reorgBehind(staged, send(2n))
    await user.perform(send(4n))
    const next = await user.confirm(send(5n))
    expect(await user.rows()).toMatchObject([{ state: 'queued' }, { state: 'done' }, { actions: ['resend', 'cancel'] }])
    await user.confirm({ kind: 'cancel', entryId })
    await user.until(next, 'done')
    expect((await user.overview()).balance).toBe(parseEther('10') - 10n)
  })

  it.each([
    ['resend', 'done', 4n],
    ['cancel', 'cancelled', 1n],
  ])('holds up an equal payment, catches up, and can then be given to %s', async (kind, state, spent) => {
    const staged = await stage()
    const { user } = staged
    const entryId = await reorgBehind(staged, send(2n))
    const again = await user.confirm(send(3n))
    expect((await user.rows())[0]).toMatchObject({ id: again, state: 'queued' })
    await user.perform({ kind: 'catchUp', entryId })
    await user.ask('outbox.discard', { entryId: again })
    await user.until(await user.confirm({ kind, entryId }), state)
    expect((await user.overview()).balance).toBe(parseEther('10') - spent)
  })

  it('ends when other keys rule at its nonce', async () => {
    const staged = await stage()
    const entryId = await reorgBehind(staged, rotation)
    await staged.user.perform(send(4n))
    expect((await staged.user.until(entryId, 'expired')).status).toMatch(/other keys rule/)
    await staged.user.perform(send(5n))
  })
})

it('keeps a mined transfer pending while the node still gives the state from before it', async () => {
  const { user, node, client } = await stage()
  await user.perform(send(1n))
  const before = await client.getBalance({ address: PAYEE })
  const stale = numberToHex(await client.getBlockNumber())
  node.hook = ({ method, params }) => void (method === 'eth_call' && (params[1] = stale))
  const id = await user.confirm(send(2n))
  await user.until(id, 'pending')
  await expect.poll(() => client.getBalance({ address: PAYEE })).toBe(before + 2n)
  expect((await user.rows())[0].state).toBe('pending')
  node.hook = undefined
  await user.until(id, 'done')
})

it('signs the next payment at the next nonce, though one answer came from a block after the head', async () => {
  const { user, node, client } = await stage()
  await client.setAutomine(false)
  await user.until(await user.confirm(send(1n)), 'pending')
  const next = await user.confirm(send(2n))
  const head = numberToHex(await client.getBlockNumber())
  let answersAhead = 0
  node.hook = ({ method, params }) => {
    if (method === 'eth_getBlockByNumber' && params[0] === 'latest') params[0] = head
    if (method === 'eth_call' && answersAhead-- > 0) params[1] = 'latest'
  }
  await client.mine({ blocks: 1 })
  answersAhead = 1
  expect(await user.rows()).toMatchObject([{ state: 'queued' }, { state: 'pending' }])
  node.hook = undefined
  await client.setAutomine(true)
  expect((await user.until(next, 'done')).nonce).toBe(1n)
})

it("keeps a rotation's gas move waiting while the node does not show the rotation", async () => {
  const { user, node } = await stage()
  node.hook = ({ method }) => ({ eth_getTransactionReceipt: { result: null }, eth_getLogs: { result: [] } })[method]
  const id = await user.confirm(rotation)
  await expect.poll(async () => (await user.rows())[1].status, { timeout: 30_000 }).toMatch(/does not show by what/)
  expect((await user.rows())[0].state).toBe('queued')
  node.hook = undefined
  await user.until(id, 'done')
})

it('keeps open payments in sight when the node of a public network gives another first block', async () => {
  const chain = await testChain({ chainId: 1 })
  const { user, node } = await stage({ chain })
  const id = await user.confirm(send(1n), 'export')
  await user.until(id, 'executable')
  node.hook = async ({ method, params }, forward) => {
    if (method !== 'eth_getBlockByNumber' || params[0] !== '0x0') return
    return { result: { ...(await forward()).result, hash: `0x${'11'.repeat(32)}` } }
  }
  expect(await user.rows()).toMatchObject([{ id, actions: ['resend', 'cancel'] }])
})

it('does not let a new network take the place of a known one', async () => {
  const { node } = await testChain({ chainId: 1, deploy: false })
  const user = emptyWallet()
  const saving = user.ask('networks.save', { name: 'Free testnet', rpcUrl: node.url, chainId: null })
  await expect(saving).rejects.toThrow('chain 1, which is Ethereum')
  expect((await user.wallet.settings.get()).networks).toEqual([])
})

it("submits one account's export from another account of the wallet", async () => {
  const { user, client, accountId } = await stage()
  const entryId = await user.confirm(send(1n), 'export')
  await user.until(entryId, 'executable')
  const { file } = await user.ask('outbox.signed', { entryId })
  await user.ask('accounts.create', { name: 'Second', choice: CLASSICAL_CHOICE })
  await mined(client, { to: (await user.overview()).feeAddress, value: parseEther('1') })
  await user.perform({ kind: 'submit', file })
  await user.ask('accounts.select', { accountId })
  await user.until(entryId, 'done')
})

it('makes a first call to a contract that looks for the code of its caller', async () => {
  const { user, client } = await stage()
  const to = getAddress(`0x${'c0de'.repeat(10)}`)
  await client.setCode({ address: to, bytecode: '0x333b6008575f5ffd5b00' }) // Reverts unless CALLER has code.
  expect((await user.perform({ kind: 'calls', calls: [{ to, value: 0n, data: '0x01' }] })).status).toBe('Done.')
})

it('shows one row when a refused deposit is made again as the same transaction', async () => {
  const { user, node } = await stage()
  const deposit = { kind: 'deposit', amount: parseEther('1') }
  node.hook = ({ method }) =>
    method === 'eth_sendRawTransaction' ? { error: { code: -32000, message: 'txpool is full' } } : undefined
  await user.until(await user.confirm(deposit), 'executable')
  node.hook = undefined
  await user.perform(deposit)
  expect(await user.rows()).toHaveLength(1)
  expect((await user.overview()).balance).toBe(parseEther('11'))
})
