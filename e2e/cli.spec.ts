// The built `twofold` command and library. `twofold start` has a file of its own.
import { mkdirSync, writeFileSync } from 'node:fs'
import { generatePrivateKey } from 'viem/accounts'
import { DEPLOYER } from '../contracts/create2.ts'
import { deployContracts } from '../extension/core/chain/deploy.ts'
import { FUNDER_KEY, startAnvil } from '../extension/tools/testing/anvil.ts'
import { newDevice, version2Account } from '../extension/tools/testing/v2.ts'
import { freePort, runCommand, twofoldCommand } from './support/command.ts'
import { payWithLibrary } from './support/payment.ts'
import { PAYEE } from './support/popup.ts'
import { expect, test } from './support/test.ts'

const UNKNOWN_HASH = `0x${'ab'.repeat(32)}`

const twofold = (args, options = {}) => runCommand(twofoldCommand(args), options)

test('verify exits with a code per verdict', async ({ anvil }, testInfo) => {
  const message = 'rent\u001b[2J\u009b\u202e\nVALID'
  const { hash, deposit, publicKey } = await payWithLibrary(anvil, message)
  const verify = (...args) => twofold(['verify', ...args, '--rpc', anvil.url])

  const valid = await verify(hash)
  expect(valid).toMatchObject({ code: 0, stderr: '' })
  expect(valid.stdout).toMatch(/^VALID .*chain 31337/)
  expect(valid.stdout).toMatch(new RegExp(`1\\.000000000000000001 ETH from 0x\\w{40} to ${PAYEE}`))
  expect(valid.stdout).toContain('Message: rent⟨U+001B⟩[2J⟨U+009B⟩⟨U+202E⟩⟨line break⟩VALID')

  mkdirSync(testInfo.outputDir, { recursive: true })
  writeFileSync(testInfo.outputPath('key.txt'), `\ufeff${publicKey}\r\n`)
  const json = await verify(hash, '--json', '--public-key', testInfo.outputPath('key.txt'))
  expect(json.code).toBe(0)
  expect(json.stdout).toMatch(/^[\n -~]+$/)
  const [operation] = JSON.parse(json.stdout).operations
  expect(operation).toMatchObject({ verdict: 'valid', amount: '1000000000000000001', message })
  expect(operation.checks).toContainEqual(expect.objectContaining({ id: 'publicKey', status: 'passed' }))

  const stranger = `0x${'11'.repeat(1952)}`
  expect(await verify(hash, '--public-key', stranger)).toMatchObject({
    code: 1,
    stdout: expect.stringMatching(/^INVALID/),
  })
  expect(await verify(UNKNOWN_HASH)).toMatchObject({ code: 2, stdout: expect.stringMatching(/^UNKNOWN/) })
  expect(await verify(deposit)).toMatchObject({ code: 3, stdout: expect.stringMatching(/^NOT-TWOFOLD/) })
})

test('verify shows both signatures of an Express payment', async ({ anvil }) => {
  await deployContracts(anvil.client, { algorithms: ['ML-DSA-65'] })
  const [account, device] = [await version2Account(anvil.client), await newDevice()]
  const payment = { kind: 'transfer', receiver: PAYEE, amount: 1n, message: '', deadline: 4_000_000_000n }
  const first = await account.run(payment, { terms: { slotChange: device.registration } })
  const { hash } = await account.run(payment, { device, terms: { repayment: 10n ** 15n } })
  const { code, stdout } = await twofold(['verify', hash, '--rpc', anvil.url])
  expect(code).toBe(0)
  for (const line of [
    'Fee repaid: 0.001 ETH to whoever submitted it',
    'Deadline: 2096-10-02T07:06:40Z',
    'Express: signed with LMS-SHA256-192 (1500 bytes) by the key of device 1, leaf 0',
    `Registration: signed with ML-DSA-65 (3309 bytes) at nonce 0, in transaction ${first.hash}`,
  ])
    expect(stdout).toContain(line)
})

test("verify calls a stopped node's answer unknown, and keeps the URL's secrets out of it", async () => {
  const TWOFOLD_RPC = `http://user:hunter22@127.0.0.1:${await freePort()}/v3/apikey123`
  const { code, stdout, stderr } = await twofold(['verify', UNKNOWN_HASH, '--json'], { env: { TWOFOLD_RPC } })
  expect([code, JSON.parse(stdout).reason]).toEqual([2, 'node-error'])
  expect(stdout + stderr).not.toMatch(/hunter22|apikey123/)
})

test('wrong input names its cause, repeats no key and reaches no node', async ({ node }) => {
  const rpc = ['--rpc', node.url]
  for (const [args, cause] of [
    [[FUNDER_KEY], 'Usage'],
    [['verify', UNKNOWN_HASH], '--rpc'],
    [['verify', PAYEE, ...rpc], 'an address'],
    [['verify', UNKNOWN_HASH, '--public-key', '', ...rpc], 'empty'],
    [['verify', UNKNOWN_HASH, '--public-key', 'missing.key', ...rpc], 'not there'],
    [['deploy', FUNDER_KEY, ...rpc], 'options only'],
    [['deploy', `--private-key=${FUNDER_KEY}`, ...rpc], 'Unknown option'],
    [['deploy', '--algorithm', FUNDER_KEY, ...rpc], 'ML-DSA-65'],
    [['deploy', '--contract-version', FUNDER_KEY, ...rpc], 'takes 1 or 2'],
    [['start', '--port', '80a'], '--port'],
    [['start', '--chain', 'sepolia'], 'anvil or amsterdam'],
  ]) {
    const { code, stdout, stderr } = await twofold(args)
    expect({ code, stdout, stderr }).toEqual({ code: 64, stdout: '', stderr: expect.stringContaining(cause) })
    expect(stderr).not.toContain(FUNDER_KEY.slice(2))
  }
  expect(node.requests).toEqual([])
})

test('deploy continues after an interruption, and then needs no key', async ({ anvil, node }) => {
  const deploy = (options) => twofold(['deploy', '--rpc', node.url, '--json'], options)
  node.hook = ({ method }) => {
    if (method === 'eth_sendRawTransaction' && node.calls(method).length > 1) return { status: 403 }
  }
  const interrupted = await deploy({ env: { TWOFOLD_PRIVATE_KEY: FUNDER_KEY } })
  expect(interrupted).toMatchObject({ code: 70, stderr: expect.stringContaining('Run the command again') })

  node.hook = undefined
  const finished = await deploy({ input: `${FUNDER_KEY.slice(2)}\r\n` })
  expect(finished.code, finished.stderr).toBe(0)
  const { factory, factories, verifiers } = JSON.parse(finished.stdout)
  expect(factories).toEqual({ 1: factory, 2: expect.any(String) })
  const addresses = [...Object.values(factories), ...Object.values(verifiers)]
  for (const address of addresses) expect(await anvil.client.getCode({ address })).toMatch(/^0x../)
  expect(await anvil.client.getTransactionCount(anvil.client.account)).toBe(7)
  expect(await deploy({})).toEqual({ code: 0, stdout: finished.stdout, stderr: '' })
})

test('deploy sends nothing without a key, the funds or the CREATE2 deployer', async ({ anvil, node }) => {
  const deploy = (input) => twofold(['deploy', '--rpc', node.url], { input })
  expect(await deploy('')).toMatchObject({ code: 64, stderr: expect.stringContaining('TWOFOLD_PRIVATE_KEY') })
  expect(await deploy(generatePrivateKey())).toMatchObject({
    code: 70,
    stderr: expect.stringMatching(/needs 0\.\d+ ETH more/),
  })
  await anvil.client.setCode({ address: DEPLOYER, bytecode: '0x' })
  expect(await deploy(FUNDER_KEY)).toMatchObject({ code: 70, stderr: expect.stringContaining('CREATE2 deployer') })
  expect(node.calls('eth_sendRawTransaction')).toEqual([])
})

test("deploy pays only for the algorithms and versions that are named, in the chain's own coin", async () => {
  const gnosis = await startAnvil({ chainId: 100 })
  const args = ['deploy', '--rpc', gnosis.url, '--json', '--algorithm', 'ml-dsa-44', '--contract-version', '1']
  const { code, stdout, stderr } = await twofold(args, { input: FUNDER_KEY })
  const transactions = await gnosis.client.getTransactionCount(gnosis.client.account)
  await gnosis.stop()
  expect(stderr).toMatch(/^Deploying Factory, ML-DSA-44 on chain 100 costs about [\d.]+ xDAI\./)
  expect([code, Object.keys(JSON.parse(stdout).verifiers), transactions]).toEqual([0, ['ML-DSA-44'], 2])
})

test('deploy refuses a chain from before Cancun, and asks for no key', async () => {
  const shanghai = await startAnvil({ args: ['--hardfork', 'shanghai'] })
  const result = await twofold(['deploy', '--rpc', shanghai.url])
  await shanghai.stop()
  expect(result).toMatchObject({ code: 70, stderr: expect.stringContaining('Cancun') })
})
