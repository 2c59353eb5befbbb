// What the whole wallet does with stored data that is old, damaged or newer.
import { readFileSync } from 'node:fs'
import { expect, it } from 'vitest'
import { fromJson, toJson } from '../../core/base/json.ts'
import { CLASSICAL_CHOICE } from '../../core/protocol/choice.ts'
import { emptyWallet, fundedWallet, PASSWORD, PAYEE, send } from '../../tools/testing/wallet.ts'
import { openBackup, sealBackup } from './backup.ts'

const V1 = JSON.parse(readFileSync(new URL('../../tools/testing/fixtures/v1/storage.json', import.meta.url), 'utf8'))

async function firstRelease(changes = {}) {
  const user = emptyWallet()
  await user.local.set({ ...V1, ...changes })
  await user.ask('wallet.unlock', { password: PASSWORD })
  return user
}

const vaultOf = async (user) => openBackup(new TextEncoder().encode(await user.ask('wallet.rawCopy')), PASSWORD)

it("takes version 1's data whole, and writes it in the present formats", async () => {
  const sites = [{ origin: 'https://shop.test', accounts: [{ id: 'a', address: PAYEE }], connectedAt: 1 }]
  const before = await openBackup(new TextEncoder().encode(V1['vault.a']), PASSWORD)
  const user = await firstRelease({ sites: toJson(sites) })
  const settings = fromJson<object>(V1.settings)
  expect(await user.wallet.settings.get()).toEqual(settings)
  expect(await user.ask('dapps.sites')).toEqual(sites)
  expect(await vaultOf(user)).toEqual({
    ...before,
    format: 2,
    guard: {
      key: expect.any(String),
      copies: {
        settings: { format: 2, ...settings, selectedId: null },
        sites: { format: 2, items: sites },
        autoLockMinutes: 7,
      },
    },
  })
  await user.wallet.settings.update((it) => ({ ...it, selectedId: null }))
  expect(fromJson(user.local.items.get('settings'))).toEqual({ format: 2, ...settings, selectedId: null })
})

it('unlocks in spite of damaged settings of which the vault has no copy, and keeps their text', async () => {
  const user = emptyWallet()
  const cut = V1.settings.slice(0, 80)
  await user.local.set({ ...V1, settings: cut, outbox: '[]' })
  expect(await user.ask('wallet.state')).toMatchObject({ status: 'locked', network: null })
  await expect(user.wallet.settings.get()).rejects.toThrow('damaged')
  await user.ask('wallet.unlock', { password: PASSWORD })
  expect(await user.ask('wallet.state')).toMatchObject({ status: 'unlocked', network: null })
  expect(fromJson(user.local.items.get('settings.damaged'))).toEqual({ format: 2, stored: cut })
})

it('refuses settings, an auto-lock time and a backup of a newer format, and overwrites nothing', async () => {
  const user = await firstRelease()
  const file = new TextEncoder().encode(await sealBackup({ ...(await vaultOf(user)), format: 3 }, PASSWORD))
  await expect(user.ask('backup.restore', { file, password: PASSWORD })).rejects.toThrow('newer version')
  const newer = { settings: '{"format":3}', 'vault.autoLockMinutes': { format: 3 } }
  await user.local.set(newer)
  await expect(user.wallet.settings.restore()).rejects.toThrow('A newer version of Twofold stored the settings')
  await expect(user.ask('wallet.setAutoLock', { minutes: 5 })).rejects.toThrow('newer version')
  expect(await user.local.get(Object.keys(newer))).toEqual(newer)
})

it('reads the history anew after one of its pages was damaged', async () => {
  const { user, accountId } = await fundedWallet({ choice: CLASSICAL_CHOICE })
  await user.perform(send())
  const { rows } = await user.ask('history.sync', { accountId })
  expect(rows.map(({ kind }) => kind)).toEqual(['sent', 'created'])
  user.bulk.items.set(`history.31337.${accountId}.0`, '{')
  expect((await user.ask('history.page', { accountId })).rows).toEqual([])
  expect(await user.ask('history.csv', { accountId })).toContain('This history is incomplete')
  expect(await user.ask('history.sync', { accountId })).toMatchObject({ rows, complete: true })
})
