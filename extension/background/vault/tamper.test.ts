// Whoever can write to the browser's profile changes what lies outside the vault, while the wallet is locked.
import { getAddress, parseEther } from 'viem'
import { describe, expect, it } from 'vitest'
import { fromJson, toJson } from '../../core/base/json.ts'
import { CLASSICAL_CHOICE } from '../../core/protocol/choice.ts'
import { deployOddToken } from '../../tools/testing/odd-token.ts'
import { fundedWallet, PASSWORD, saveBackup, send } from '../../tools/testing/wallet.ts'
import { openBackup } from './backup.ts'

const stage = () => fundedWallet({ choice: CLASSICAL_CHOICE })
const [SHOP, THIEF] = ['5a', '7e'].map((byte) => getAddress(`0x${byte.repeat(20)}`))
const swap = (area, key, from, to) => area.items.set(key, area.items.get(key).replaceAll(from, to))
const edit = (area, key, change) => area.items.set(key, toJson(change(fromJson(area.items.get(key)))))

async function whileLocked(user, tamper, { restartBrowser = false } = {}) {
  await user.ask('wallet.lock')
  await user.rows().catch(() => {})
  user.restart()
  await tamper()
  if (restartBrowser) user.session.items.clear()
  await user.ask('wallet.unlock', { password: PASSWORD })
}

/** Confirms while the node is down, so that the row stays unsigned until `release`. */
async function queue({ user, node }, intent) {
  const { id: previewId } = await user.preview(intent)
  node.hook = () => 'cut'
  const [id] = (await user.ask('outbox.confirm', { previewId })).entryIds
  await user.rows()
  return { id, key: `outbox.${id}`, release: () => (node.hook = undefined) }
}

describe('a queued row', () => {
  it.each([
    ['its payee', (row) => ((row.request.action.receiver = THIEF), row), THIEF],
    ['its fee', (row) => ((row.terms.fees.tip = row.terms.fees.maxPrice), row), SHOP],
    ['its seal, as version 1 left it out', ({ seal, ...row }) => row, SHOP],
  ])('is not signed after a change to %s, and its new review shows what it really pays', async (_, change, to) => {
    const staged = await stage()
    const { user, client } = staged
    const { id: entryId, key, release } = await queue(staged, send(parseEther('3'), SHOP))
    await whileLocked(user, () => (edit(user.local, key, change), release()))
    expect((await user.until(entryId, 'unsent')).status).toContain('needs a new review')
    expect((await user.overview()).nonce).toBe(0n)
    const { steps, warnings } = await user.preview({ kind: 'retry', entryId })
    expect(steps).toMatchObject([{ payments: [{ to, amount: parseEther('3') }] }])
    expect(warnings.map(({ code }) => code)).toContain('unsealed')
    await user.perform({ kind: 'retry', entryId })
    expect(await client.getBalance({ address: to })).toBe(parseEther('3'))
  })

  it('of an ordinary address is not signed after a change to its recipient', async () => {
    const staged = await stage()
    const { user, address } = staged
    const { id, key, release } = await queue(staged, { kind: 'deposit', amount: 5n })
    await whileLocked(user, () => (swap(user.local, key, address, THIEF), release()))
    await user.until(id, 'unsent')
    expect(staged.node.calls('eth_sendRawTransaction')).toEqual([])
  })

  it.each([false, true])('is paid once, though it is put back (the browser restarts: %s)', async (restartBrowser) => {
    const staged = await stage()
    const { user, client } = staged
    const { id, key, release } = await queue(staged, send(7n, SHOP))
    const queued = user.local.items.get(key)
    await whileLocked(user, release)
    await user.until(id, 'done')
    await whileLocked(user, () => user.local.items.set(key, queued), { restartBrowser })
    await user.until(id, 'unsent')
    expect(await client.getBalance({ address: SHOP })).toBe(7n)
  })
})

it('cancels with a new signature, whatever the row holds as its cancellation', async () => {
  const { user, client } = await stage()
  const entryId = await user.confirm(send(7n, SHOP), 'export')
  await user.until(entryId, 'executable')
  await whileLocked(user, () =>
    edit(user.local, `outbox.${entryId}`, (row) => ({ ...row, cancellation: row.operation })),
  )
  expect((await user.ask('outbox.signed', { entryId })).cancellation).toBeNull()
  await user.until(await user.confirm({ kind: 'cancel', entryId }), 'cancelled')
  expect(await client.getBalance({ address: SHOP })).toBe(0n)
})

it('puts back the networks, the tokens, the sites and the auto-lock', async () => {
  const { user, client, address, accountId } = await stage()
  await user.ask('tokens.add', { address: (await deployOddToken(client, address, { decimals: 6 })).address })
  const site = (origin) => ({ origin, accounts: [{ id: accountId, address }], connectedAt: 1 })
  await user.wallet.dapps.sites.update(() => [site('https://shop.test'), site('https://left.test')])
  const [state, settings] = [await user.ask('wallet.state'), user.local.items.get('settings')]
  await whileLocked(user, () => {
    swap(user.local, 'settings', '"decimals":6', '"decimals":9')
    swap(user.local, 'settings', '"Test"', '"Sepolia"')
    user.local.items.set('sites', toJson([{ ...site('https://shop.test'), accounts: [] }, site('https://thief.test')]))
    user.local.items.set('vault.autoLockMinutes', 1440)
  })
  expect(await user.ask('wallet.state')).toEqual(state)
  expect(user.local.items.get('settings')).toBe(settings)
  expect(await user.ask('dapps.sites')).toEqual([site('https://shop.test')])

  user.local.items.set('settings', '{')
  expect((await user.overview()).tokens).toMatchObject([{ token: { decimals: 6 } }])
  expect(await openBackup(await saveBackup(user), PASSWORD)).not.toHaveProperty('guard')
})

it('shows no planted fee address, and suggests no planted payee', async () => {
  const { user, accountId, feeAddress } = await stage()
  const { id } = await user.perform(send(7n, SHOP))
  await user.ask('history.sync', { accountId })
  expect(await user.ask('contacts.suggestions', { accountId })).toEqual([{ address: SHOP, name: '' }])
  await whileLocked(user, () => {
    swap(user.local, `overview.31337.${accountId}`, feeAddress, THIEF)
    swap(user.local, `outbox.${id}`, SHOP, THIEF)
    for (const key of user.bulk.items.keys()) swap(user.bulk, key, SHOP, THIEF)
  })
  expect(await user.ask('accounts.lastOverview', { accountId })).toBeNull()
  expect(await user.ask('contacts.suggestions', { accountId })).toEqual([])
  await user.ask('history.sync', { accountId })
  expect(await user.ask('contacts.suggestions', { accountId })).toEqual([{ address: SHOP, name: '' }])
})
