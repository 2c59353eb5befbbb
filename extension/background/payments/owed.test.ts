// Payments that were confirmed and ended unpaid.
import { parseEther, parseGwei } from 'viem'
import { expect, it } from 'vitest'
import { CLASSICAL_CHOICE } from '../../core/protocol/choice.ts'
import { fundedWallet, memoryArea, PAYEE, send } from '../../tools/testing/wallet.ts'
import { createOutboxStore, MAX_OWED_ENTRIES } from './outbox/store.ts'
import { rowIn } from './outbox/test/rows.ts'

/** A row that was never signed, because the fee rose during its review. */
async function unsent(intent) {
  const staged = await fundedWallet({ choice: CLASSICAL_CHOICE })
  const { user, client } = staged
  const { id: previewId, steps } = await user.preview(intent)
  await client.setNextBlockBaseFeePerGas({ baseFeePerGas: parseGwei('50') })
  await client.mine({ blocks: 1 })
  const [entryId] = (await user.ask('outbox.confirm', { previewId })).entryIds
  expect(await user.until(entryId, 'unsent')).toMatchObject({ owed: true, actions: ['retry', 'discard'] })
  return { ...staged, entryId, steps }
}

it.each([
  [send(7n, PAYEE, { message: 'rent' }), -7n],
  [{ kind: 'payMany', token: null, payees: [{ to: PAYEE, amount: 7n }] }, -7n],
  [{ kind: 'deposit', amount: 7n }, 7n],
])('tries the same payment again, once, however many reviews of it are open (%#)', async (intent, change) => {
  const { user, entryId, steps } = await unsent(intent)
  const [first, second] = [
    await user.preview({ kind: 'retry', entryId }),
    await user.preview({ kind: 'retry', entryId }),
  ]
  expect(first.steps).toEqual(steps)
  await user.until((await user.ask('outbox.confirm', { previewId: first.id })).entryIds[0], 'done')
  await expect(user.ask('outbox.confirm', { previewId: second.id })).rejects.toThrow('no longer in the outbox')
  expect(await user.rows()).toHaveLength(1)
  expect((await user.overview()).balance).toBe(parseEther('10') + change)
})

it("keeps unpaid rows, and one network's rows, however many payments follow on another", async () => {
  const area = memoryArea()
  const row = (id, chainId, state, createdAt) => ({ ...rowIn(state, createdAt), id, chainId })
  const outbox = createOutboxStore(area)
  await outbox.save(row('unsent', 1, 'unsent', 0), row('expired', 10, 'expired', 0), row('done', 1, 'done', 0))
  for (let i = 1; i <= 70; i++) await outbox.save(row(`${i}`, 10, 'done', i))
  const kept = (await createOutboxStore(area).all()).map(({ id }) => id)
  expect(kept).toEqual(['unsent', 'expired', 'done', ...Array.from({ length: 60 }, (_, i) => `${i + 11}`)])
  expect(area.items.size).toBe(kept.length + 1)
})

it('takes no new payment past the limit of unpaid rows, but still tries one again', async () => {
  const { user, entryId } = await unsent(send())
  const entry = await user.wallet.outbox.get(entryId)
  await user.wallet.outbox.save(...Array.from({ length: MAX_OWED_ENTRIES - 1 }, (_, i) => ({ ...entry, id: `${i}` })))
  await expect(user.confirm(send())).rejects.toThrow('dismiss them')
  await user.perform({ kind: 'retry', entryId })
})
