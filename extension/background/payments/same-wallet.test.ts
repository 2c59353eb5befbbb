import { bytesToHex, parseEther } from 'viem'
import { describe, expect, it } from 'vitest'
import { restoreAccounts } from '../../core/chain/restore-accounts.ts'
import { parsePhrase } from '../../core/input/phrase.ts'
import { CLASSICAL_CHOICE, DEFAULT_CHOICE } from '../../core/protocol/choice.ts'
import { deriveKeys, phraseSeed } from '../../core/protocol/derive.ts'
import { portablePrivateKey } from '../../core/protocol/portable-keys.ts'
import { accountAddress } from '../../core/protocol/versions.ts'
import { describeVectors } from '../../tools/testing/vectors.ts'
import {
  emptyWallet,
  fundedWallet,
  mined,
  PASSWORD,
  PHRASE,
  saveBackup,
  send,
  testChain,
} from '../../tools/testing/wallet.ts'

const OTHER_PHRASE = 'letter advice cage absurd amount doctor acoustic avoid letter advice cage above'
const SINGLE = { ...DEFAULT_CHOICE, mode: 'single' }
const FALCON = { protection: 'anchored', algorithm: 'Falcon-512', mode: 'single' }
const addressAt = async (options) => accountAddress((await deriveKeys(PHRASE, options)).keys)
const listed = async (user) => (await user.ask('wallet.state')).accounts.filter(({ hidden }) => !hidden)

async function restored({ node }, rest = {}) {
  const user = emptyWallet()
  await user.ask('wallet.create', {
    password: PASSWORD,
    phrase: PHRASE,
    choice: DEFAULT_CHOICE,
    restored: true,
    ...rest,
  })
  await user.use(node.url)
  return user
}

describe('the search', () => {
  it("is not steered by a stranger's payments to weaker siblings", async () => {
    const chain = await testChain({ deploy: false })
    for (const choice of [CLASSICAL_CHOICE, SINGLE, { protection: 'anchored' }]) {
      await mined(chain.client, { to: await addressAt(choice), value: 1n })
    }
    const user = await restored(chain)
    expect(await user.ask('accounts.discover')).toEqual({ found: 0 })
    const lure = await addressAt(CLASSICAL_CHOICE)
    await mined(chain.client, { to: lure, value: parseEther('1') })
    expect(await user.ask('accounts.discover')).toMatchObject({ found: 0, doubtful: [{ address: lure }] })
    expect(await listed(user)).toMatchObject([{ address: await addressAt({}) }])
    expect(await user.account()).toMatchObject({ firstChoice: DEFAULT_CHOICE })
  })

  it('shows the account that has signed in place of its guess, and invents none for a fee address', async () => {
    const staged = await fundedWallet({ choice: CLASSICAL_CHOICE })
    await staged.user.perform(send())
    const { owner } = (await deriveKeys(PHRASE, { index: 1 })).keys
    await mined(staged.client, { to: owner, value: 5n })
    const user = await restored(staged)
    expect(await user.ask('accounts.discover')).toEqual({ found: 1, added: 1, ordinary: 1 })
    expect(await listed(user)).toMatchObject([{ address: staged.address }])
    expect((await user.account()).address).toBe(staged.address)
    expect(await user.ask('addresses.list')).toContainEqual(expect.objectContaining({ address: owner, balance: 5n }))
    await user.ask('accounts.create', { name: 'New', choice: DEFAULT_CHOICE })
    expect((await user.account()).address).toBe(await addressAt({ index: 2 }))
  })
})

describe('an older backup', () => {
  it("gives no new account a missing one's index, and keeps its names in a merge", async () => {
    const staged = await fundedWallet()
    await staged.user.ask('accounts.rename', { accountId: staged.accountId, name: 'Savings' })
    const file = await saveBackup(staged.user)
    await mined(staged.client, { to: await addressAt({ index: 1 }), value: 1n })
    const heir = emptyWallet()
    await heir.ask('backup.restore', { file, password: PASSWORD })
    await heir.ask('accounts.create', { name: 'New', choice: DEFAULT_CHOICE })
    expect((await heir.account()).address).toBe(await addressAt({ index: 2 }))

    const user = await restored(staged)
    for (const name of ['Savings', 'Mine']) {
      await user.ask('backup.restore', { file, password: PASSWORD })
      expect((await user.account()).name).toBe(name)
      await user.ask('accounts.rename', { accountId: staged.accountId, name: 'Mine' })
    }
  })
})

describe('an exported key', () => {
  it.each([
    ['rotated', DEFAULT_CHOICE, SINGLE, 'anchored'],
    ['single-mode', FALCON, null, 'enforced'],
    ['Classical', CLASSICAL_CHOICE, null, 'classical'],
  ])('of a %s account imports as the same account', async (_, choice, next, protection) => {
    const { user, accountId, address, chain } = await fundedWallet({ choice })
    if (next) await user.perform({ kind: 'rotate', choice: next, moveGas: true })
    const { key } = await user.ask('accounts.privateKey', { accountId, password: PASSWORD })
    const other = await restored(chain, { phrase: OTHER_PHRASE })
    const imported = (text) => other.ask('accounts.importTlv', { name: 'Mine', key: text, protection })
    await expect(imported(key.slice(0, -2))).rejects.toThrow(/cut short|too short/)
    await imported(key)
    await saveBackup(other)
    expect(await other.account()).toMatchObject({ address, phrase: null })
    await other.perform(send())
  })

  it('of version 1 in single mode is refused with the cause', async () => {
    const user = await restored(await testChain({ deploy: false }))
    const { key } = await portablePrivateKey(await deriveKeys(OTHER_PHRASE, SINGLE))
    await expect(user.ask('accounts.importTlv', { name: 'Old', key, protection: 'enforced' })).rejects.toThrow(
      'export it again',
    )
  })
})

it('hides an account and shows it again, but never the last', async () => {
  const user = await restored(await testChain({ deploy: false }))
  const first = await user.account()
  const { accountId } = await user.ask('accounts.create', { name: 'Second', choice: CLASSICAL_CHOICE })
  await user.ask('accounts.hide', { accountId, hidden: true })
  expect([await user.account()]).toEqual(await listed(user))
  await expect(user.ask('accounts.hide', { accountId: first.id, hidden: true })).rejects.toThrow('last account')
  await user.ask('accounts.hide', { accountId, hidden: false })
  expect(await listed(user)).toHaveLength(2)
})

it('adds no network over one that it has, unless told to', async () => {
  const chain = await testChain({ deploy: false })
  const user = await restored(chain)
  for (const chainId of [null, 31337]) {
    const saving = user.ask('networks.save', { name: 'New', rpcUrl: chain.anvil.url, chainId, keepExisting: true })
    await expect(saving).rejects.toMatchObject({ name: 'NetworkExistsError' })
  }
  expect((await user.ask('wallet.state')).network.name).toBe('Test')
})

it("finds Ledger Live's second account, with its balance", async () => {
  const chain = await testChain({ deploy: false })
  const address = '0x51BE0C6F3a767890143547aDD870ed3C17B195e4'
  await mined(chain.client, { to: address, value: 9n })
  const user = await restored(chain)
  const found = await user.ask('addresses.ofPhrase', { text: OTHER_PHRASE, from: 0 })
  expect(found.filter(({ balance }) => balance)).toEqual([
    { path: 'ledgerLive', index: 1, address, balance: 9n, tokens: [] },
  ])
  const source = { kind: 'phrase', text: OTHER_PHRASE, index: 1 }
  expect(await user.ask('addresses.import', { source: { ...source, path: 'ledgerLive' } })).toEqual({ address })
  expect(await user.ask('addresses.import', { source })).toEqual({
    address: '0x45A1eF7572a5B9998b46E54AA5Dce838965acB35',
  })
})

describe('a passphrase', () => {
  it('gives its own wallet, which the backup file and the library bring back', async () => {
    const chain = await testChain({ deploy: false })
    const passphrase = ' Hunter2'
    const user = await restored(chain, { passphrase })
    const { address } = await user.account()
    expect(address).toBe(await addressAt({ passphrase }))
    expect(address).not.toBe(await addressAt({ passphrase: 'Hunter2' }))
    const heir = emptyWallet()
    await heir.ask('backup.restore', { file: await saveBackup(user), password: PASSWORD })
    await heir.ask('accounts.create', { name: 'Next', choice: DEFAULT_CHOICE })
    expect(await heir.account()).toMatchObject({
      address: await addressAt({ passphrase, index: 1 }),
      phrase: { hasPassphrase: true },
    })
    await mined(chain.client, { to: address, value: 1n })
    expect(await restoreAccounts(chain.client, PHRASE, { passphrase })).toMatchObject([{ address }])
  })

  it.each(['hunter2', 'apple'])('typed after the words, as %s, is sent to its own field', (passphrase) => {
    expect(() => parsePhrase(`${OTHER_PHRASE} ${passphrase}`)).toThrow('field for the passphrase')
  })
})

describeVectors('BIP-39 seeds', 'bip39.json', (cases) => {
  it.each(cases.filter(({ language }) => language === 'english'))(
    '$entropy',
    async ({ mnemonic, passphrase, seed }) => {
      expect(bytesToHex(await phraseSeed(mnemonic, passphrase))).toBe(`0x${seed}`)
    },
  )
})
