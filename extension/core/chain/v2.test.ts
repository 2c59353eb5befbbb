// Version 2's hashes, calldata, events and storage, against its contracts.
import { parseEther, zeroAddress } from 'viem'
import { afterAll, beforeAll, expect, it } from 'vitest'
import { startAnvil } from '../../tools/testing/anvil.ts'
import { FAR_OFF, newDevice, rootKeys, version2Account } from '../../tools/testing/v2.ts'
import { DEFAULT_CHOICE } from '../protocol/choice.ts'
import { generateKeys } from '../protocol/derive.ts'
import { deviceCommitment } from '../protocol/device.ts'
import { readOperationFile, writeOperationFile } from '../protocol/operation-file.ts'
import { operationHash, signTransfer } from '../protocol/operation.ts'
import { VERSION_2 } from '../protocol/v2.ts'
import { accountNonce, storedNonce } from './account.ts'
import { deployContracts } from './deploy.ts'
import { estimateOperation, estimateTransfer } from './estimate.ts'
import { eventsAmong, findOperation } from './events.ts'

let anvil, client
beforeAll(async () => {
  anvil = await startAnvil()
  client = anvil.client
  await deployContracts(client, { algorithms: ['ML-DSA-65'] })
})
afterAll(() => anvil.stop())

const PAYEE = '0x70997970C51812dc3A010C7d01b50e0d17dc79C8'
const payment = { kind: 'transfer', receiver: PAYEE, amount: parseEther('0.1'), message: 'é' }
const batch = { kind: 'batch', calls: [{ to: PAYEE, value: 1n, gas: 0n, data: '0x' }] }
const cancellation = { kind: 'batch', calls: [] }

it('runs every kind of operation, and reads from its event what was signed', async () => {
  const account = await version2Account(client)
  const [device, next] = [await newDevice(3), await rootKeys()]
  const repaid = { repayment: 5n, payer: client.account.address }
  for (const [action, options] of [
    [payment, { terms: { ...repaid, slotChange: device.registration } }],
    [payment, { device, terms: { ...repaid, gas: 9000n } }],
    [batch, { device }],
    [batch, {}],
    [cancellation, { terms: { slotChange: { kind: 'revoke', slot: 3 } } }],
    [{ kind: 'keyChange', next: next.keys }, { next }],
    [cancellation, { terms: { slotChange: { kind: 'close' } } }],
  ]) {
    const { operation, receipt } = await account.run(action, options)
    const event = eventsAmong(receipt.logs, account.address).at(-1)
    const { ecdsa, pq } = operation.signatures
    expect(event).toMatchObject({ kind: action.kind, nonce: operation.nonce, deadline: FAR_OFF })
    expect(event.terms).toEqual(operation.terms)
    expect(event.proof).toMatchObject({ signedHash: operationHash(operation), ecdsaSignature: ecdsa, pqSignature: pq })
    expect(VERSION_2.hashes.recorded(operation.chainId, event, operation.keys)).toBe(event.proof.signedHash)
    expect(await readOperationFile(await writeOperationFile(operation))).toEqual(operation)
    if (!options.device) continue
    const commitment = deviceCommitment(account.address, 0, operation.keys, event.device.publicKey)
    expect((await account.state()).devices[3]).toMatchObject({ commitment, mark: event.proof.keysMark })
  }
  expect(await account.state()).toMatchObject({ nonce: 7n, epoch: 1, closed: true, devices: Array(8).fill(null) })
  expect(await storedNonce(client, { address: account.address, version: 2 })).toBe(7n)
  expect(await accountNonce(client, account.address)).toBe(7n)
})

it('finds the cancellation that passed over a nonce, also as the first operation', async () => {
  const account = await version2Account(client)
  for (const [action, nonce] of [
    [cancellation, 2n],
    [payment, 3n],
    [cancellation, 6n],
  ])
    await account.run(action, { nonce })
  const state = await account.state()
  const found = []
  for (let nonce = 0n; nonce <= 7n; nonce++)
    found.push((await findOperation(client, account.address, state, nonce))?.nonce)
  expect(found).toEqual([2n, 2n, 2n, 3n, 6n, 6n, 6n, undefined])
})

it('estimates Full and Express with stand-ins, before and after the account exists', async () => {
  const account = await version2Account(client)
  const device = await newDevice()
  const terms = { repayment: 5n, payer: client.account.address }
  const early = await estimateOperation(client, await account.sign(payment, { device, terms }), null, [])
  for (const options of [{ terms: { ...terms, slotChange: device.registration } }, { device, terms }, { terms }]) {
    const estimate = await estimateOperation(client, await account.sign(payment, options), await account.state(), [])
    const { gasUsed } = (await account.run(payment, options)).receipt
    const plain =
      options.device &&
      (await estimateTransfer(client, 31337, DEFAULT_CHOICE, { version: 2, occasion: 'express', deployed: true }))
    for (const { expected, limit } of options.device ? [estimate, early, plain] : [estimate]) {
      expect(limit).toBeGreaterThan(gasUsed)
      expect(Number(expected) / Number(gasUsed)).toBeCloseTo(1, 0.8)
    }
  }
})

it('refuses to sign what the version would leave unsigned', async () => {
  const [old, root] = [await generateKeys(DEFAULT_CHOICE), await rootKeys()]
  const transfer = { chainId: 1, nonce: 0n, receiver: zeroAddress, amount: 1n }
  // Programs of the first release may pass one object to signTransfer and to signBatch.
  expect((await signTransfer(old, { ...transfer, deadline: 1n })).action).not.toHaveProperty('deadline')
  await expect(signTransfer(old, { ...transfer, terms: { repayment: 1n } })).rejects.toThrow('knows no terms')
  await expect(signTransfer(old, { ...transfer, version: 2, deadline: 1n })).rejects.toThrow('not made for version 2')
  await expect(signTransfer(root, transfer)).rejects.toThrow('needs a deadline')
  await expect(signTransfer(root, { ...transfer, deadline: 2n ** 40n })).rejects.toThrow(
    'The deadline must be from 0 to',
  )
})
