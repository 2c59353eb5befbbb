// No leaf signs twice. `recordedWallet` checks that at the end of each test.
import { keccak256 } from 'viem'
import { describe, expect, it } from 'vitest'
import { fromBehind } from '../../tools/testing/public-node.ts'
import { emptyWallet, PASSWORD, saveBackup } from '../../tools/testing/wallet.ts'
import { DROP_GRACE_MS } from './outbox/fate.ts'
import {
  copyOf,
  pay,
  putBack,
  recordedWallet,
  signingOf,
  skipLeaves,
  snapshotOf,
  storageIsFull,
} from './test/devices.ts'

async function registered(options = {}) {
  const staged = await recordedWallet(options)
  await staged.user.perform(pay(1n))
  const { publicKey } = await staged.device()
  return { ...staged, publicKey, leaves: () => staged.recorder.leavesOf(publicKey) }
}

const COPIED = { express: false, why: expect.stringContaining('copied or put back') }

it('is a check that fails for a store that forgets a leaf, or hands out a key again', async () => {
  const repeats = [expect.stringMatching(/^leaf 0 of/), expect.stringMatching(/^registration of/)]
  const { user, device } = await registered({ repeats })
  const { update } = user.durable
  const [first] = user.durable.items.values()
  user.durable.update = (key, change) => update(key, () => change(first))
  const { devices } = user.wallet
  const [key, get] = [await device(), devices.get]
  devices.get = async () => ({ ...key, nextLeaf: 9 })
  await user.perform(pay(2n))
  const entryId = await user.confirm(pay(3n))
  expect((await user.until(entryId, 'executable')).status).toContain('signed a later payment')

  devices.get = get
  devices.renew = async () => key
  await user.until(await user.confirm({ kind: 'cancel', entryId }), 'cancelled')
  devices.get = async () => null
  await user.perform(pay(4n))
})

it('reuses the signature to speed up and to send again, and takes a new leaf for each cancellation', async () => {
  const { user, client, leaves, exported, saveFiles, received } = await registered()
  await client.setAutomine(false)
  const entryId = await user.confirm(pay(2n))
  await user.until(entryId, 'pending')
  await user.confirm({ kind: 'speedUp', entryId })
  await client.dropTransaction({ hash: (await user.rows())[0].hash })
  user.skip(DROP_GRACE_MS)
  await user.until(entryId, 'executable')
  await user.confirm({ kind: 'resend', entryId })
  await saveFiles(entryId)
  expect(leaves()).toEqual([0])
  await user.confirm({ kind: 'cancel', entryId })
  await user.confirm({ kind: 'speedUp', entryId })
  await client.setAutomine(true)
  await client.mine({ blocks: 1 })
  await user.until(entryId, 'cancelled')
  expect(leaves()).toEqual([0, 1, 2])

  const { id } = await exported(pay(3n))
  await user.confirm({ kind: 'cancel', entryId: id }, 'export')
  await saveFiles(id)
  await user.perform({ kind: 'resend', entryId: id })
  expect(leaves()).toEqual([0, 1, 2, 3, 4])
  expect(await received()).toBe(4n)
})

it('lets no signature out that full storage has not taken, and spends one leaf on all its tries', async () => {
  const { user, scope, leaves, device, received } = await registered()
  const { id: previewId } = await user.preview(pay(2n))
  user.durable.fault = (method) => void (method === 'committed' && (user.local.fault = storageIsFull))
  const [entryId] = (await user.ask('outbox.confirm', { previewId })).entryIds
  for (let i = 0; i < 3; i++) await user.wallet.tracker.look(scope.chainId)
  expect(leaves()).toEqual([])
  expect((await device()).nextLeaf).toBe(1)
  user.durable.fault = user.local.fault = undefined
  await user.until(entryId, 'done')
  expect(leaves()).toEqual([0])
  expect(await received()).toBe(3n)
})

it('goes on from its own leaf after a reorg, also of the registration', async () => {
  const { user, client, recorder, device, received } = await recordedWallet()
  const id = await client.snapshot()
  const rows = [await user.perform(pay(1n)), await user.perform(pay(2n))]
  await client.revert({ id })
  await client.mine({ blocks: 4 })
  user.skip(DROP_GRACE_MS)
  await user.until(rows[0].id, 'executable')
  await user.perform({ kind: 'resend', entryId: rows[0].id })
  await user.until(await user.confirm({ kind: 'cancel', entryId: rows[1].id }), 'cancelled')
  await user.perform(pay(4n))
  expect(recorder.leavesOf((await device()).publicKey)).toEqual([0, 1, 2])
  expect(recorder.registrations()).toBe(1)
  expect(await received()).toBe(5n)
})

it('goes on from its own leaf when the node lags, or claims to have taken what it drops', async () => {
  const { user, node, client, leaves, received } = await registered()
  const behind = fromBehind(Number(await client.getBlockNumber()))
  await user.perform(pay(2n))
  for (const { id } of await user.rows()) await user.ask('outbox.discard', { entryId: id })
  user.restart()
  node.hook = (request, forward) =>
    request.method === 'eth_sendRawTransaction' ? { result: keccak256(request.params[0]) } : behind(request, forward)
  const entryId = await user.confirm(pay(4n))
  await user.until(entryId, 'pending')
  node.hook = undefined
  await user.until(entryId, 'replaced')
  await user.perform({ kind: 'retry', entryId })
  expect(leaves()).toEqual([0, 1, 2])
  expect(await received()).toBe(7n)
})

it('never takes its leaf from the chain: a lower one changes nothing, and a higher one retires the key for good', async () => {
  const { user, client, address, leaves } = await registered()
  const status = async () => BigInt(await client.getStorageAt({ address, slot: '0x0' }))
  async function moveLeaf(by: bigint) {
    const value = `0x${((await status()) + (by << 136n)).toString(16).padStart(64, '0')}`
    await client.setStorageAt({ address, index: 0, value })
    await client.mine({ blocks: 1 })
  }
  await user.perform(pay(2n))
  await moveLeaf(-1n)
  await user.perform(pay(3n))
  await moveLeaf(1n)
  expect(await signingOf(user)).toMatchObject(COPIED)
  await moveLeaf(-1n)
  expect(await signingOf(user)).toMatchObject(COPIED)
  expect(leaves()).toEqual([0, 1])
})

it('keeps the key out of backups, copies of the vault and answers, and loses it in a restore', async () => {
  const { user, node, accountId, publicKey, leaves, exported } = await registered()
  const [{ secret }] = user.durable.items.values()
  const file = await saveBackup(user)
  const { id, file: operation } = await exported(pay(2n))
  await user.perform({ kind: 'resend', entryId: id })
  const outside = [
    snapshotOf(user, ['local', 'session', 'bulk']),
    await user.wallet.vault.read(),
    await user.ask('devices.list', { accountId }),
    operation,
    node.requests,
  ]
  const plain = (_, value) => (value instanceof Map ? [...value] : typeof value === 'bigint' ? `${value}` : value)
  expect(JSON.stringify(outside, plain)).not.toContain(secret)
  expect(JSON.stringify(await user.wallet.vault.read(), plain)).not.toContain(publicKey)

  // Even with the device's records beside it, a restored wallet has no key.
  const restored = putBack(emptyWallet(), snapshotOf(user, ['durable']))
  for (const wallet of [restored, user]) {
    await wallet.ask('backup.restore', { file, password: PASSWORD })
    expect(wallet.durable.items.size).toBe(0)
    expect(await signingOf(wallet)).toMatchObject({ express: false, why: expect.stringContaining('no key yet') })
  }
  expect(leaves()).toEqual([0])
})

describe('a profile that is copied or put back', () => {
  it('retires the key once the chain shows the other copy, and then each copy has its own', async () => {
    const { user, accountId, leaves, received } = await registered()
    const copy = copyOf(user)
    const { id: previewId } = await copy.preview(pay(4n))
    await user.perform(pay(2n))
    const [entryId] = (await copy.ask('outbox.confirm', { previewId })).entryIds
    await copy.until(entryId, 'unsent')
    expect((await copy.perform({ kind: 'retry', entryId })).summary.signing).toMatchObject(COPIED)
    expect((await user.perform(pay(8n))).summary.signing.express).toBe(false)
    for (const each of [copy, user]) expect((await each.perform(pay(16n))).summary.signing.express).toBe(true)
    expect((await user.ask('devices.list', { accountId })).devices).toMatchObject([{ own: false }, { own: true }])
    expect(leaves()).toEqual([0])
    expect(await received()).toBe(47n)
  })

  it('retires it for a signature that only a stored row shows, and for one that only the chain shows', async () => {
    const { user, leaves, exported } = await registered()
    const [whole, record] = [snapshotOf(user), snapshotOf(user, ['durable'])]
    const { id: entryId } = await exported(pay(2n))
    putBack(user, record)
    expect(await signingOf(user, { kind: 'cancel', entryId })).toMatchObject(COPIED)
    await user.perform({ kind: 'resend', entryId })
    putBack(user, whole)
    expect((await user.perform(pay(3n))).summary.signing).toMatchObject(COPIED)
    expect(leaves()).toEqual([0])
  })

  it('does not use a record whose leaf was edited', async () => {
    const { user, exported } = await registered()
    const { id: entryId } = await exported(pay(2n))
    for (const record of user.durable.items.values()) record.nextLeaf = 5
    expect(await signingOf(user, { kind: 'cancel', entryId })).toMatchObject({ express: false })
  })
})

it("signs with a key's 1,024th leaf, and registers a new key with the payment after it", async () => {
  const staged = await registered()
  const { user, client, accountId, scope, leaves, device, received } = staged
  await skipLeaves(staged, 1023)
  const spent = await device()
  await client.setAutomine(false)
  const ids = [await user.confirm(pay(2n))]
  await user.until(ids[0], 'pending')
  expect(await signingOf(user, { kind: 'cancel', entryId: ids[0] })).toMatchObject({ express: false })
  await expect(user.wallet.devices.signer(scope, spent).sign(keccak256('0x'), {})).rejects.toThrow('no longer sign')
  ids.push(await user.confirm(pay(4n)), await user.confirm(pay(8n)))
  await client.setAutomine(true)
  await client.mine({ blocks: 1 })
  await user.until(ids[2], 'done')
  expect((await user.rows()).map(({ summary }) => summary.signing.express)).toEqual([true, false, true, false])
  expect(leaves()).toEqual([1023])
  expect((await user.ask('devices.list', { accountId })).devices).toMatchObject([{ slot: 0, own: true, left: 1023 }])
  expect(await received()).toBe(15n)
})
