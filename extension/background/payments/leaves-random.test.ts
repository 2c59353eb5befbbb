// Random mishaps, one after the other. TWOFOLD_LEAF_SEEDS says how many seeds run.
import { expect, it } from 'vitest'
import { seededRandom } from '../../research/base/random.ts'
import { fromBehind } from '../../tools/testing/public-node.ts'
import { DROP_GRACE_MS } from './outbox/fate.ts'
import { killedAfter, pay, recordedWallet, storageIsFull } from './test/devices.ts'

const SEEDS = Array.from({ length: Number(process.env.TWOFOLD_LEAF_SEEDS ?? 1) }, (_, i) => i + 1)
const ROUNDS = 20

/** Whatever the wallet refuses, the user lets be. */
async function attempt(user, intent, route?) {
  const { id: previewId, blocker } = await user.preview(intent, route)
  if (!blocker) await user.ask('outbox.confirm', { previewId })
}

it.for(SEEDS)(
  'repeats no leaf and no payment, and leaves a way out of every row (seed %i)',
  { timeout: 600_000 },
  async (seed) => {
    const staged = await recordedWallet()
    const { user, node, client, scope, device, saveFiles, received } = staged
    const random = seededRandom(seed)
    const below = (count: number) => Math.floor(random() * count)
    const pick = (choices) => choices[below(choices.length)]
    await user.perform(pay(0n))
    await client.setAutomine(false)
    let snapshot = await client.snapshot()

    const mishaps = [
      (action) => action(),
      (action) => action(),
      (action) => killedAfter(below(50), staged, action),
      (action) => ((pick([user.local, user.durable]).fault = storageIsFull), action()),
      async (action) => ((node.hook = fromBehind(Number(await client.getBlockNumber()) - 1)), action()),
      async (action) => (await user.wallet.devices.retire(scope, await device()), action()),
      async (action) => {
        const height = await client.getBlockNumber()
        await client.revert({ id: snapshot })
        await client.setAutomine(false)
        await client.mine({ blocks: Number(height - (await client.getBlockNumber())) + 1 })
        snapshot = await client.snapshot()
        await action()
      },
    ]

    // Each payment has an octal digit of its own in the payee's balance.
    for (let round = 0; round < ROUNDS; round++) {
      const offered = (await user.rows()).flatMap(({ id, actions }) =>
        actions.filter((kind) => kind !== 'discard').map((kind) => ({ kind, entryId: id })),
      )
      const intent = offered.length > 0 && random() < 0.6 ? pick(offered) : pay(8n ** BigInt(round))
      const route = random() < 0.2 ? 'export' : undefined
      await pick(mishaps)(async () => {
        await attempt(user, intent, route).catch(() => {})
        await user.wallet.tracker.look(scope.chainId)
      })
      node.hook = user.local.fault = user.durable.fault = undefined
      for (const { id, nonce } of await user.rows()) if (nonce !== null) await saveFiles(id)
      if (random() < 0.6) await client.mine({ blocks: 1 })
      if (random() < 0.3) snapshot = await client.snapshot()
      user.skip(DROP_GRACE_MS)
    }

    const open = async () => (await user.rows()).filter(({ state }) => /queued|pending|executable/.test(state))
    for (let round = 0; round < 3 * ROUNDS && (await open()).length > 0; round++) {
      await client.mine({ blocks: 1 })
      user.skip(DROP_GRACE_MS)
      await user.ask('wallet.touch')
      const row = (await open()).findLast(({ actions }) => actions.includes('cancel'))
      const kind = row?.actions.includes('resend') && random() < 0.5 ? 'resend' : 'cancel'
      if (row) await attempt(user, { kind, entryId: row.id }).catch(() => {})
    }
    expect(await open()).toEqual([])
    const done = (await user.rows()).filter(({ state }) => state === 'done')
    expect(done.length).toBeGreaterThan(1)
    expect((await received()).toString(8)).toMatch(/^[01]+$/)
    expect(await received()).toBe(done.reduce((sum, { summary }) => sum + summary.payments[0].amount, 0n))
  },
)
