import fc from 'fast-check'
import { zeroHash } from 'viem'
import { beforeAll, expect, test } from 'vitest'
import { checksThat, ENFORCED, RECEIVER, testAccount } from '../../../tools/testing/accounts.ts'
import { startAnvil } from '../../../tools/testing/anvil.ts'
import {
  altered,
  check,
  edited,
  outcome,
  pathsOf,
  unnoticedEdits,
  valueAt,
  withValue,
} from '../../../tools/testing/evidence.ts'
import { newPair, recoverableAccount, termsOf } from '../../../tools/testing/v2-owners.ts'
import { FAR_OFF, newDevice } from '../../../tools/testing/v2.ts'
import { VERSION_2 } from '../../protocol/v2.ts'
import { deployContracts } from '../deploy.ts'
import { checkEvidence, readEvidence, writeEvidence } from './evidence.ts'
import { inspectTransaction } from './index.ts'

const payment = { kind: 'transfer', receiver: RECEIVER, amount: 7n, message: 'rent' }

/** Evidence files by what they hold. The node is gone before any test runs. */
const files = {}
let root, device

beforeAll(async () => {
  const anvil = await startAnvil()
  const { client } = anvil
  await deployContracts(client, { algorithms: ['ML-DSA-65'] })
  const save = async (hash) => writeEvidence((await inspectTransaction(client, hash)).evidence)
  const [rescuer, second, heir] = await Promise.all([newPair(), newPair(), newPair('passkey')])
  const terms = { repayment: 5n, payer: client.account.address, gas: 9000n }
  ;[root, device] = [await newPair(), await newDevice(2)]
  async function payByExpress(account) {
    await account.run(payment, { terms: { ...terms, slotChange: device.registration } })
    return save(await account.run(payment, { device, terms }))
  }

  const account = await recoverableAccount(client, root, rescuer)
  files.express = await payByExpress(account)
  files.keyChange = await save(await account.run({ kind: 'keyChange' }, { next: await newPair('hardware') }))
  files.changed = await payByExpress(account)
  files.recoveryChange = await save(await account.run({ kind: 'recoveryChange', recovery: termsOf(second) }))
  await account.recover(second, heir, termsOf(rescuer))
  files.recovered = await payByExpress(account)

  const twin = await recoverableAccount(client, root, second)
  files.twin = await payByExpress(twin)
  const unused = await recoverableAccount(client, await newPair(), rescuer)
  await unused.recover(rescuer, second, termsOf(rescuer))
  files.unshown = await save(await unused.run(payment))
  files.old = await save(await (await testAccount(anvil, ENFORCED)).pay())
  await anvil.stop()
})

test.each(['express', 'changed', 'recovered', 'unshown'])(
  'the file "%s" is of version 2, and checks offline',
  async (name) => {
    expect(JSON.parse(files[name]).version).toBe(2)
    expect(await check(files[name])).toMatchObject({ verdict: 'valid', reason: 'offline' })
    expect(writeEvidence(readEvidence(files[name]))).toBe(files[name])
  },
)

test('version 1 keeps its format, and shares a file of version 2 with no field of it', async () => {
  const old = JSON.parse(files.old)
  expect(old.version).toBe(1)
  const both = edited(files.express, ({ operations, accounts }) => {
    operations.push(old.operations[0])
    accounts.push(old.accounts[0])
  })
  expect(await outcome(both)).toBe('valid')
  const [{ terms, deadline, device }] = JSON.parse(files.express).operations
  for (const [path, value] of [
    [['operations', 1, 'terms'], terms],
    [['operations', 1, 'deadline'], deadline],
    [['operations', 1, 'device'], device],
    [['accounts', 1, 'firstKeys', 'ownerKind'], 'key'],
    [['accounts', 1, 'firstKeys', 'recovery'], termsOf(root)],
  ])
    expect(await outcome(withValue(both, path, value))).toBe('invalid')
})

/** No signature covers a transaction's hash. */
const signedPaths = (json) => pathsOf(json).filter((path) => path.length > 0 && path.at(-1) !== 'transactionHash')
const fieldsOf = (json) => signedPaths(json).filter((path) => typeof valueAt(json, path) !== 'object')

test.each(['express', 'recovered', 'unshown', 'keyChange', 'recoveryChange'])(
  'no field of the file "%s" can be altered or emptied unnoticed',
  async (name) => expect(await unnoticedEdits(files[name], 8554)).toEqual([]),
)

test('new keys cannot be passed off as single, whose owner need not sign', async () => {
  const file = edited(files.keyChange, ({ operations: [change] }) => {
    change.keys.mode = 'single'
    change.nextSignatures.ecdsa = '0x'
  })
  expect(await outcome(file)).toBe('invalid')
})

test('no part of an Express file can be changed, swapped for another or left out, and stay valid', async () => {
  const json = JSON.parse(files.changed)
  const paths = fc.constantFrom(...signedPaths(json))
  const changes = fc.oneof(
    fc
      .tuple(fc.constantFrom(...fieldsOf(json)), fc.nat())
      .map(([path, seed]) => [path, altered(valueAt(json, path), seed)]),
    fc.tuple(paths, paths).map(([path, other]) => [path, valueAt(json, other)]),
    fc.tuple(paths, fc.constantFrom(undefined, null, '0x', '0', 0, zeroHash, [], {})),
  )
  const property = fc.asyncProperty(changes, async ([path, value]) => {
    fc.pre(JSON.stringify(value) !== JSON.stringify(valueAt(json, path)))
    expect(await outcome(withValue(files.changed, path, value)), path.join('.')).not.toBe('valid')
  })
  await fc.assert(property, { seed: 9858, numRuns: 250 })
})

test('a registration counts only for its own account and epoch', async () => {
  for (const [own, other] of [
    ['express', 'twin'],
    ['changed', 'express'],
  ]) {
    const file = withValue(
      files[own],
      ['accounts', 0, 'registrations'],
      JSON.parse(files[other]).accounts[0].registrations,
    )
    expect(checksThat('failed', (await check(file)).operations[0])).toEqual(['registration'])
  }
})

test("the owner and a device key cannot register another key or change the keys, without the account's own", async () => {
  const evidence = readEvidence(files.express)
  const [{ account, terms, proof }] = evidence.operations
  const [history] = evidence.accounts
  const own = await newDevice(2)
  async function byExpress(fields, signer) {
    const leaf = signer.leaf()
    const device = { slot: leaf.slot, ownerKind: 'key', publicKey: leaf.publicKey }
    const operation = { account, terms, deadline: FAR_OFF, transactionHash: zeroHash, device, ...fields }
    const signedHash = VERSION_2.hashes.recorded(evidence.chainId, operation, root.keys)
    const { ecdsa, pq } = await root.sign(signedHash, signedHash, leaf)
    return { ...operation, proof: { ...proof, signedHash, ecdsaSignature: ecdsa, pqSignature: pq } }
  }
  const failures = async (operation, more) => {
    const { operations } = await checkEvidence({
      ...evidence,
      operations: [operation],
      accounts: [{ ...history, ...more }],
    })
    return checksThat('failed', operations[0])
  }
  const empty = { kind: 'batch', calls: [] }
  expect(await failures(await byExpress({ ...empty, nonce: 3n }, device))).toEqual([])

  const registration = await byExpress(
    { ...empty, nonce: 2n, terms: { ...terms, slotChange: own.registration } },
    device,
  )
  const registrations = [...history.registrations, registration]
  expect(await failures(await byExpress({ ...empty, nonce: 3n }, own), { registrations })).toEqual(['registration'])
  expect(await failures(registration)).toEqual(['account'])

  const change = await byExpress({ kind: 'keyChange', nonce: 2n, keys: root.keys }, device)
  change.nextSignatures = await root.sign(change.proof.signedHash)
  expect(await failures(change)).toEqual(['account'])
  const after = await byExpress({ ...empty, nonce: 3n, terms: { ...terms, epoch: 1 } }, device)
  expect(await failures(after, { changes: [change] })).toContain('keyChanges')
})
