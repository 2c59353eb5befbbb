// What was stored when version 2 was frozen must open in every later release. Never edit these files.
import { readFileSync } from 'node:fs'
import { parseEther } from 'viem'
import { expect, it, onTestFinished, vi } from 'vitest'
import { accountNonce } from '../../core/chain/account.ts'
import { submitOperation } from '../../core/chain/submit.ts'
import { checkEvidence, readEvidence } from '../../core/chain/verify/evidence.ts'
import { readOperationFile } from '../../core/protocol/operation-file.ts'
import { passDays } from '../../tools/testing/guarded.ts'
import {
  emptyWallet,
  fundedWallet,
  mined,
  PASSWORD,
  PAYEE,
  PHRASE,
  send,
  testChain,
} from '../../tools/testing/wallet.ts'

const fixture = (name) =>
  new Uint8Array(readFileSync(new URL(`../../tools/testing/fixtures/v2/${name}`, import.meta.url)))
const parsed = (name) => JSON.parse(new TextDecoder().decode(fixture(name)))

const PLAIN = { name: 'Account 1', version: 2, address: '0xb2852bc36CA80cD8E4E3BcC0EdC0a99a6Af4A1eA' }
const GUARDED = { name: 'Guarded', version: 2, address: '0xD64aa7b6799D45c3FC86a660eE65509EE10D123C', card: 'saved' }

/** A new chain that gets every request for the fixture's node, and shows that node's first block. */
async function storedChain() {
  const chain = await testChain()
  const { settings, geneses } = parsed('storage.json')
  const { fetch } = globalThis
  const [{ rpcUrl }] = JSON.parse(settings).networks
  vi.stubGlobal('fetch', (url, init) => fetch(`${url}` === rpcUrl ? chain.node.url : url, init))
  onTestFinished(() => void vi.unstubAllGlobals())
  const hash = JSON.parse(geneses)[31337]
  chain.node.hook = async ({ method, params }, forward) => {
    if (method === 'eth_getBlockByNumber' && params[0] === '0x0')
      return { result: { ...(await forward()).result, hash } }
  }
  return chain
}

async function expectWhole(user, { node, client }) {
  await user.use(node.url)
  expect(await user.ask('wallet.state')).toMatchObject({ accounts: [PLAIN, GUARDED] })
  expect(await user.ask('wallet.phrases', { password: PASSWORD })).toEqual([PHRASE])
  expect(await user.ask('contacts.list')).toEqual([{ address: PAYEE, name: 'Landlord' }])
  expect(await user.ask('watched.list')).toMatchObject([{ name: 'Watched' }])
  const [, { id: accountId }] = (await user.ask('wallet.state')).accounts
  expect(await user.ask('accounts.overview', { accountId })).toMatchObject({ owner: 'passkey' })
  for (const to of [PLAIN.address, (await user.overview()).feeAddress])
    await mined(client, { to, value: parseEther('2') })
}

it('opens a stored vault with its device keys and the open row of its outbox', async () => {
  const chain = await storedChain()
  const user = emptyWallet()
  await user.local.set(parsed('storage.json'))
  for (const [key, value] of Object.entries(parsed('devices.json'))) user.durable.items.set(key, value)
  await user.ask('wallet.unlock', { password: PASSWORD })
  await expectWhole(user, chain)
  expect(await user.wallet.devices.get({ account: GUARDED.address, chainId: 31337 })).toMatchObject({ nextLeaf: 1 })
  // Whether its deadline has passed depends on the day of the test.
  const [row] = await user.rows()
  expect(row).toMatchObject({ nonce: 0n, summary: { payments: [{ to: PAYEE, amount: 7n }] } })
  expect(['executable', 'expired']).toContain(row.state)
  expect(JSON.parse((await user.ask('outbox.signed', { entryId: row.id })).file)).toEqual(parsed('operation.json'))
})

it('restores a backup file, and sends', async () => {
  const chain = await storedChain()
  const user = emptyWallet()
  await user.ask('backup.restore', { file: fixture('backup.json'), password: PASSWORD })
  await expectWhole(user, chain)
  await user.perform(send())
})

it('restores an account from its card, and recovers it with its sheet', async () => {
  const { user, client } = await fundedWallet({ version: 2 })
  await user.ask('recovery.addByCard', { file: fixture('card.json') })
  expect((await user.account()).address).toBe(GUARDED.address)
  await mined(client, { to: (await user.overview()).feeAddress, value: parseEther('1') })
  await user.ask('recovery.signStart', { sheet: parsed('sheet.json') })
  await user.perform({ kind: 'startRecovery' })
  await passDays(7, client, user)
  await user.perform({ kind: 'finishRecovery' })
  expect(await user.overview()).toMatchObject({ created: true, choice: { protection: 'enforced' } })
  expect((await user.overview()).owner).toBeUndefined()
})

it('checks an evidence file of an Express payment by a passkey', async () => {
  expect(await checkEvidence(readEvidence(fixture('evidence.json')))).toMatchObject({
    verdict: 'valid',
    operations: [{ account: GUARDED.address, receiver: PAYEE, amount: parseEther('5'), message: 'rent' }],
  })
})

it('executes an exported operation, on a chain whose clock is before its deadline', async () => {
  const operation = await readOperationFile(fixture('operation.json'))
  const { client } = await testChain({ args: ['--timestamp', `${operation.action.deadline - 3600n}`] })
  await mined(client, { to: PLAIN.address, value: 10n })
  await client.waitForTransactionReceipt({ hash: await submitOperation(client, operation) })
  expect(await accountNonce(client, PLAIN.address)).toBe(1n)
})
