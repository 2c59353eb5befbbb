// Accounts of both contract versions: where they are made, and how they come back.
import { parseEther, zeroHash } from 'viem'
import { describe, expect, it } from 'vitest'
import { choiceId, CLASSICAL_CHOICE, DEFAULT_CHOICE } from '../../core/protocol/choice.ts'
import { deriveKeys } from '../../core/protocol/derive.ts'
import { accountAddress } from '../../core/protocol/versions.ts'
import { emptyWallet, fundedWallet, mined, PASSWORD, PHRASE, saveBackup, send } from '../../tools/testing/wallet.ts'
import { openBackup, sealBackup } from '../vault/backup.ts'
import { accountRecord, keyRecord } from './accounts.ts'

const LINKED = { kind: 'privateKey', text: `0x${'5d'.repeat(32)}` }
const LIGHTER = { ...DEFAULT_CHOICE, algorithm: 'ML-DSA-44' }
const addressOf = async (options) => accountAddress((await deriveKeys(PHRASE, options)).keys)
const listed = async (user) => (await user.ask('wallet.state')).accounts.filter(({ hidden }) => !hidden)
const rotate = (choice) => ({ kind: 'rotate', choice, moveGas: true })
const stateOf = (address) => ({ address, version: 2 })

async function newWallet(url, rest = {}) {
  const user = emptyWallet()
  await user.ask('wallet.create', {
    password: PASSWORD,
    phrase: PHRASE,
    choice: DEFAULT_CHOICE,
    version: 2,
    ...rest,
  })
  await user.use(url)
  return user
}

describe('a new wallet', () => {
  it('takes the network of a wallet that was set aside, and none of its device keys', async () => {
    const { user, address } = await fundedWallet({ version: 2 })
    await user.perform(send())
    const devices = new Map(user.durable.items)
    await user.ask('wallet.lock')
    await user.ask('wallet.setAside')
    for (const [key, value] of devices) user.durable.items.set(key, value)
    await user.ask('wallet.create', { password: PASSWORD, phrase: PHRASE, choice: DEFAULT_CHOICE, version: 2 })
    expect(await user.account()).toMatchObject(stateOf(address))
    expect([devices.size, user.durable.items.size]).toEqual([1, 0])
  })
})

it('states the costs of version 2 that its payments then have, and offers it no other choice', async () => {
  const { user, client } = await fundedWallet({ version: 2 })
  const costs = await user.ask('accounts.transferCosts', { version: 2 })
  expect(Object.values(costs).map(({ express }) => express.isOff)).toEqual([false, false, true])
  const { first, express } = costs[choiceId(DEFAULT_CHOICE)]
  async function errorOf({ gas }) {
    const { gasUsed } = await client.getTransactionReceipt(await user.perform(send()))
    return Math.abs(Number(gas) / Number(gasUsed) - 1)
  }
  expect(await errorOf(first)).toBeLessThan(0.05)
  // The estimate and the payment each draw an LMS signature, whose gas varies in steps of 2%.
  expect(await errorOf(express)).toBeLessThan(0.15)
  await expect(user.preview(rotate(CLASSICAL_CHOICE))).rejects.toThrow('always Enforced and hybrid')
  const making = user.ask('accounts.create', { name: 'New', choice: CLASSICAL_CHOICE, version: 2 })
  await expect(making).rejects.toThrow('always Enforced and hybrid')
})

describe('restoring from the phrase', () => {
  it('finds both versions, with the keys in force, and pays Full first', async () => {
    const { user, node, client, address } = await fundedWallet({ version: 2 })
    await user.perform(rotate(LIGHTER))
    await user.perform(send())
    const [paper, unused] = [await addressOf({ index: 1 }), await addressOf({ index: 3, version: 2 })]
    await mined(client, { to: paper, value: 1n })

    const heir = await newWallet(node.url, { restored: true })
    expect(await heir.ask('accounts.discover')).toEqual({ found: 2, added: 1 })
    expect((await heir.overview()).choice).toEqual(LIGHTER)
    await heir.perform(send())
    expect((await heir.ask('devices.list', { accountId: (await heir.account()).id })).devices).toHaveLength(2)
    await heir.ask('accounts.addByAddress', { address: unused })
    expect(await listed(heir)).toMatchObject([stateOf(address), { address: paper, version: 1 }, stateOf(unused)])
  })

  it.each([
    [1, 2],
    [2, 1],
  ])('prefers a version %i account that has rotated to its funded twin of version %i', async (version, other) => {
    const { user, node, client, address } = await fundedWallet({ version })
    await user.perform(rotate(DEFAULT_CHOICE))
    const twin = await addressOf({ version: other })
    await mined(client, { to: twin, value: parseEther('1') })

    const heir = await newWallet(node.url, { restored: true })
    expect(await heir.ask('accounts.discover')).toMatchObject({
      found: 1,
      doubtful: [{ address: twin, version: other }],
    })
    expect(await listed(heir)).toMatchObject([{ address }])
    expect((await heir.account()).address).toBe(address)
  })
})

describe('files', () => {
  it('bring back a linked and rotated account of version 2, as a backup and as a key', async () => {
    const { user, client, chain } = await fundedWallet({ version: 2 })
    const { accountId } = await user.ask('accounts.create', {
      name: 'Linked',
      choice: LIGHTER,
      link: LINKED,
      version: 2,
    })
    await saveBackup(user)
    const { address } = await user.account()
    for (const to of [address, (await user.overview()).feeAddress]) await mined(client, { to, value: parseEther('5') })
    const exported = () => user.ask('accounts.privateKey', { accountId, password: PASSWORD })
    const firstKey = await exported()
    expect(firstKey.format).toBe('account')
    await user.preview(rotate(LIGHTER))
    const file = await saveBackup(user)
    await user.perform(rotate(LIGHTER))

    const { user: other } = await fundedWallet({ chain })
    for (const { key } of [firstKey, await exported()]) {
      expect(await other.ask('accounts.importTlv', { name: 'Mine', key, protection: 'anchored' })).toEqual({
        accountId,
      })
    }
    await saveBackup(other)
    const heir = emptyWallet()
    await heir.ask('backup.restore', { file, password: PASSWORD })
    for (const wallet of [other, heir]) {
      expect(await wallet.account()).toMatchObject(stateOf(address))
      await wallet.perform(send())
    }
  })

  it('keep "always sign with ML-DSA" when they are merged into a restored wallet', async () => {
    const { user, node, accountId } = await fundedWallet({ version: 2 })
    await user.ask('devices.setAlwaysFull', { accountId, alwaysFull: true })
    const heir = await newWallet(node.url, { restored: true })
    await heir.ask('backup.restore', { file: await saveBackup(user), password: PASSWORD })
    expect((await heir.ask('devices.list', { accountId })).alwaysFull).toBe(true)
  })

  it('are refused if their keys do not fit the version, or name recovery keys that no phrase vouches for', async () => {
    const { user } = await fundedWallet({ version: 2, deploy: false })
    const contents = await openBackup(await saveBackup(user), PASSWORD)
    const [first, second] = [await deriveKeys(PHRASE), await deriveKeys(PHRASE, { version: 2 })]
    const recovery = { keysHash: zeroHash.replace(/0$/, '1'), delay: 604_800 }
    for (const [signer, version] of [
      [first, 2],
      [second, 1],
      [{ ...second, keys: { ...second.keys, recovery } }, 2],
    ]) {
      const record = keyRecord(signer, { generation: 0, status: 'ruled', copy: 'phrase' })
      const source = signer.keys.recovery ? null : contents.accounts[0].source
      const accounts = [accountRecord('Odd', record, source, version)]
      const file = new TextEncoder().encode(await sealBackup({ ...contents, accounts }, PASSWORD))
      await expect(user.ask('backup.restore', { file, password: PASSWORD })).rejects.toThrow('do not match')
    }
  })
})
