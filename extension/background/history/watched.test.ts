import { getAddress, parseEther } from 'viem'
import { expect, it } from 'vitest'
import { CLASSICAL_CHOICE } from '../../core/protocol/choice.ts'
import { brief, wholeHistory } from '../../tools/testing/history.ts'
import { deployOddToken } from '../../tools/testing/odd-token.ts'
import { emptyWallet, fundedWallet, PASSWORD, PAYEE, PHRASE, saveBackup, send } from '../../tools/testing/wallet.ts'

const OTHER_PHRASE = `${'abandon '.repeat(11)}about`

async function stage(options = { choice: CLASSICAL_CHOICE }) {
  const owner = await fundedWallet(options)
  const mine = await fundedWallet({ chain: owner.chain, phrase: OTHER_PHRASE, choice: CLASSICAL_CHOICE })
  await mine.user.ask('watched.add', { address: owner.address, name: 'Aunt' })
  return { owner, mine, user: mine.user, address: owner.address }
}

it.each([{ version: 1, choice: CLASSICAL_CHOICE }, { version: 2 }])(
  'follows an account of version $version from before its creation, as its owner sees it',
  async (options) => {
    const { owner, user, address } = await stage(options)
    const token = await deployOddToken(owner.client, address, { decimals: 0 })
    for (const wallet of [user, owner.user]) await wallet.ask('tokens.add', { address: token.address })
    const history = () => wholeHistory({ user, accountId: address })
    const balance = parseEther('10')
    expect(await user.ask('watched.read', { address })).toMatchObject({
      version: null,
      balance,
      tokens: [{ balance: 1000n }],
    })
    expect(await history()).toMatchObject({ complete: true, unlogged: balance, rows: [{ kind: 'received' }] })

    await owner.user.perform(send(1n))
    await owner.user.perform(send(2n, PAYEE, { token: token.address }))
    expect(await user.ask('watched.read', { address })).toMatchObject({
      version: options.version,
      tokens: [{ balance: 998n }],
    })
    const { rows, ...status } = await history()
    expect(status).toMatchObject({ complete: true, unlogged: 0n, differences: [] })
    expect(rows.map(({ verdict }) => verdict)).toEqual([null, null, 'valid', 'valid'])
    expect(rows.map(brief)).toEqual((await wholeHistory(owner)).rows.map(brief))
    const csv = await owner.user.ask('history.csv', { accountId: owner.accountId })
    expect(await user.ask('history.csv', { accountId: address })).toBe(csv)
  },
)

it('refuses what is certainly no account, and what it has already', async () => {
  const { owner, mine, user, address } = await stage()
  await owner.user.perform(send(1n))
  const delegating = getAddress(`0x${'77'.repeat(20)}`)
  await owner.client.setCode({ address: delegating, bytecode: `0xef0100${'11'.repeat(20)}` })
  for (const [refused, text] of [
    [(await deployOddToken(owner.client, address)).address, 'another kind of contract'],
    [owner.feeAddress, 'signed transactions'],
    [delegating, 'ordinary address'],
    ['0x0000000000000000000000000000000000000001', /burn|reserve|precompile/],
    [mine.feeAddress, 'whose key this wallet holds'],
    [mine.address, 'your own accounts'],
    [address.toLowerCase(), 'already'],
    ['0x12', 'address'],
  ]) {
    await expect(user.ask('watched.add', { address: refused, name: 'No' })).rejects.toThrow(text)
  }
  expect(await user.ask('watched.list')).toEqual([{ address, name: 'Aunt' }])
})

it('says so once a watched address turns out to be an ordinary one', async () => {
  const { owner, user } = await stage()
  const address = owner.feeAddress
  await user.ask('watched.add', { address, name: 'Unused' })
  await owner.user.perform(send(1n))
  await expect(user.ask('watched.read', { address })).rejects.toThrow('not a Twofold account')
  expect((await user.ask('history.sync', { accountId: address })).problem).toContain('not a Twofold account')
})

it("never takes a watched address for one of the user's own", async () => {
  const { mine, user, address } = await stage()
  for (const message of ['wallet.state', 'addresses.list', 'contacts.suggestions']) {
    const answer = await user.ask(message, { accountId: mine.accountId })
    expect((answer.accounts ?? answer).map((it) => it.address)).not.toContain(address)
  }
  for (const message of ['accounts.select', 'accounts.overview', 'outbox.preview', 'security.facts']) {
    await expect(user.ask(message, { accountId: address, intent: send(1n) })).rejects.toThrow('no such account')
  }
  await expect(user.preview(send(1n), address)).rejects.toThrow('does not hold the key')
})

it('renames, restores from a backup file, removes with its history, and yields to the keys', async () => {
  const { user, address } = await stage()
  await user.ask('watched.rename', { address, name: ' Aunt  May ' })
  const restored = emptyWallet()
  await restored.ask('backup.restore', { file: await saveBackup(user), password: PASSWORD })
  expect(await restored.ask('watched.list')).toEqual([{ address, name: 'Aunt May' }])
  await restored.ask('accounts.importPhrase', { name: 'Hers', phrase: PHRASE, choice: CLASSICAL_CHOICE, version: 1 })
  expect(await restored.ask('watched.list')).toEqual([])

  const stored = () => [...user.bulk.items.keys()].filter((key) => key.includes(address))
  await wholeHistory({ user, accountId: address })
  expect(stored()).not.toEqual([])
  await user.ask('watched.remove', { address })
  expect([await user.ask('watched.list'), stored()]).toEqual([[], []])
  await expect(user.ask('history.page', { accountId: address })).rejects.toThrow('does not watch')
})
