import fc from 'fast-check'
import { beforeAll, expect, test } from 'vitest'
import {
  ANCHORED,
  checksThat,
  CLASSICAL,
  ENFORCED,
  exportedKey,
  RECEIVER,
  testAccount,
  withOneKeyStolen,
} from '../../../tools/testing/accounts.ts'
import { startAnvil } from '../../../tools/testing/anvil.ts'
import { check, edited, outcome, pathsOf, valueAt, withValue } from '../../../tools/testing/evidence.ts'
import { InputError } from '../../input/errors.ts'
import { generateKeys } from '../../protocol/derive.ts'
import { deployContracts } from '../deploy.ts'
import { MAX_EVIDENCE_BYTES, readEvidence, writeEvidence } from './evidence.ts'
import { inspectTransaction } from './index.ts'

/** Evidence files by what they hold. The node is gone before any test runs. */
const files = {}
let signer

beforeAll(async () => {
  const anvil = await startAnvil()
  await deployContracts(anvil.client)
  const save = async (hash) => writeEvidence((await inspectTransaction(anvil.client, hash)).evidence)
  const account = await testAccount(anvil, CLASSICAL)
  await account.rotate(ANCHORED)
  files.keyChange = await save(await account.rotate(ENFORCED))
  files.transfer = await save(await account.pay({ message: 'rent' }))
  files.batch = await save(await account.run(await account.batch([{ to: RECEIVER, value: 2n, data: '0x01' }])))
  signer = account.signer

  const robbed = await testAccount(anvil, ANCHORED)
  const own = await generateKeys(ANCHORED)
  await robbed.run(await withOneKeyStolen(await robbed.keyChange(own), 'ecdsa', own), own)
  files.hijacked = await save(await robbed.pay())
  await anvil.stop()
})

test.each(['transfer', 'batch', 'keyChange'])(
  'a %s checks offline, and claims nothing about the chain',
  async (kind) => {
    const result = await check(files[kind])
    expect(result).toMatchObject({ verdict: 'valid', reason: 'offline', block: null, operations: [{ kind }] })
    expect(checksThat('skipped', result.operations[0])).toEqual(['transaction', 'publicKey', 'anchor'])
    expect(writeEvidence(readEvidence(files[kind]))).toBe(files[kind])
  },
)

test('a given public key is compared', async () => {
  expect((await check(files.transfer, await exportedKey(signer))).verdict).toBe('valid')
  expect((await check(files.transfer, await exportedKey(await generateKeys(ENFORCED)))).verdict).toBe('invalid')
})

test('a falsely signed key change cannot be left out, or passed off as the first keys', async () => {
  const without = edited(files.hijacked, ({ accounts }) => accounts[0].changes.pop())
  const asFirst = edited(files.hijacked, ({ accounts: [account] }) => (account.firstKeys = account.changes.pop().keys))
  for (const file of [files.hijacked, without, asFirst]) expect(await outcome(file)).toBe('invalid')
})

test.each(['transfer', 'batch'])('no signed field of a %s can be altered and stay valid', async (kind) => {
  const json = JSON.parse(files[kind])
  const stillValid = []
  for (const path of pathsOf(json)) {
    const value = valueAt(json, path)
    if (typeof value === 'object') continue
    const other =
      { single: 'hybrid', hybrid: 'single', '0x': '0x00' }[value] ??
      (typeof value === 'number' ? value + 1 : value.slice(0, -1) + (value.endsWith('1') ? '2' : '1'))
    if ((await outcome(withValue(files[kind], path, other))) === 'valid') stillValid.push(path.join('.'))
  }
  // No signature covers the transaction's hash, and a key change rests on the old keys' signatures alone.
  expect(stillValid.filter((path) => !path.includes('nextSignatures'))).toEqual(['transactionHash'])
})

test('a file saved again by an editor reads the same', () => {
  const clean = readEvidence(files.transfer)
  const text = files.transfer.replaceAll('\n', '\r\n').replace(/0x(\w+)/g, (_, digits) => `0x${digits.toUpperCase()}`)
  expect(readEvidence(Buffer.from(`\ufeff${text}`))).toEqual(clean)
})

test.each([
  ['empty', () => ''],
  ['not a Twofold evidence file', () => '{"format":"twofold-backup"}'],
  ['not a Twofold evidence file', () => '['.repeat(200_000)],
  ['cut short', (file) => file.slice(0, 900)],
  ['not valid JSON', (file) => `Here it is:\n\`\`\`json\n${file}\`\`\`\n`],
  ['not UTF-8 text', (file) => Buffer.from(`\ufeff${file}`, 'utf16le')],
  ['later release', (file) => withValue(file, ['version'], 3)],
  ['too large', (file) => file.padEnd(MAX_EVIDENCE_BYTES + 1)],
  ['operations[0].amount must be a whole number', (file) => withValue(file, ['operations', 0, 'amount'], 5e18)],
  ['below 2^256', (file) => withValue(file, ['operations', 0, 'amount'], `${2n ** 256n}`)],
  ['operations must be a list of 1 to 1000', (file) => withValue(file, ['operations'], [])],
  ['operations must be a list of 1 to 1000', (file) => withValue(file, ['operations'], Array(1_000_000).fill(0))],
  ['same account and nonce', (file) => edited(file, ({ operations }) => operations.push(operations[0]))],
  ['out of order', (file) => edited(file, ({ accounts }) => accounts[0].changes.reverse())],
  ['once each', (file) => edited(file, ({ accounts }) => accounts.push(accounts[0]))],
])('a bad file is refused with its cause: %s', (cause, spoil) => {
  expect(() => readEvidence(spoil(files.transfer))).toThrow(cause)
})

test('any value in any place gives a verdict or a refusal, and never another payment that is valid', async () => {
  const [{ receiver, amount }] = (await check(files.transfer)).operations
  const paths = fc.constantFrom(...pathsOf(JSON.parse(files.transfer)).slice(1))
  const values = fc.oneof(
    fc.jsonValue({ maxDepth: 2 }),
    fc.constantFrom(undefined, '0x', '0x00', '0', 'ECDSA', 'MAYO-1'),
  )
  const property = fc.asyncProperty(paths, values, async (path, value) => {
    const file = withValue(files.transfer, path, value)
    if ((await outcome(file)) === 'valid') expect((await check(file)).operations).toMatchObject([{ receiver, amount }])
  })
  await fc.assert(property, { seed: 7913, numRuns: 250 })
})

test('arbitrary bytes are refused', () => {
  const property = fc.property(fc.uint8Array(), (bytes) => void expect(() => readEvidence(bytes)).toThrow(InputError))
  fc.assert(property, { seed: 7913, numRuns: 300 })
})
