import { parseEther } from 'viem'
import { expect, it } from 'vitest'
import { CLASSICAL_CHOICE, DEFAULT_CHOICE } from '../../core/protocol/choice.ts'
import { deriveKeys, generateKeys } from '../../core/protocol/derive.ts'
import { weakenings } from '../../core/protocol/strength.ts'
import { deployOddToken } from '../../tools/testing/odd-token.ts'
import {
  emptyWallet,
  fundedWallet,
  mined,
  PASSWORD,
  PHRASE,
  saveBackup,
  testChain,
} from '../../tools/testing/wallet.ts'
import { openBackup, sealBackup } from '../vault/backup.ts'
import { keyRecord } from './accounts.ts'

const rotate = (choice = CLASSICAL_CHOICE, rest = {}) => ({ kind: 'rotate', choice, moveGas: true, ...rest })
const codes = async (user) => (await user.overview()).notices.map(({ code }) => code)
const newOwner = async (user, choice?) => (await user.preview(rotate(choice))).steps[0].details.at(-1).value
const ownerAt = async (generation) => (await deriveKeys(PHRASE, { ...CLASSICAL_CHOICE, generation })).keys.owner

async function secondChain(user) {
  const other = await testChain({ chainId: 5151 })
  await user.use(other.node.url, 'Other')
  await mined(other.client, { to: (await user.overview()).feeAddress, value: parseEther('3') })
  return other
}

it('makes new keys on a network that lags, and then warns on neither', async () => {
  const { user } = await fundedWallet({ choice: CLASSICAL_CHOICE })
  await user.perform(rotate())
  expect(await codes(user)).toEqual([])
  await secondChain(user)
  const { newerKeys } = await user.overview()
  expect(await codes(user)).toEqual(['old-keys'])
  await user.perform(rotate())
  expect(await user.overview()).toMatchObject({ feeAddress: await ownerAt(2), notices: [] })
  await expect(user.preview(rotate(CLASSICAL_CHOICE, { reuse: newerKeys.hash }))).rejects.toThrow('newest keys')
  await user.ask('networks.select', { chainId: 31337 })
  expect(await codes(user)).toEqual([])
  expect(await newOwner(user)).toBe(await ownerAt(3))
})

it('keeps clear, after a restore, of generations that ruled on a network that it has not seen', async () => {
  const { user } = await fundedWallet({ choice: CLASSICAL_CHOICE })
  await user.preview(rotate())
  const file = await saveBackup(user)
  await user.perform(rotate())
  await user.perform(rotate())
  const spent = [await ownerAt(1), await ownerAt(2)]

  const [fromFile, fromPhrase] = [emptyWallet(), emptyWallet()]
  await fromFile.ask('backup.restore', { file, password: PASSWORD })
  await fromPhrase.ask('wallet.create', {
    password: PASSWORD,
    phrase: PHRASE,
    choice: CLASSICAL_CHOICE,
    restored: true,
  })
  const { node } = await secondChain(fromFile)
  await fromPhrase.use(node.url)
  expect(spent).not.toContain(await newOwner(fromFile))
  const owner = await newOwner(fromPhrase)
  expect(spent).not.toContain(owner)
  await fromPhrase.perform(rotate())
  expect(await fromFile.overview()).toMatchObject({ feeAddress: owner, fromPhrase: true })
})

it('takes no keys and no warning from a file that was restored into an empty wallet', async () => {
  const { user, node } = await fundedWallet({ choice: CLASSICAL_CHOICE })
  const contents = await openBackup(await saveBackup(user), PASSWORD)
  const planted = []
  for (const [generation, status] of [
    [1, 'ruled'],
    [2, 'prepared'],
    [500, 'ruled'],
  ]) {
    planted.push({
      ...keyRecord(await generateKeys(CLASSICAL_CHOICE), { generation, status, copy: 'phrase' }),
      replaces: 0,
    })
  }
  contents.accounts[0].keys.push(...planted)
  const heir = emptyWallet()
  await heir.ask('backup.restore', {
    file: new TextEncoder().encode(await sealBackup(contents, PASSWORD)),
    password: PASSWORD,
  })
  await heir.use(node.url)
  expect(await codes(heir)).toEqual([])
  expect(planted.map(({ keys }) => keys.owner)).not.toContain(await newOwner(heir))
  await heir.perform(rotate())
  expect(await heir.overview()).toMatchObject({ fromPhrase: true, notices: [] })
})

it('moves the tokens of the old fee address along, and shows those that stay', async () => {
  const { user, client, feeAddress } = await fundedWallet({ choice: CLASSICAL_CHOICE })
  const { address } = await deployOddToken(client, feeAddress)
  await user.ask('tokens.add', { address })
  await user.perform(rotate())
  const moved = await user.overview()
  expect(moved).toMatchObject({ tokens: [{ feeBalance: parseEther('1000') }], leftBehind: [] })
  await user.perform(rotate(CLASSICAL_CHOICE, { moveGas: false }))
  expect((await user.overview()).leftBehind).toMatchObject([
    { address: moved.feeAddress, tokens: [{ balance: parseEther('1000') }] },
  ])
})

it.each([
  [{}, []],
  [{ algorithm: 'ML-DSA-87' }, []],
  [{ mode: 'single' }, ['without ECDSA']],
  [{ algorithm: 'ML-DSA-44' }, ['from 3 to 2']],
  [CLASSICAL_CHOICE, ['ECDSA key alone']],
  [{ protection: 'anchored', algorithm: 'Falcon-1024' }, ['ECDSA key alone', 'not a finished standard']],
])('names what the default keys lose by a change to %o', (change, losses) => {
  expect(weakenings(DEFAULT_CHOICE, { ...DEFAULT_CHOICE, ...change })).toEqual(
    losses.map((it) => expect.stringContaining(it)),
  )
})
