import { describe, expect, it } from 'vitest'
import { fromJson, toJson } from '../../../core/base/json.ts'
import { CLASSICAL_CHOICE } from '../../../core/protocol/choice.ts'
import { fundedWallet, memoryArea, send } from '../../../tools/testing/wallet.ts'
import { createOutboxStore } from './store.ts'
import { EXPORTED, HASH, rowIn, STORED, VERSION_1_ROWS } from './test/rows.ts'
import { entryView } from './view.ts'

const SITE = 'https://shop.example'
const BATCH = `0x${'cd'.repeat(32)}`
const { account, action } = EXPORTED.request

async function version1(rows, rest = {}) {
  const area = memoryArea()
  const items = Object.fromEntries(rows.map((row) => [`outbox.${row.id}`, toJson(row)]))
  await area.set({ outbox: toJson(rows.map(({ id }) => id)), ...items, ...rest })
  return area
}

describe('what version 1 stored', () => {
  it('opens from its fixture, and reading changes nothing', async () => {
    const area = memoryArea()
    await area.set(STORED)
    const outbox = createOutboxStore(area)
    expect(await outbox.onChain(31337)).toEqual([EXPORTED])
    expect(await outbox.geneses.get()).toEqual({ 31337: EXPORTED.genesis })
    expect(Object.fromEntries(area.items)).toEqual(STORED)
  })

  it('opens whole in each state, and again once it is stored in the new format', async () => {
    const area = await version1(VERSION_1_ROWS)
    const rows = await createOutboxStore(area).all()
    expect(rows).toMatchObject(VERSION_1_ROWS)
    for (const row of rows) expect(entryView(row, null).status).not.toMatch(/undefined|null/)
    await createOutboxStore(area).save(...rows)
    expect(fromJson(area.items.get('outbox.0')).format).toBe(2)
    expect(await createOutboxStore(area).all()).toEqual(rows)
  })

  it('has no seal, whatever it claims', async () => {
    const area = await version1([{ ...EXPORTED, seal: HASH }])
    expect((await createOutboxStore(area).get(EXPORTED.id)).seal).toBeUndefined()
  })

  it('still answers sites, for a row that is there and for one that has left', async () => {
    const facts = { origin: SITE, chainId: 31337, account, to: action.receiver, value: 7n }
    const done = { state: 'done', cause: null, hash: HASH, hashes: [HASH], nonce: 4n }
    const queued = { state: 'queued', cause: null, hash: null, hashes: [], nonce: 0n }
    const sent = [
      { ...facts, entryId: 'left', batchKey: HASH, progress: done },
      { ...facts, entryId: EXPORTED.id, batchKey: BATCH, progress: queued },
    ]
    const area = await version1([{ ...EXPORTED, origin: SITE }], { 'sites.sent': toJson(sent) })
    const expected = [
      { ...facts, ...done, id: 'left', batchKey: HASH },
      { ...facts, ...queued, id: EXPORTED.id, batchKey: BATCH, state: 'executable', cause: 'exported' },
    ]
    const outbox = createOutboxStore(area)
    expect(await outbox.tracesOf(SITE)).toEqual(expected)
    await outbox.save(rowIn('queued'))
    expect(area.items.has('sites.sent')).toBe(false)
    expect(await createOutboxStore(area).tracesOf(SITE)).toEqual(expected)
    expect(await outbox.tracesOf('https://other.example')).toEqual([])
  })
})

describe("a site's row", () => {
  it('that is dismissed unsigned leaves a smaller trace, which says that it was never sent', async () => {
    const area = memoryArea()
    const outbox = createOutboxStore(area)
    await outbox.save({ ...rowIn('queued'), id: 'a', origin: SITE, batchKey: BATCH })
    const size = area.items.get('outbox.a').length
    await outbox.remove('a')
    expect(area.items.get('outbox.a').length).toBeLessThan(size)
    const reopened = createOutboxStore(area)
    expect(await reopened.all()).toEqual([])
    expect(await reopened.tracesOf(SITE)).toMatchObject([{ id: 'a', batchKey: BATCH, state: 'unsent' }])
  })

  it('that the cap evicts stays answerable, up to a bound', async () => {
    const area = memoryArea()
    const outbox = createOutboxStore(area)
    for (let i = 0; i < 270; i++) await outbox.save({ ...rowIn('done', i), id: `${i}`, origin: SITE })
    const traces = await createOutboxStore(area).tracesOf(SITE)
    expect(traces.map(({ id }) => id)).toEqual(Array.from({ length: 260 }, (_, i) => `${i + 10}`))
    expect(traces[0]).toMatchObject({ state: 'done', hash: HASH, hashes: [HASH] })
    expect(area.items.size).toBe(260 + 1)
  })
})

describe('a row that fails its schema', () => {
  const stored = (row) => toJson({ format: 2, ...row, id: 'bad' })

  it.each([
    ['cut short', stored(rowIn('done')).slice(0, 300)],
    ['missing', undefined],
    ['under the key of another', toJson({ format: 2, ...rowIn('done') })],
    ['queued with an attempt', stored({ ...rowIn('queued'), attempts: rowIn('done').attempts })],
    ['queued with the cause of another state', stored({ ...rowIn('queued'), cause: 'dropped' })],
    ['done and not settled', stored({ ...rowIn('done'), settledAt: null })],
    ['signed without its operation', stored({ ...rowIn('pending'), operation: null })],
  ])('is kept apart and left as it is: %s', async (_, text) => {
    const area = await version1([{ id: 'bad' }, EXPORTED], { 'outbox.bad': text })
    await createOutboxStore(area).save({ ...rowIn('queued'), id: 'new' })
    const outbox = createOutboxStore(area)
    expect((await outbox.all()).map(({ id }) => id)).toEqual([EXPORTED.id, 'new'])
    expect(await outbox.unreadable()).toMatchObject([{ id: 'bad' }])
    expect(area.items.get('outbox.bad')).toBe(text)
  })

  it('is shown until it is dismissed, offers nothing else, and lets other payments through', async () => {
    const { user } = await fundedWallet({ choice: CLASSICAL_CHOICE })
    const entryId = await user.confirm(send(7n), 'export')
    await user.until(entryId, 'executable')
    user.restart()
    user.local.items.set(`outbox.${entryId}`, '{')
    expect(await user.rows()).toMatchObject([
      { id: entryId, state: 'pending', status: expect.stringContaining('may have been paid'), actions: ['discard'] },
    ])
    expect(await user.ask('outbox.signed', { entryId })).toBeNull()
    await expect(user.preview({ kind: 'resend', entryId })).rejects.toThrow()
    const { id } = await user.perform(send(1n))
    await user.ask('outbox.discard', { entryId })
    expect(await user.rows()).toMatchObject([{ id }])
    expect(user.local.items.has(`outbox.${entryId}`)).toBe(false)
  })
})
