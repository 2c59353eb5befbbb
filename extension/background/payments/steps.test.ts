// Rows that depend on each other, and single false answers at the worst moment.
import { getAddress, parseEther, parseGwei, toFunctionSelector } from 'viem'
import { expect, it } from 'vitest'
import { operationTransaction } from '../../core/protocol/calldata.ts'
import { CLASSICAL_CHOICE } from '../../core/protocol/choice.ts'
import { fundedWallet, mined, PASSWORD, send } from '../../tools/testing/wallet.ts'

const stage = (options = {}) => fundedWallet({ choice: CLASSICAL_CHOICE, ...options })
const SHOP = getAddress(`0x${'5a'.repeat(20)}`)
const batch = { kind: 'payMany', token: null, payees: [{ to: SHOP, amount: 7n }] }
const rotate = { kind: 'rotate', choice: CLASSICAL_CHOICE, moveGas: true }
const row = async (user, id) => (await user.rows()).find((it) => it.id === id)
const word = (nonce) => `${nonce}`.padStart(64, '0')
const submit = async (client, operation) => mined(client, await operationTransaction(operation))

it('keeps an exported signature from the node while Send again is only reviewed', async () => {
  const { user, node } = await stage()
  const entryId = await user.confirm(send(7n, SHOP), 'export')
  await user.until(entryId, 'executable')
  const { ecdsa } = (await user.wallet.outbox.get(entryId)).operation.signatures
  node.hook = ({ method }) =>
    method === 'eth_sendRawTransaction' ? { error: { code: -32000, message: 'txpool is full' } } : undefined
  await expect(user.confirm({ kind: 'cancel', entryId })).rejects.toThrow('refused')
  await user.until(entryId, 'executable')
  const leaks = () => node.requests.filter(({ params }) => JSON.stringify(params).includes(ecdsa.slice(2)))
  expect(leaks()).toEqual([])
  await user.preview({ kind: 'resend', entryId })
  expect(leaks().map(({ method }) => method)).toEqual([])
})

it('does not expire a paid list on one answer with a nonce that is too low', async () => {
  const { user, node, client, address } = await stage()
  await user.perform(send(1n))
  const entryId = await user.confirm(batch, 'export')
  await user.until(entryId, 'executable')
  user.restart()
  await submit(client, (await user.wallet.outbox.get(entryId)).operation)
  await client.increaseTime({ seconds: 8 * 86_400 })
  await client.mine({ blocks: 1 })
  const { data } = await client.call({ to: address, data: toFunctionSelector('state()') })
  const keysHash = data.slice(66, 130)
  node.hook = async ({ method }, forward) => {
    const { result } = method === 'eth_call' ? await forward() : {}
    if (!result?.includes(keysHash + word(2))) return
    node.hook = undefined
    return { result: result.replace(keysHash + word(2), keysHash + word(1)) }
  }
  user.skip(8 * 86_400_000)
  await user.ask('wallet.unlock', { password: PASSWORD })
  await user.rows()
  expect((await row(user, entryId)).state).toBe('done')
  expect(await client.getBalance({ address: SHOP })).toBe(7n)
})

it('does not stay Done on one receipt from a block that is gone', async () => {
  const { user, chain, node, client } = await stage()
  const { user: other } = await stage({ chain })
  const rival = await other.confirm(send(1n), 'export')
  await other.until(rival, 'executable')
  const snapshot = await client.snapshot()
  const { id, hash } = await user.perform(send(7n, SHOP))
  const stale = await client.request({ method: 'eth_getTransactionReceipt', params: [hash] })
  await client.revert({ id: snapshot })
  await submit(client, (await other.wallet.outbox.get(rival)).operation)
  await client.mine({ blocks: 2 })
  node.hook = ({ method, params }) => {
    if (method !== 'eth_getTransactionReceipt' || params[0] !== hash) return
    node.hook = undefined
    return { result: stale }
  }
  await user.rows()
  await client.mine({ blocks: 2 })
  expect(await client.getBalance({ address: SHOP })).toBe(0n)
  expect((await row(user, id)).state).toBe('replaced')
})

it('does not pay twice when a reorg revives a row that was tried again', async () => {
  const { user, chain, client } = await stage()
  const { user: other } = await stage({ chain })
  const rival = await other.confirm(send(1n), 'export')
  await other.until(rival, 'executable')
  const entryId = await user.confirm(send(7n, SHOP), 'export')
  await user.until(entryId, 'executable')
  const { operation } = await user.wallet.outbox.get(entryId)
  const snapshot = await client.snapshot()
  await submit(client, (await other.wallet.outbox.get(rival)).operation)
  await user.until(entryId, 'replaced')
  const { id: previewId } = await user.preview({ kind: 'retry', entryId })
  user.restart()
  // The reorg comes during the review, and the original wins.
  await client.revert({ id: snapshot })
  await submit(client, operation)
  await client.mine({ blocks: 2 })
  await user.ask('outbox.confirm', { previewId })
  await expect.poll(async () => (await user.rows()).map(({ state }) => state)).toEqual(['unsent', 'done'])
  expect(await client.getBalance({ address: SHOP })).toBe(7n)
})

it('does not move all gas away by Try again while the rotation before it has not happened', async () => {
  const { user, client } = await stage()
  const { id: previewId } = await user.preview(rotate)
  await client.setNextBlockBaseFeePerGas({ baseFeePerGas: parseGwei('50') })
  await client.mine({ blocks: 1 })
  const [rotation, entryId] = (await user.ask('outbox.confirm', { previewId })).entryIds
  await user.until(entryId, 'unsent')
  await client.setNextBlockBaseFeePerGas({ baseFeePerGas: parseGwei('0.5') })
  await client.mine({ blocks: 1 })
  expect((await user.preview({ kind: 'retry', entryId })).blocker.text).toContain('step before')
  await user.perform({ kind: 'retry', entryId: rotation })
  expect((await user.preview({ kind: 'retry', entryId })).blocker?.text ?? '').not.toContain('step before')
})

it('sends the next step although the Done step before it was dismissed', async () => {
  const { user, client } = await stage()
  await client.setAutomine(false)
  const { id: previewId } = await user.preview(rotate)
  const [first, second] = (await user.ask('outbox.confirm', { previewId })).entryIds
  await user.until(first, 'pending')
  await user.ask('wallet.lock')
  await client.mine({ blocks: 1 })
  await client.setAutomine(true)
  await user.wallet.tracker.look(31337)
  expect((await user.wallet.outbox.get(first)).state).toBe('done')
  await user.ask('outbox.discard', { entryId: first })
  await user.ask('wallet.unlock', { password: PASSWORD })
  await user.until(second, 'done')
  expect(await row(user, first)).toBeUndefined()
})

it('goes on by itself after one failure at the start of a row that has waited', async () => {
  const { user, node, client } = await stage()
  await client.setAutomine(false)
  await user.until(await user.confirm(send(1n)), 'pending')
  await user.confirm(send(7n, SHOP))
  await user.wallet.tracker.look(31337)
  node.hook = ({ method }) => {
    if (method !== 'eth_chainId') return
    node.hook = undefined
    return { status: 200, body: 'gateway hiccup' }
  }
  await client.mine({ blocks: 1 })
  await client.setAutomine(true)
  await expect.poll(() => client.getBalance({ address: SHOP }), { timeout: 12_000 }).toBe(7n)
})

it('loses neither of two equal deposits when the node refuses one broadcast', async () => {
  const { user, node, client, address } = await stage()
  const deposit = { kind: 'deposit', amount: 7n }
  const previews = [await user.preview(deposit), await user.preview(deposit)]
  node.hook = ({ method }) => {
    if (method !== 'eth_sendRawTransaction') return
    node.hook = undefined
    return { error: { code: -32000, message: 'txpool is full' } }
  }
  const ids = []
  for (const { id } of previews) ids.push(...(await user.ask('outbox.confirm', { previewId: id })).entryIds)
  for (let i = 0; i < 4; i++) await user.rows()
  const paid = ((await client.getBalance({ address })) - parseEther('10')) / 7n
  expect({ paid, rows: (await user.rows()).map(({ id }) => id).reverse() }).toEqual({ paid, rows: ids })
})
