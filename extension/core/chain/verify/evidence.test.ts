import { readFileSync } from 'node:fs'
import fc from 'fast-check'
import { beforeAll, expect, test } from 'vitest'
import {
  ANCHORED,
  checksThat,
  CLASSICAL,
  deploySupport,
  ENFORCED,
  exportedKey,
  RECEIVER,
  testAccount,
  withOneKeyStolen,
} from '../../../tools/testing/accounts.ts'
import { startAnvil } from '../../../tools/testing/anvil.ts'
import { check, edited, outcome, pathsOf, unnoticedEdits, withValue } from '../../../tools/testing/evidence.ts'
import { InputError } from '../../input/errors.ts'
import { generateKeys } from '../../protocol/derive.ts'
import { deployContracts } from '../deploy.ts'
import { mainTokens } from '../main-tokens.ts'
import { MAX_EVIDENCE_BYTES, readEvidence, writeEvidence } from './evidence.ts'
import { inspectTransaction } from './index.ts'

/** Evidence files by what they hold. The node is gone before any test runs. */
const files = {}
let signer, coin

beforeAll(async () => {
  const anvil = await startAnvil()
  await deployContracts(anvil.client)
  const save = async (hash) => writeEvidence((await inspectTransaction(anvil.client, hash)).evidence)
  const account = await testAccount(anvil, CLASSICAL)
  files.toAnchored = await save(await account.rotate(ANCHORED))
  files.keyChange = await save(await account.rotate(ENFORCED))
  files.transfer = await save(await account.pay({ message: 'rent' }))
  files.batch = await save(await account.run(await account.batch([{ to: RECEIVER, value: 2n, data: '0x01' }])))
  signer = account.signer

  const { deed, ...support } = await deploySupport(anvil)
  coin = support.coin
  const holder = await testAccount(anvil, CLASSICAL)
  await coin.send('transfer', holder.address, 2000n)
  await deed.send('transferFrom', anvil.client.account.address, holder.address, 7n)
  const calls = [coin.call('transfer', RECEIVER, 1250n), deed.call('transferFrom', holder.address, RECEIVER, 7n)]
  files.token = await save(await holder.run(await holder.batch(calls)))
  files.toClassical = await save(await holder.rotate(CLASSICAL))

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

test.each(['transfer', 'batch', 'keyChange', 'toAnchored', 'toClassical', 'token'])(
  'no field of the file "%s" can be altered or emptied unnoticed',
  async (name) => expect(await unnoticedEdits(files[name], 7913)).toEqual([]),
)

test('a key change is not valid with another or no signature of its new keys', async () => {
  const spoilt = (name, half, value) =>
    outcome(withValue(files[name], ['operations', 0, 'nextSignatures', half], value))
  for (const name of ['keyChange', 'toAnchored']) {
    for (const half of ['ecdsa', 'pq']) expect(await spoilt(name, half, '0x')).toBe('invalid')
    expect(await spoilt(name, 'ecdsa', '0xbad0')).toBe('invalid')
  }
  expect(await spoilt('keyChange', 'pq', '0xbad0')).toBe('invalid')
  // The chain takes any post-quantum signature of Anchored keys, so the file may be a true copy.
  expect(await spoilt('toAnchored', 'pq', '0xbad0')).toBe('unknown')
  const later = await check(withValue(files.transfer, ['accounts', 0, 'changes', 0, 'nextSignatures', 'pq'], '0xbad0'))
  expect(later).toMatchObject({
    verdict: 'valid',
    summary: expect.stringContaining('but read the warning'),
    operations: [{ warnings: [expect.stringContaining('key change at nonce 0 is not valid')] }],
  })
})

test("a token payment names its payee, and only Twofold's own list vouches for a symbol", async () => {
  const requested = async (file) => (await check(file)).operations[0].requested
  const signed = { to: RECEIVER, amount: 1250n, contract: coin.address }
  const token = { symbol: 'COIN', decimals: 18 }
  expect(await requested(files.token)).toMatchObject([
    { ...signed, token, claimed: { units: 1250n } },
    { to: RECEIVER, amount: 1n, tokenId: 7n, token: { symbol: 'DEED' }, claimed: { units: 7n } },
  ])
  expect((await check(files.token)).summary).toContain('symbol and decimals are not checked')
  for (const file of [withValue(files.token, ['tokens']), withValue(files.token, ['tokens', 0, 'symbol'], 'ETH')]) {
    const [payment] = await requested(file)
    expect(payment).toMatchObject(signed)
    expect(payment).not.toHaveProperty('token')
  }

  const [usdc] = mainTokens(1)
  const onMainnet = edited(files.token, (json) => {
    json.chainId = 1
    json.operations[0].calls[0].to = json.tokens[0].address = usdc.address
  })
  const [payment] = await requested(onMainnet)
  expect([payment.token, payment.claimed]).toEqual([usdc, undefined])
})

test('a released file that names its token opens', async () => {
  const file = readFileSync(new URL('../../../tools/testing/fixtures/v2/evidence-token.json', import.meta.url))
  expect(await check(file)).toMatchObject({
    verdict: 'valid',
    operations: [{ requested: [{ to: RECEIVER, amount: 1250n, token: { symbol: 'COIN' } }, { tokenId: 7n }] }],
  })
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
