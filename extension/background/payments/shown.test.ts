// Can what is signed differ from what was shown?
import { getAddress, parseEther, parseTransaction } from 'viem'
import { expect, it } from 'vitest'
import { fromJson, toJson } from '../../core/base/json.ts'
import { CLASSICAL_CHOICE } from '../../core/protocol/choice.ts'
import { deployOddToken } from '../../tools/testing/odd-token.ts'
import { fundedWallet, mined, PASSWORD, send, testChain } from '../../tools/testing/wallet.ts'

const stage = () => fundedWallet({ choice: CLASSICAL_CHOICE })
const [SHOP, THIEF] = ['5a', '7e'].map((byte) => getAddress(`0x${byte.repeat(20)}`))
const edit = (area, key, change) => area.items.set(key, toJson(change(fromJson(area.items.get(key)))))

async function whileLocked(user, tamper, { restartBrowser = false } = {}) {
  await user.ask('wallet.lock')
  await user.rows().catch(() => {})
  user.restart()
  await tamper()
  if (restartBrowser) user.session.items.clear()
  await user.ask('wallet.unlock', { password: PASSWORD })
}

async function queue({ user, node }, ...intents) {
  const previews = []
  for (const intent of intents) previews.push(await user.preview(intent))
  node.hook = () => 'cut'
  const ids = []
  for (const { id } of previews) ids.push((await user.ask('outbox.confirm', { previewId: id })).entryIds[0])
  await user.rows()
  const id = ids.at(-1)
  return { id, ids, key: `outbox.${id}`, release: () => (node.hook = undefined) }
}

function putBack(user, id, text) {
  user.local.items.set(`outbox.${id}`, text)
  const index = [...user.local.items.keys()].find((key) => /^outbox(\.index)?$/.test(key))
  edit(user.local, index, (ids) => ({ ...ids, items: [...new Set([...ids.items, id])] }))
}

async function settled(user, id) {
  const state = async () => (await user.rows()).find((row) => row.id === id).state
  await expect.poll(state, { timeout: 30_000 }).toMatch(/done|unsent/)
}

async function secondAddress({ user, client }) {
  const { address } = await user.ask('addresses.import', {
    source: { kind: 'privateKey', text: `0x${'11'.repeat(32)}` },
  })
  await mined(client, { to: address, value: parseEther('10') })
  return address
}

it('signs no transfer for a row of an unknown kind that reads "Pays nobody"', async () => {
  const staged = await stage()
  const { user } = staged
  const { id: entryId, key, release } = await queue(staged, send(7n, SHOP))
  const next = { ...(await user.wallet.vault.read()).accounts[0].keys[0].keys, owner: THIEF } // All of it is public.
  const action = {
    kind: 'x',
    deadline: 2n ** 40n,
    calls: [],
    next,
    receiver: THIEF,
    amount: parseEther('9'),
    message: '',
  }
  await whileLocked(user, () => {
    edit(user.local, key, (row) => ({ ...row, request: { ...row.request, action } }))
    release()
  })
  await user.until(entryId, 'unsent')
  // An honest node's estimate fails, and only that blocks it. This node says that all is well.
  staged.node.hook = ({ method }) => (method === 'eth_estimateGas' ? { result: '0x40000' } : undefined)
  await expect(user.preview({ kind: 'retry', entryId })).rejects.toThrow()
})

it('pays a row once, though the row ahead of it was withdrawn and it is put back', async () => {
  const staged = await stage()
  const { user, client } = staged
  const { id, ids, key, release } = await queue(staged, send(1n, THIEF), send(7n, SHOP))
  const queued = user.local.items.get(key)
  await user.ask('outbox.discard', { entryId: ids[0] })
  release()
  await user.until(id, 'done')
  await whileLocked(user, () => putBack(user, id, queued), { restartBrowser: true })
  await settled(user, id)
  expect(await client.getBalance({ address: SHOP })).toBe(7n)
})

it('does not sign a withdrawn row that is put back', async () => {
  const staged = await stage()
  const { user, client } = staged
  const { id, key, release } = await queue(staged, send(7n, SHOP))
  const queued = user.local.items.get(key)
  await user.ask('outbox.discard', { entryId: id })
  await whileLocked(user, () => (putBack(user, id, queued), release()), { restartBrowser: true })
  await settled(user, id)
  expect(await client.getBalance({ address: SHOP })).toBe(0n)
})

it('pays a row of an ordinary address once, though it is put back', async () => {
  const staged = await stage()
  const { user, client, address } = staged
  const { id, key, release } = await queue(staged, { kind: 'deposit', amount: 5n })
  const queued = user.local.items.get(key)
  release()
  await user.until(id, 'done')
  await whileLocked(user, () => putBack(user, id, queued), { restartBrowser: true })
  await settled(user, id)
  expect(await client.getBalance({ address })).toBe(parseEther('10') + 5n)
})

it('shows no token amount by decimals that the contract denies', async () => {
  const staged = await stage()
  const { user, client, address } = staged
  const { address: token } = await deployOddToken(client, address, { decimals: 6 })
  await user.ask('tokens.add', { address: token })
  const { id: entryId, key, release } = await queue(staged, send(900_000_000n, SHOP, { token }))
  // As version 1 leaves a profile: no copies in the vault, and no seal.
  await user.wallet.vault.update(({ guard, ...contents }) => contents)
  await whileLocked(user, () => {
    edit(user.local, key, ({ seal, ...row }) => row)
    user.local.items.set('settings', user.local.items.get('settings').replace('"decimals":6', '"decimals":9'))
    release()
  })
  await user.until(entryId, 'unsent')
  const { steps } = await user.preview({ kind: 'retry', entryId })
  expect(steps[0].payments[0].token.decimals).toBe(6)
})

it('shows the address from which a deposit is really sped up', async () => {
  const staged = await stage()
  const { user, client } = staged
  const other = await secondAddress(staged)
  await client.setAutomine(false)
  const entryId = await user.confirm({ kind: 'deposit', amount: parseEther('3') })
  await user.until(entryId, 'pending')
  await whileLocked(user, () => edit(user.local, `outbox.${entryId}`, (row) => ((row.attempts[0].payer = other), row)))
  const { steps, warnings } = await user.preview({ kind: 'speedUp', entryId })
  expect(steps[0].from).toBe(other)
  expect(warnings.map(({ code }) => code)).toContain('unsealed')
})

it('signs a follow-up for the network of its review', async () => {
  const { user, client } = await stage()
  await client.setAutomine(false)
  const entryId = await user.confirm({ kind: 'deposit', amount: 5n })
  await user.until(entryId, 'pending')
  const { id: previewId } = await user.preview({ kind: 'speedUp', entryId })
  // The row names a chain that the wallet has no node for, so nothing leaves this machine.
  await whileLocked(user, () => edit(user.local, `outbox.${entryId}`, (row) => ({ ...row, chainId: 424242 })))
  await expect(user.ask('outbox.confirm', { previewId })).rejects.toThrow('moved on')
  const { attempts } = fromJson(user.local.items.get(`outbox.${entryId}`))
  expect(parseTransaction(attempts.at(-1).raw).chainId).toBe(31337)
})

it('names everyone who pays a part of the fee', async () => {
  const staged = await stage()
  const { user } = staged
  const { id, fee } = await user.preview(
    { kind: 'rotate', choice: CLASSICAL_CHOICE, moveGas: true },
    await secondAddress(staged),
  )
  const { steps } = (await user.wallet.previews.get()).find((stored) => stored.id === id)
  for (const { terms } of steps) expect(toJson(fee)).toContain(terms.payer)
})

it('does not try again a rotation to keys that have since been rotated away', async () => {
  const staged = await stage()
  const { user, node, feeAddress } = staged
  const rotate = { kind: 'rotate', choice: CLASSICAL_CHOICE, moveGas: true }
  const second = await testChain({ chainId: 1337 })
  await mined(second.client, { to: feeAddress, value: parseEther('10') })
  await user.perform(rotate)
  await user.overview()
  await user.use(second.node.url, 'Second')
  const reuse = (await user.overview()).newerKeys.hash
  const { id: entryId, release } = await queue({ user, node: second.node }, { ...rotate, moveGas: false, reuse })
  user.skip(61 * 60_000)
  release()
  await user.ask('wallet.unlock', { password: PASSWORD })
  await user.until(entryId, 'unsent')
  await user.use(node.url)
  await user.perform(rotate) // Those keys have leaked.
  await user.overview()
  await user.use(second.node.url, 'Second')
  await expect(user.preview({ ...rotate, reuse })).rejects.toThrow('newest keys')
  await expect(user.preview({ kind: 'retry', entryId })).rejects.toThrow('out of date')
})
