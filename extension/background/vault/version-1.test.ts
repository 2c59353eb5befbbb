// What version 1 stored must open in every later release. Never edit these files: add a folder beside them.
import { readFileSync } from 'node:fs'
import { parseEther } from 'viem'
import { expect, it } from 'vitest'
import { checkEvidence, readEvidence } from '../../core/chain/verify/evidence.ts'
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
  new Uint8Array(readFileSync(new URL(`../../tools/testing/fixtures/v1/${name}`, import.meta.url)))

const ACCOUNTS = [
  { name: 'Account 1', address: '0xE9e197823805a6a7E1470936Cf06dD2568Ed5bf8' },
  { name: 'Falcon', address: '0x2A6c6D8589FE4B225AFa72AC1D64b6Ed2198D065' },
  { name: 'Linked', address: '0x63875052f0d6a7e8E40AA91c83a03102F37Ab6fC' },
  { name: 'Classical', address: '0x19097486BAc0488475a698818af49d2f13fD196a' },
]

/** A wallet with the fixture's storage, whose stored network is pointed at `chain` before it is ever asked. */
async function storedWallet({ node }) {
  const stored = JSON.parse(new TextDecoder().decode(fixture('storage.json')))
  const user = emptyWallet()
  await user.local.set(stored)
  await user.ask('wallet.unlock', { password: PASSWORD })
  // With another first block, the wallet would take the chain for a restarted one.
  const hash = JSON.parse(stored.geneses)[31337]
  node.hook = async ({ method, params }, forward) => {
    if (method === 'eth_getBlockByNumber' && params[0] === '0x0')
      return { result: { ...(await forward()).result, hash } }
  }
  return user
}

async function expectWhole(user, { node, client }) {
  const state = await user.ask('wallet.state')
  expect(state).toMatchObject({ accounts: ACCOUNTS, autoLockMinutes: 7, network: { name: 'My node' } })
  expect(await user.ask('wallet.phrases', { password: PASSWORD })).toEqual([PHRASE])
  expect(await user.ask('contacts.list')).toEqual([{ address: PAYEE, name: 'Landlord' }])
  await user.use(node.url)
  const labels = (await user.ask('addresses.list')).map(({ label }) => label)
  expect(labels).toEqual(expect.arrayContaining(['Fee address of Account 1, after rotation 1', 'Imported address']))

  for (const { id: accountId, address } of state.accounts) {
    await user.ask('accounts.select', { accountId })
    for (const to of [address, (await user.overview()).feeAddress]) await mined(client, { to, value: parseEther('2') })
    if ((await user.rows()).length === 0) await user.perform(send())
  }
}

it('opens a stored vault: every account sends, and so does the open row of its outbox', async () => {
  const chain = await testChain()
  const user = await storedWallet(chain)
  await expectWhole(user, chain)
  const [row] = await user.rows()
  expect(row).toMatchObject({ state: 'executable', summary: { payments: [{ to: PAYEE, amount: 7n }] } })
  await user.perform({ kind: 'resend', entryId: row.id })
})

it('restores a backup file, and every account sends', async () => {
  const user = emptyWallet()
  await user.ask('backup.restore', { file: fixture('backup.json'), password: PASSWORD })
  await expectWhole(user, await testChain())
})

it('checks an evidence file of a payment after a key change', async () => {
  expect(await checkEvidence(readEvidence(fixture('evidence.json')))).toMatchObject({
    verdict: 'valid',
    operations: [
      {
        account: ACCOUNTS[0].address,
        protection: 'enforced',
        receiver: PAYEE,
        amount: parseEther('5'),
        message: 'rent',
      },
    ],
  })
})

it('submits an exported operation', async () => {
  const { user, client } = await fundedWallet()
  await mined(client, { to: ACCOUNTS[3].address, value: 10n })
  await user.perform({ kind: 'submit', file: fixture('operation.json') })
  expect(await client.getBalance({ address: ACCOUNTS[3].address })).toBe(3n)
})
