// No leaf signs twice, whenever the worker dies. `recordedWallet` checks that at the end of each test.
import { expect, it } from 'vitest'
import { killedAfter, pay, recordedWallet } from './test/devices.ts'

/** Reviews an intent, and confirms it with a worker that dies. The next worker is asked again, as a page would. */
async function confirmKilled(staged, steps: number, intent) {
  const { user, scope } = staged
  const { id: previewId, steps: shown } = await user.preview(intent)
  const confirm = async () => (await user.ask('outbox.confirm', { previewId })).entryIds[0]
  const died = await killedAfter(steps, staged, async () => {
    await confirm()
    await user.wallet.tracker.exclusive(scope.chainId, async () => {})
  })
  return { died, confirm, express: shown[0].signing.express }
}

it('pays once by Express, at whichever write or request the worker dies', async () => {
  const staged = await recordedWallet()
  const { user, recorder, device, received } = staged
  await user.perform(pay(1n))
  let payments = 0
  for (let died = true; died; payments++) {
    const run = await confirmKilled(staged, payments, pay(1n))
    died = run.died
    expect(run.express).toBe(true)
    expect((await user.until(await run.confirm(), 'done')).hashes).toHaveLength(1)
  }
  const { publicKey, nextLeaf } = await device()
  expect(await received()).toBe(1n + BigInt(payments))
  expect(recorder.leavesOf(publicKey)).toHaveLength(payments)
  // One worker died between reserving its leaf and storing the signature.
  expect(nextLeaf).toBe(payments + 1)
})

it('registers each key once, in the place of the last, at whichever write or request the worker dies', async () => {
  const staged = await recordedWallet()
  const { user, scope, accountId, recorder, device, received } = staged
  let payments = 0
  for (let died = true; died; payments++) {
    if (payments > 0) await user.wallet.devices.retire(scope, await device())
    const run = await confirmKilled(staged, payments, pay(1n))
    died = run.died
    expect(run.express).toBe(false)
    await user.until(await run.confirm(), 'done')
    expect((await user.ask('devices.list', { accountId })).devices).toMatchObject([{ slot: 0, own: true }])
  }
  expect(await received()).toBe(BigInt(payments))
  expect(recorder.registrations()).toBe(payments)
})

it('signs each try at a cancellation with a leaf of its own', async () => {
  const staged = await recordedWallet()
  const { user, recorder, device, received, exported, saveFiles } = staged
  await user.perform(pay(1n))
  const { id: entryId } = await exported(pay(2n))
  const { id: previewId } = await user.preview({ kind: 'cancel', entryId })
  const confirm = () => user.ask('outbox.confirm', { previewId })
  for (let steps = 0; !(await saveFiles(entryId)).cancellation; steps++) await killedAfter(steps, staged, confirm)
  await user.until(entryId, 'cancelled')
  const { publicKey, nextLeaf } = await device()
  expect(nextLeaf).toBeGreaterThan(2)
  expect(recorder.leavesOf(publicKey)).toEqual([0, nextLeaf - 1])
  expect(await received()).toBe(1n)
})
