import { parseEther, size, zeroAddress } from 'viem'
import { afterAll, beforeAll, beforeEach, expect, test } from 'vitest'
import { checksThat, exportedKey, receiptOf, RECEIVER } from '../../../tools/testing/accounts.ts'
import { startAnvil } from '../../../tools/testing/anvil.ts'
import { startProxy } from '../../../tools/testing/proxy.ts'
import { newPair, recoverableAccount, termsOf } from '../../../tools/testing/v2-owners.ts'
import { FAR_OFF, newDevice, rootKeys, version2Account } from '../../../tools/testing/v2.ts'
import { operationTransaction } from '../../protocol/calldata.ts'
import { isOperation } from '../../protocol/records.ts'
import { VERSION_2 } from '../../protocol/v2.ts'
import { deployContracts } from '../deploy.ts'
import { eventsAmong } from '../events.ts'
import { connect } from '../node.ts'
import { checkEvidence, readEvidence, writeEvidence } from './evidence.ts'
import { inspectTransaction, operationVerifier, verifyTransaction } from './index.ts'

let anvil, client, proxy, node
beforeAll(async () => {
  anvil = await startAnvil()
  client = anvil.client
  await deployContracts(client, { algorithms: ['ML-DSA-65'] })
  proxy = await startProxy(anvil.url)
  node = connect(proxy.url)
})
beforeEach(() => void Object.assign(proxy, { hook: undefined, requests: [] }))
afterAll(() => Promise.all([proxy.stop(), anvil.stop()]))

const payment = { kind: 'transfer', receiver: RECEIVER, amount: parseEther('0.1'), message: 'é' }
const batch = { kind: 'batch', calls: [{ to: RECEIVER, value: 1n, gas: 0n, data: '0x' }] }
const empty = { kind: 'batch', calls: [] }
const registering = ({ registration }) => ({ terms: { slotChange: registration } })
const detailOf = ({ checks }, id) => checks.find((check) => check.id === id).detail

/** The operation as a node and its evidence file both show it. Neither may have a doubt. */
async function valid(hash) {
  const { verification, evidence } = await inspectTransaction(node, hash)
  expect(verification.summary).toMatch(/^Every check passed/)
  const offline = await checkEvidence(readEvidence(writeEvidence(evidence)))
  expect(offline.summary).toMatch(/^The signatures in this file are valid/)
  expect(offline.operations[0].express).toEqual(verification.operations[0].express)
  return verification.operations[0]
}

/** The node leaves these logs out of its answers. */
function withhold(isWithheld) {
  proxy.hook = async ({ method }, forward) =>
    method === 'eth_getLogs' ? { result: (await forward()).result.filter((log) => !isWithheld(log)) } : undefined
}

test('an Express payment is checked back to its registration, with no old state', async () => {
  const account = await version2Account(client)
  const device = await newDevice(2)
  const first = await account.run(payment, registering(device))
  await account.run(batch, { device })
  const terms = { repayment: 5n, payer: client.account.address }
  const { hash, operation } = await account.run(payment, { device, terms })

  const result = await valid(hash)
  expect(result).toMatchObject({ protection: 'enforced', deadline: FAR_OFF, terms, repaid: 5n, message: 'é' })
  expect(result.signatures).toEqual(operation.signatures)
  expect(result.transfers).toMatchObject([{ to: RECEIVER, amount: payment.amount }])
  expect(result.express).toMatchObject({
    slot: 2,
    leaf: 1,
    registration: { transactionHash: first.hash, nonce: 0n, signatures: first.operation.signatures },
  })
  expect(size(result.express.registration.signatures.pq)).toBe(3309)
  expect(checksThat('passed', result)).toContain('registration')
  expect(proxy.calls('eth_getLogs')).toHaveLength(1)
  expect(proxy.calls('eth_call')).toEqual([])

  const full = await valid(first.hash)
  expect([full.express, full.checks.length]).toEqual([undefined, 8])
  expect((await verifyTransaction(node, hash, await exportedKey(account.first))).verdict).toBe('valid')
  expect((await verifyTransaction(node, hash, await exportedKey(await rootKeys()))).verdict).toBe('invalid')
})

test('operations stay valid after key changes and revocations, also if the first one changes the keys', async () => {
  const account = await version2Account(client)
  const [device, second] = [await newDevice(), await rootKeys()]
  const hashes = []
  for (const [action, options] of [
    [{ kind: 'keyChange', next: second.keys }, { next: second }],
    [empty, registering(device)],
    [batch, { device }],
    [{ kind: 'keyChange', next: account.first.keys }, { next: account.first }],
    [payment, registering(device)],
    [empty, { device, nonce: 9n }],
    [empty, { terms: { slotChange: { kind: 'close' } } }],
  ])
    hashes.push((await account.run(action, options)).hash)
  const results = []
  for (const hash of hashes) results.push(await valid(hash))
  expect(results.map(({ express }) => express?.registration.nonce)).toEqual([
    undefined,
    undefined,
    1n,
    undefined,
    undefined,
    4n,
    undefined,
  ])
  expect(results[2].keys).toEqual(second.keys)
  expect(detailOf(results[5], 'keyChanges')).toContain('Each of the 2 earlier changes')
})

test('of several registrations in one block, each payment gets its own', async () => {
  const account = await version2Account(client)
  const [early, other, late] = [await newDevice(0), await newDevice(1), await newDevice(0)]
  const steps = [
    registering(early),
    registering(other),
    { device: early },
    registering(late),
    { device: late },
    { device: other },
  ]
  const transactions = []
  for (const [nonce, options] of steps.entries()) {
    transactions.push(await operationTransaction(await account.sign(payment, { ...options, nonce: BigInt(nonce) })))
  }
  await client.setAutomine(false)
  const hashes = []
  for (const transaction of transactions) hashes.push(await client.sendTransaction({ ...transaction, gas: 3_000_000n }))
  await client.mine({ blocks: 1 })
  await client.setAutomine(true)
  const receipts = await Promise.all(hashes.map((hash) => receiptOf(anvil, hash)))
  expect(new Set(receipts.map(({ blockNumber }) => blockNumber)).size).toBe(1)
  for (const [paid, registered] of [
    [2, 0],
    [4, 3],
    [5, 1],
  ]) {
    expect((await valid(hashes[paid])).express.registration.transactionHash).toBe(hashes[registered])
  }
})

test('a repayment that fell short is shown as what was paid', async () => {
  const account = await version2Account(client)
  const { hash } = await account.run({ ...payment, amount: parseEther('10') - 3n }, { terms: { repayment: 8n } })
  expect(await valid(hash)).toMatchObject({ repaid: 3n, terms: { repayment: 8n, payer: zeroAddress } })
})

test('a registration is read once for a whole history, and one that the node withholds leaves a doubt', async () => {
  const account = await version2Account(client)
  const [old, device, next] = [await newDevice(), await newDevice(), await rootKeys()]
  const runs = []
  for (const [action, options] of [
    [payment, registering(old)],
    [payment, { device: old }],
    [{ kind: 'keyChange', next: next.keys }, { next }],
    [payment, registering(device)],
    ...Array(4).fill([payment, { device }]),
  ])
    runs.push(await account.run(action, options))
  const events = runs.flatMap(({ receipt }) => eventsAmong(receipt.logs, account.address)).filter(isOperation)
  const verdicts = async (verify, some) => (await verify(some)).map(({ verdict }) => verdict)

  const verify = operationVerifier(node, 31337)
  expect(await verdicts(verify, events)).toEqual(Array(8).fill('valid'))
  for (const event of events) expect(await verdicts(verify, [event])).toEqual(['valid'])
  expect(proxy.calls('eth_getLogs')).toHaveLength(3)

  withhold(({ transactionHash }) => transactionHash === runs[3].hash)
  expect(await verdicts(operationVerifier(node, 31337), [events[1], events[7]])).toEqual(['valid', 'unknown'])
  const { verification, evidence } = await inspectTransaction(node, runs[7].hash)
  expect([verification.verdict, evidence]).toEqual(['unknown', null])
  expect(verification.summary).toContain('does not have the operation that registered the device key')
})

test.each(['passkey', 'hardware'])('an owner of the kind %s is checked, Full and Express', async (kind) => {
  const rescuer = await newPair()
  const account = await recoverableAccount(client, await newPair(kind), rescuer)
  const device = await newDevice()
  for (const [action, options] of [
    [payment, registering(device)],
    [payment, { device }],
    [batch, { device }],
  ]) {
    const result = await valid(await account.run(action, options))
    expect(result.keys).toMatchObject({ ownerKind: kind, recovery: termsOf(rescuer) })
    expect(detailOf(result, 'ecdsa')).toContain(kind)
  }
})

test('keys that came by a recovery are checked back to the recovery keys then in force', async () => {
  const [first, rescuer, second, heir, abandoned, last] = await Promise.all(
    ['key', 'key', 'key', 'passkey', 'key', 'key'].map(newPair),
  )
  const account = await recoverableAccount(client, first, rescuer)
  await account.startRecovery(rescuer, abandoned, termsOf(rescuer))
  const changed = await account.run({ kind: 'recoveryChange', recovery: termsOf(second) })
  await account.recover(second, heir, termsOf(rescuer))
  const device = await newDevice()
  await account.run(empty, registering(device))
  const paid = await account.run(payment, { device })
  await account.run({ kind: 'keyChange' }, { next: last })
  const later = await account.run(payment)

  expect(await valid(changed)).toMatchObject({ kind: 'recoveryChange', recovery: termsOf(second) })
  expect((await valid(paid)).keys).toEqual(heir.keys)
  expect(detailOf(await valid(later), 'keyChanges')).toMatch(/one earlier change.*by a recovery/)

  for (const { params } of proxy.calls('eth_getLogs')) expect(params[0].fromBlock).toBe(params[0].toBlock)

  const { created, keysShown, recoveryChange, recoveryStart } = VERSION_2.events.topics
  for (const topic of [created, keysShown, recoveryChange, recoveryStart]) {
    withhold(({ topics }) => topics[0] === topic)
    expect((await verifyTransaction(node, paid)).verdict).toBe('unknown')
  }
})

test('a recovery is checked even if the first keys never signed, and so were never shown', async () => {
  const [first, rescuer, heir] = await Promise.all([newPair(), newPair(), newPair()])
  const account = await recoverableAccount(client, first, rescuer)
  await account.recover(rescuer, heir, termsOf(rescuer))
  expect((await valid(await account.run(payment))).keys).toEqual(heir.keys)
})

test('each of several recoveries is checked against the terms of its time, however old they are', async () => {
  const [first, one, two, three, ...heirs] = await Promise.all(Array(8).fill('key').map(newPair))
  const account = await recoverableAccount(client, first, one)
  await account.run({ kind: 'recoveryChange', recovery: termsOf(three) })
  await account.run({ kind: 'recoveryChange', recovery: termsOf(two) })
  await account.run({ kind: 'keyChange' }, { next: heirs[0] })
  await account.recover(two, heirs[1], termsOf(one))
  await account.recover(one, heirs[2], termsOf(one))
  const changed = await account.run({ kind: 'recoveryChange', recovery: termsOf(three) })
  await account.recover(three, heirs[3], termsOf(one))
  const paid = await account.run(payment)

  await valid(paid)
  const { changes } = (await inspectTransaction(node, paid)).evidence.accounts[0]
  expect(changes.map(({ kind }) => kind).join(' ')).toBe(
    'recoveryChange keyChange recovery recovery recoveryChange recovery',
  )
  withhold(({ transactionHash }) => transactionHash === changed)
  expect((await verifyTransaction(node, paid)).verdict).toBe('unknown')
})
