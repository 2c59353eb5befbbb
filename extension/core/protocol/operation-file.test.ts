import fc from 'fast-check'
import { expect, it } from 'vitest'
import { TwofoldError } from '../base/errors.ts'
import { CLASSICAL_CHOICE, DEFAULT_CHOICE } from './choice.ts'
import { generateKeys } from './derive.ts'
import { readOperationFile, writeOperationFile } from './operation-file.ts'
import { operationHash, signBatch, signKeyChange, signTransfer } from './operation.ts'

const to = '0x70997970C51812dc3A010C7d01b50e0d17dc79C8'
const place = { chainId: 10, nonce: 4n, deadline: 2n ** 40n }
const signer = await generateKeys(CLASSICAL_CHOICE)
const transfer = await signTransfer(signer, {
  ...place,
  receiver: to,
  amount: 2n ** 200n,
  message: ' two  “words” {}\n',
})
const batch = await signBatch(signer, { ...place, calls: [{ to, value: 1n, gas: 2n, data: '0x03' }] })
const keyChange = await signKeyChange(signer, { ...place, next: await generateKeys(DEFAULT_CHOICE) })

it.each([transfer, batch, keyChange])('reads back what it wrote, however it was saved', async (operation) => {
  const file = await writeOperationFile(operation)
  const windows = `\ufeff${file.replaceAll('\n', '\r\n')}`
  for (const saved of [file, windows, Buffer.from(windows)]) {
    expect(await readOperationFile(saved)).toEqual(operation)
  }
})

it('names what is wrong', async () => {
  const file = await writeOperationFile(keyChange)
  const refused = (text, cause) => expect(readOperationFile(text)).rejects.toThrow(cause)
  await refused('{"address": 1}', 'not an operation')
  await refused(file.slice(0, 900), 'cut short')
  await refused(`Here it is:\n\n${file}\nThanks`, 'not valid JSON')
  await refused(Buffer.from(`\ufeff${file}`, 'utf16le'), 'not UTF-8 text')
  await refused(file.replace('"version": 1', '"version": 3'), 'newer version')
  await refused(file.replace('"nonce": "4"', '"nonce": "-4"'), 'damaged at nonce')
  await refused(file.replace(keyChange.action.next.verifier, to), 'do not match their verifier')
  await refused(file.replace('"nonce": "4"', '"nonce": "5"'), 'signatures do not fit')
  const hybrid = await signTransfer(await generateKeys(DEFAULT_CHOICE), { ...place, receiver: to, amount: 1n })
  const halfSigned = { ...hybrid, signatures: { ...hybrid.signatures, pq: keyChange.nextSignatures.pq } }
  await refused(await writeOperationFile(halfSigned), 'signatures do not fit')
  await refused(' '.repeat(3_000_000), /larger|limit|at most/)
})

it('answers any damage to what was signed with an error for the user', async () => {
  const file = await writeOperationFile(batch)
  const edit = fc.tuple(fc.nat(file.indexOf('"transaction"')), fc.nat(8), fc.string({ maxLength: 4 }))
  const property = fc.asyncProperty(edit, async ([at, cut, added]) => {
    const outcome = await readOperationFile(file.slice(0, at) + added + file.slice(at + cut)).catch((error) => error)
    expect(outcome instanceof TwofoldError || operationHash(outcome) === operationHash(batch)).toBe(true)
  })
  await fc.assert(property, { seed: 3, numRuns: 500 })
})
