// An account needs the contracts of its own version and no others. The second version here is made up and on no chain.
import { getAddress, getCreate2Address, keccak256, zeroHash } from 'viem'
import { expect, it, onTestFinished } from 'vitest'
import { missingContracts } from '../../core/chain/shared-contracts.ts'
import { verifyTransaction } from '../../core/chain/verify/index.ts'
import { operationTransaction } from '../../core/protocol/calldata.ts'
import { CLASSICAL_CHOICE } from '../../core/protocol/choice.ts'
import { generateKeys } from '../../core/protocol/derive.ts'
import { keysHash } from '../../core/protocol/keys.ts'
import { operationHash, scopeOf, signTransfer } from '../../core/protocol/operation.ts'
import { VERSION_1 } from '../../core/protocol/v1.ts'
import { CONTRACT_VERSIONS } from '../../core/protocol/versions.ts'
import { brief, wholeHistory } from '../../tools/testing/history.ts'
import { fundedWallet, PAYEE, send } from '../../tools/testing/wallet.ts'

const factory = getAddress(`0x${'f2'.repeat(20)}`)

function registerVersion2() {
  const topics = Object.entries(VERSION_1.events.topics).map(([kind, topic]) => [kind, keccak256(topic)])
  const version = {
    version: 2,
    factory,
    contracts: [{ name: 'Factory 2', address: factory, title: 'second factory' }],
    verifiers: VERSION_1.verifiers,
    addressOf: (salt) => getCreate2Address({ from: factory, salt, bytecodeHash: zeroHash }),
    hashes: { operation: ({ account }) => keccak256(account) },
    calldata: { operation: async () => ({ to: factory, data: '0x02' }) },
    views: { state: { data: '0x22222222', words: 1 } },
    events: { topics: Object.fromEntries(topics), claimedFirstKeysHash: () => null },
    errors: { abi: [], sentences: {} },
  }
  // It stands first, so that nothing finds version 1 merely by its place in the table.
  CONTRACT_VERSIONS.unshift(version)
  onTestFinished(() => void CONTRACT_VERSIONS.shift())
  return version
}

it('sets up, previews, pays, lists and verifies for version 1 on a chain that lacks version 2', async () => {
  registerVersion2()
  const staged = await fundedWallet({ deploy: false })
  const { user, client } = staged
  expect((await user.preview(send(1n))).blocker).toMatchObject({ code: 'contracts' })

  await user.perform({ kind: 'setUpNetwork' })
  expect(await missingContracts(client)).toEqual(['Factory 2', 'ML-DSA-44', 'ML-DSA-87'])
  await expect(user.preview({ kind: 'setUpNetwork' })).rejects.toThrow('already set up')

  for (const amount of [1n, 2n]) {
    const { hash } = await user.perform(send(amount))
    expect((await verifyTransaction(client, hash)).verdict).toBe('valid')
  }
  const sent = (await wholeHistory(staged)).rows.filter(({ kind }) => kind === 'sent')
  expect(sent.map((row) => [...brief(row), row.verdict])).toEqual([
    ['sent', ['out', PAYEE, 1n], 'valid'],
    ['sent', ['out', PAYEE, 2n], 'valid'],
  ])
})

it("takes an operation's address, hash and calldata from the version that it names", async () => {
  const version = registerVersion2()
  const signer = await generateKeys(CLASSICAL_CHOICE)
  const payment = { chainId: 31337, nonce: 0n, receiver: PAYEE, amount: 1n }
  const operation = await signTransfer(signer, { ...payment, version: 2 })
  const account = version.addressOf(keysHash(signer.keys))
  expect(scopeOf(operation).account).toBe(account)
  expect(operationHash(operation)).toBe(keccak256(account))
  expect(await operationTransaction(operation)).toEqual({ to: factory, data: '0x02' })
  expect((await operationTransaction(await signTransfer(signer, payment))).to).toBe(VERSION_1.factory)
})
