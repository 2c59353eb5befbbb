import { parseEther } from 'viem'
import { expect, it } from 'vitest'
import { DEFAULT_CHOICE } from '../../core/protocol/choice.ts'
import { guardedWallet } from '../../tools/testing/guarded.ts'
import { emptyWallet, fundedWallet, mined, PASSWORD, saveBackup, send } from '../../tools/testing/wallet.ts'
import { lookForRecoveries } from '../accounts/recovery-watch.ts'

const OTHER_PHRASE = `${'abandon '.repeat(11)}about`
const THIRD_PHRASE = `${'zoo '.repeat(11)}wrong`

const walletOf = async (chain, phrase = undefined) => (await fundedWallet({ chain, version: 2, phrase })).user
const restore = (user, file) => user.ask('backup.restore', { file, password: PASSWORD })

async function start(user, client, sheet) {
  await user.ask('recovery.signStart', { sheet })
  await mined(client, { to: (await user.overview()).feeAddress, value: parseEther('1') })
  await user.perform({ kind: 'startRecovery' })
}

it("takes no other start for the user's own, though it has the counter and the keys of one that was only signed", async () => {
  const { user, chain, client, sheet, card } = await guardedWallet('passkey')
  await user.ask('recovery.signStart', { sheet })
  expect((await user.preview({ kind: 'startRecovery' })).warnings[0].text).toContain('moves the funds alone')
  const twin = await walletOf(chain)
  await twin.ask('recovery.addByCard', { file: card })
  await start(twin, client, sheet)
  expect((await twin.overview()).recovery.pending.isOwn).toBe(true)
  expect((await lookForRecoveries(user.wallet)).alerts).toMatchObject([{ isOwn: false }])
  expect((await user.overview()).recovery.pending.isOwn).toBe(false)
})

it('takes no start to other keys for its own, though the user confirmed one with that counter', async () => {
  const { user, chain, client, sheet } = await guardedWallet()
  const before = await client.snapshot()
  await start(user, client, sheet)
  user.restart()
  await client.revert({ id: before })
  await start(await walletOf(chain, OTHER_PHRASE), client, sheet)
  await user.ask('wallet.lock')
  expect((await lookForRecoveries(user.wallet)).alerts).toMatchObject([{ isOwn: false }])
})

it('keeps an alert while the node shows a chain of days ago, and warns before a file stops the recovery', async () => {
  const { user, chain, client, sheet } = await guardedWallet()
  const entryId = await user.confirm(send(1n), 'export')
  await user.until(entryId, 'executable')
  const { file } = await user.ask('outbox.signed', { entryId })
  const before = await client.snapshot()
  await start(await walletOf(chain, OTHER_PHRASE), client, sheet)
  const copy = emptyWallet()
  await restore(copy, await saveBackup(user))
  expect((await copy.preview({ kind: 'submit', file })).warnings[0]).toMatchObject({ code: 'recovery' })

  await lookForRecoveries(user.wallet)
  await client.revert({ id: before })
  user.skip(2 * 86_400_000)
  expect(await lookForRecoveries(user.wallet)).toMatchObject({ alerts: [{ isOwn: false }], unreachable: [31337] })
  expect(user.toolbar.needsUser).toBe(true)
})

it('watches from the moment that a sheet is confirmed, and after a restore', async () => {
  const { user, chain, accountId } = await fundedWallet({ version: 2 })
  const phrase = await user.ask('wallet.newPhrase')
  const sheet = { phrase, code: (await user.ask('recovery.sheet', { accountId, phrase })).code }
  const terms = await user.ask('recovery.typedBack', { accountId, sheet, delayDays: 7 })
  expect(user.toolbar.isWatching).toBe(false)
  await user.perform({ kind: 'recoveryTerms', terms })
  expect(user.toolbar.isWatching).toBe(true)

  const [byFile, byPhrase] = [emptyWallet(), await walletOf(chain, OTHER_PHRASE)]
  await restore(byFile, await saveBackup(user))
  expect(await byFile.wallet.recoveryWatch.get()).toMatchObject({ accounts: [{ id: accountId }], chainIds: [31337] })
  await byPhrase.ask('accounts.discover')
  await lookForRecoveries(byPhrase.wallet)
  expect(byPhrase.toolbar.isWatching).toBe(true)
})

it("never mixes keys that stand for an account's with others of that account", async () => {
  const { user, chain, sheet } = await guardedWallet()
  const [heir, third] = [await walletOf(chain, OTHER_PHRASE), await walletOf(chain, THIRD_PHRASE)]
  await heir.ask('recovery.signStart', { sheet })
  const file = await saveBackup(heir)
  await expect(restore(user, file)).rejects.toThrow('under other keys')
  await expect(restore(heir, await saveBackup(user))).rejects.toThrow('under other keys')
  await restore(third, file)
  await expect(third.ask('recovery.signStart', { sheet })).rejects.toThrow('another phrase')
})

it('refuses a hardware wallet whose key the vault holds', async () => {
  const { user, feeAddress } = await guardedWallet()
  const owner = { kind: 'hardware', address: feeAddress }
  const account = { name: 'A', algorithm: 'ML-DSA-65', owner, delayDays: 30 }
  await expect(user.ask('recovery.sheetForNew', { account, phrase: OTHER_PHRASE })).rejects.toThrow('no protection')
  await expect(user.preview({ kind: 'rotate', choice: DEFAULT_CHOICE, owner })).rejects.toThrow('no protection')
})
