import { getAddress, keccak256, parseEther } from 'viem'
import { describe, expect, it } from 'vitest'
import { verifyTransaction } from '../../core/chain/verify/index.ts'
import { CLASSICAL_CHOICE, DEFAULT_CHOICE } from '../../core/protocol/choice.ts'
import { deriveKeys, generateKeys } from '../../core/protocol/derive.ts'
import { accountAddress } from '../../core/protocol/versions.ts'
import {
  emptyWallet,
  fundedWallet,
  mined,
  PASSWORD,
  PAYEE,
  PHRASE,
  saveBackup,
  send,
  testChain,
} from '../../tools/testing/wallet.ts'
import { openBackup, sealBackup } from '../vault/backup.ts'
import { keyRecord } from './accounts.ts'

const FALCON = { protection: 'anchored', algorithm: 'Falcon-512', mode: 'hybrid' }
const STRONGEST = { protection: 'enforced', algorithm: 'ML-DSA-87', mode: 'single' }
const LINKED = { kind: 'privateKey', text: '0x5de4111afa1a4b94908f83103eb1f1706367c2e68ca870fc3fb9a804cdab365a' }
const rotate = (choice) => ({ kind: 'rotate', choice, moveGas: true })
const codes = async (user) => (await user.overview()).notices.map(({ code }) => code)

async function restoredFromPhrase({ node }) {
  const user = emptyWallet()
  await user.ask('wallet.create', { password: 'a new password', phrase: PHRASE.toUpperCase(), choice: DEFAULT_CHOICE })
  await user.use(node.url)
  await user.ask('accounts.discover')
  return user
}

async function fund({ client }, user) {
  for (const to of [(await user.account()).address, (await user.overview()).feeAddress]) {
    await mined(client, { to, value: parseEther('3') })
  }
}

describe('rotation', () => {
  it('upgrades a Classical account, keeps its address, and moves its gas along', async () => {
    const { user, client, address, feeAddress } = await fundedWallet({ choice: CLASSICAL_CHOICE })
    const before = await user.perform(send())
    await user.perform(rotate(DEFAULT_CHOICE))
    const overview = await user.overview()
    expect(overview).toMatchObject({ choice: DEFAULT_CHOICE, notices: [] })
    expect(overview.feeAddress).toBe((await deriveKeys(PHRASE, { generation: 1 })).keys.owner)
    expect(overview.feeBalance).toBeGreaterThan(parseEther('9.9'))
    expect((await user.ask('addresses.list')).map((it) => it.address)).toEqual([feeAddress, overview.feeAddress])

    const after = await user.perform(send())
    for (const [{ hash }, protection] of [
      [before, 'classical'],
      [after, 'enforced'],
    ]) {
      expect(await verifyTransaction(client, hash)).toMatchObject({
        verdict: 'valid',
        operations: [{ account: address, protection }],
      })
    }
  })

  it('waits for the backup before it signs over to keys that the phrase cannot restore', async () => {
    const { user } = await fundedWallet()
    const first = await user.preview(rotate(FALCON))
    expect(first.blocker.code).toBe('backup')
    expect(first.warnings[0].text).toContain('protect less')
    expect(await user.account()).toMatchObject({ fromPhrase: true, needsBackup: false })
    const file = await saveBackup(user)
    await user.perform(rotate(FALCON))
    expect((await user.account()).fromPhrase).toBe(false)

    const heir = emptyWallet()
    await heir.ask('backup.restore', { file, password: PASSWORD })
    await heir.perform(send())
  })

  it('warns where the old keys still rule, and lets that network catch up', async () => {
    const { user } = await fundedWallet()
    await user.perform(rotate(STRONGEST))
    const { feeAddress } = await user.overview()
    const other = await testChain({ chainId: 5151 })
    await user.use(other.node.url, 'Other')
    await fund(other, user)
    expect(await codes(user)).toEqual(['old-keys'])
    const { newerKeys } = await user.overview()
    expect(newerKeys).toMatchObject({ choice: STRONGEST, feeAddress, origin: 'phrase', reusable: true })
    await user.perform({ ...rotate(STRONGEST), reuse: newerKeys.hash })
    expect(await user.overview()).toMatchObject({ feeAddress, notices: [] })
    await user.ask('networks.select', { chainId: 31337 })
    expect(await codes(user)).toEqual([])
  })

  it('does not sign a queued payment with other keys than the review showed', async () => {
    const { user } = await fundedWallet({ choice: CLASSICAL_CHOICE })
    const { id } = await user.preview(send())
    await user.perform(rotate(CLASSICAL_CHOICE))
    const { entryIds } = await user.ask('outbox.confirm', { previewId: id })
    expect((await user.until(entryIds[0], 'unsent')).status).toContain('keys have changed')
  })
})

describe('restoring from the phrase', () => {
  it('finds used accounts up to a gap of 20, with the keys that rule them now', async () => {
    const staged = await fundedWallet()
    await staged.user.perform(rotate({ ...DEFAULT_CHOICE, protection: 'anchored' }))
    await staged.user.perform(rotate(STRONGEST))
    const at = async (index, choice) => accountAddress((await deriveKeys(PHRASE, { index, ...choice })).keys)
    const [near, far] = [await at(20, STRONGEST), await at(41, CLASSICAL_CHOICE)]
    for (const to of [near, far]) await mined(staged.client, { to, value: 1n })

    const user = await restoredFromPhrase(staged)
    const addresses = async () => (await user.ask('wallet.state')).accounts.map(({ address }) => address)
    expect(await addresses()).toEqual([staged.address, near])
    expect((await user.overview()).choice).toEqual(STRONGEST)
    expect((await user.perform(send())).nonce).toBe(2n)

    await user.ask('accounts.addByAddress', { address: far })
    expect(await addresses()).toEqual([staged.address, near, far])
  })

  it('says so when keys rule that it does not hold', async () => {
    const staged = await fundedWallet({ choice: CLASSICAL_CHOICE })
    await staged.user.preview(rotate(FALCON))
    await saveBackup(staged.user)
    await staged.user.perform(rotate(FALCON))
    const user = await restoredFromPhrase(staged)
    expect((await user.account()).address).toBe(staged.address)
    expect(await codes(user)).toEqual(['unknown-keys'])
    await expect(user.preview(send())).rejects.toThrow('Restore your newest backup')
  })
})

describe('keys that the phrase does not cover', () => {
  it('show no address until a backup that holds them is saved', async () => {
    const { user } = await fundedWallet()
    const { receipt } = await user.ask('backup.export', { password: PASSWORD })
    await user.ask('accounts.create', { name: 'Linked', choice: DEFAULT_CHOICE, link: LINKED })
    await user.ask('backup.saved', { receipt })
    expect(await user.account()).toMatchObject({ address: null, fromPhrase: false, needsBackup: true })
    await expect(user.preview({ kind: 'deposit', amount: 1n })).rejects.toThrow('Save the backup file first')
    await saveBackup(user)
    expect((await user.account()).address).toMatch(/^0x/)
    expect((await user.overview()).feeAddress).toBe('0x3C44CdDdB6a900fa2b585dd299e03d12FA4293BC')
  })

  it('come back as the same account from their TLV form, and are refused if damaged', async () => {
    const { user, accountId, address, chain } = await fundedWallet({ choice: FALCON })
    const { key } = await user.ask('accounts.privateKey', { accountId, password: PASSWORD })
    const { user: other } = await fundedWallet({ chain, choice: CLASSICAL_CHOICE })
    const imported = (text, protection = 'anchored') =>
      other.ask('accounts.importTlv', { name: 'Mine', key: text, protection })
    await expect(imported(key.slice(0, -2) + (key.endsWith('00') ? '01' : '00'))).rejects.toThrow(
      'do not belong together',
    )
    await expect(imported((await user.ask('accounts.publicKey', { accountId })).key)).rejects.toThrow(
      'not a private key',
    )
    await expect(imported(key, 'enforced')).rejects.toThrow('Enforced takes ML-DSA')
    await imported(` ${key.toUpperCase().replace(/.{64}/g, '$&\r\n')}`)
    await saveBackup(other)
    expect((await other.account()).address).toBe(address)
    await other.perform(send())
  })

  it('are shown only behind the password, and never pass as a hash', async () => {
    const { user, accountId } = await fundedWallet()
    for (const message of ['accounts.privateKey', 'wallet.phrases', 'backup.export']) {
      await expect(user.ask(message, { accountId, password: 'not the password' })).rejects.toThrow('Wrong password')
    }
    const { ownerKey } = await user.ask('accounts.privateKey', { accountId, password: PASSWORD })
    expect(await user.ask('verifier.isOwnKey', { value: ownerKey })).toBe(true)
    expect(await user.ask('verifier.isOwnKey', { value: `0x${'11'.repeat(32)}` })).toBe(false)
    expect(JSON.stringify([...user.local.items, ...user.session.items])).not.toMatch(
      new RegExp(`${ownerKey.slice(2)}|sausage`),
    )
  })
})

describe('the backup file', () => {
  it('L6 restores every account, key, contact, network and setting, and each account sends', async () => {
    const staged = await fundedWallet()
    const { user } = staged
    await user.ask('accounts.create', { name: 'Falcon', choice: FALCON })
    await user.ask('accounts.create', { name: 'Linked', choice: DEFAULT_CHOICE, link: LINKED })
    await user.ask('contacts.save', { address: PAYEE, name: 'Landlord' })
    await user.ask('wallet.setAutoLock', { minutes: 7 })
    const file = await saveBackup(user)
    const state = await user.ask('wallet.state')

    const heir = emptyWallet()
    await expect(heir.ask('backup.restore', { file, password: 'not the password' })).rejects.toThrow('Wrong password')
    expect(await heir.ask('backup.restore', { file, password: PASSWORD })).toEqual({ accounts: 3 })
    expect(await heir.ask('wallet.state')).toEqual(state)
    expect(await heir.ask('contacts.list')).toEqual([{ address: PAYEE, name: 'Landlord' }])
    for (const { id } of state.accounts) {
      await heir.ask('accounts.select', { accountId: id })
      await fund(staged, heir)
      await heir.perform(send())
    }
  })

  it('drops no key when an older one is merged in', async () => {
    const { user } = await fundedWallet()
    const file = await saveBackup(user)
    await user.ask('accounts.create', { name: 'Falcon', choice: FALCON })
    await user.ask('backup.restore', { file, password: PASSWORD })
    expect((await user.ask('wallet.state')).accounts).toMatchObject([
      { name: 'Account 1' },
      { name: 'Falcon', needsBackup: true },
    ])
  })

  it.each(['ruled', 'prepared'])('cannot plant %s keys for an account of the wallet to rotate to', async (status) => {
    const { user } = await fundedWallet()
    const contents = await openBackup(await saveBackup(user), PASSWORD)
    const planted = await generateKeys(DEFAULT_CHOICE)
    contents.accounts[0].keys.push(keyRecord(planted, { generation: 1, status, copy: 'phrase' }))
    const file = new TextEncoder().encode(await sealBackup(contents, PASSWORD))
    await user.ask('backup.restore', { file, password: PASSWORD })
    await user.perform({ kind: 'rotate', choice: DEFAULT_CHOICE, moveGas: false })
    expect((await user.overview()).feeAddress).not.toBe(planted.keys.owner)
  })

  it.each([
    ['another address', (account) => (account.address = getAddress(PAYEE))],
    ['another owner key', ({ keys }) => (keys[0].ownerKey = LINKED.text)],
    ['another seed', ({ keys }) => (keys[0].pqSecret.seed = LINKED.text)],
    ['no keys', (account) => (account.keys = [])],
    ["another account's id", (account) => (account.id = keccak256(PAYEE).slice(2, 34))],
    ['another place in its phrase', ({ source }) => source.index++],
    ["a phrase under another's id", (_, { phrases }) => phrases.push({ id: PAYEE, words: PHRASE })],
    ["a key under another's address", (_, { ordinaryKeys }) => ordinaryKeys.push({ address: PAYEE, key: LINKED.text })],
  ])('is refused whole if it has %s', async (_, spoil) => {
    const user = emptyWallet()
    await user.ask('wallet.create', { password: PASSWORD, phrase: PHRASE, choice: DEFAULT_CHOICE })
    const contents = await openBackup(await saveBackup(user), PASSWORD)
    spoil(contents.accounts[0], contents)
    const heir = emptyWallet()
    const file = new TextEncoder().encode(await sealBackup(contents, PASSWORD))
    await expect(heir.ask('backup.restore', { file, password: PASSWORD })).rejects.toThrow(/backup/)
    expect((await heir.ask('wallet.state')).status).toBe('empty')
  })
})
