// `twofold pay` and `twofold check`, as built.
import { parseEther } from 'viem'
import { deployContracts } from '../extension/core/chain/deploy.ts'
import { deriveKeys } from '../extension/core/protocol/derive.ts'
import { accountAddress } from '../extension/core/protocol/versions.ts'
import { deployMock } from '../extension/tools/testing/odd-token.ts'
import { runCommand, twofoldCommand } from './support/command.ts'
import { PAYEE, PHRASE } from './support/popup.ts'
import { expect, test } from './support/test.ts'

/** An account with ETH and a token, and the command's variables for it. */
async function fundedAccount({ client, url }) {
  await deployContracts(client, { algorithms: ['ML-DSA-65'] })
  const { keys } = await deriveKeys(PHRASE, { version: 2 })
  const account = accountAddress(keys)
  for (const address of [account, keys.owner]) await client.setBalance({ address, value: parseEther('5') })
  const token = await deployMock(client, 'NamedToken', 'Pepper', 'PEP')
  await client.waitForTransactionReceipt({ hash: await token.write.mint([account, 9_000_000n]) })
  return { account, token, env: { TWOFOLD_RPC: url, TWOFOLD_PHRASE: PHRASE } }
}

test('pay pays once under an id, and check exits with a code per answer', async ({ anvil }, testInfo) => {
  const { client } = anvil
  const { account, token, env } = await fundedAccount(anvil)
  const twofold = (...args) => runCommand(twofoldCommand(args), { env })
  const pay = (...args) => twofold('pay', PAYEE, ...args, '--store', testInfo.outputPath('store'), '--json')
  const hashOf = ({ stdout }) => JSON.parse(stdout).transactionHash

  expect(await pay('1')).toMatchObject({ code: 64, stderr: expect.stringContaining('--yes') })
  expect(await pay('1', '-y', '--id', '')).toMatchObject({ code: 64 })
  expect(await pay('6', '-y')).toMatchObject({ code: 1, stdout: expect.stringContaining('Nothing was paid.') })
  const rent = ['1,5', '-y', '--id', 'rent', '--message', 'March']
  const first = await pay(...rent)
  expect(first.code, first.stdout + first.stderr).toBe(0)
  const again = await pay(...rent)
  expect([again.code, hashOf(again)]).toEqual([0, hashOf(first)])
  expect(await pay('1', '-y', '--id', 'rent')).toMatchObject({ code: 64, stderr: expect.stringContaining('this id') })
  for (const name of ['pay', 'check', 'verify']) expect((await twofold(name, '-h')).code, name).toBe(64)
  expect(await client.getBalance({ address: PAYEE })).toBe(parseEther('1.5'))
  const snapshot = await client.snapshot()
  const inToken = await pay('2.5', '-y', '--token', token.address)
  expect(await token.read.balanceOf([PAYEE])).toBe(2_500_000n)

  const check = (hash, ...args) =>
    twofold('check', hash, '--chain', '31337', '--to', PAYEE, '--amount', '1.5', '--confirmations', '1', ...args)
  const answers = await Promise.all([
    check(hashOf(first), '--message', 'March', '--from', account),
    check(hashOf(inToken), '--token', token.address),
    check(hashOf(first), '--message', 'April'),
    check(hashOf(inToken)),
    check(hashOf(first), '--chain', '1'),
    check(hashOf(first), '--confirmations', '50'),
    check(hashOf(first), '--message', ''),
  ])
  expect(answers.map(({ code, stdout }) => `${code} ${/^\w+ \(.*?\)/.exec(stdout) ?? ''}`)).toEqual([
    '0 PAID (confirmed)',
    '0 PAID (confirmed)',
    '1 REFUSED (message)',
    '1 REFUSED (asset)',
    '2 UNKNOWN (wrong-chain)',
    '3 PENDING (confirmations)',
    '64 ',
  ])

  await client.revert({ id: snapshot })
  await client.mine({ blocks: 2 })
  const seen = /^Block: (.*)$/m.exec(answers[1].stdout)![1]
  expect(await check(hashOf(inToken), '--token', token.address, '--seen', seen)).toMatchObject({ code: 4 })
})

test('pay asks at a terminal, but not about an id that it has sent', async ({ anvil }, testInfo) => {
  const { env } = await fundedAccount(anvil)
  const atTerminal = { ...env, NODE_OPTIONS: '--import=data:text/javascript,process.stdin.isTTY=true' }
  const args = ['pay', PAYEE, '1', '--id', 'rent', '--store', testInfo.outputPath('store')]
  const answer = (input) => runCommand(twofoldCommand(args), { env: atTerminal, input })
  const paid = () => anvil.client.getBalance({ address: PAYEE })

  expect(await answer('n\n')).toMatchObject({ code: 1, stderr: expect.stringMatching(/Pay\?[^]*Nothing was paid/) })
  expect(await paid()).toBe(0n)
  expect(await answer('y\n')).toMatchObject({ code: 0, stderr: expect.stringContaining('Pay?') })
  expect(await answer('n\n')).toMatchObject({ code: 0, stderr: expect.not.stringContaining('Pay?') })
  expect(await paid()).toBe(parseEther('1'))
})

test('pay says that a token declined, and does not advise running it again', async ({ anvil }, testInfo) => {
  const { client } = anvil
  const { token, env } = await fundedAccount(anvil)
  const args = [
    'pay',
    PAYEE,
    '1',
    '-y',
    '--id',
    'rent',
    '--token',
    token.address,
    '--store',
    testInfo.outputPath('store'),
  ]
  const pay = () => runCommand(twofoldCommand(args), { env })

  await client.setAutomine(false)
  const running = pay()
  await expect.poll(async () => (await client.getTxpoolStatus()).pending).toBe(1)
  const working = await client.getCode({ address: token.address })
  const RETURNS_FALSE = '0x60206000f3'
  await client.setCode({ address: token.address, bytecode: RETURNS_FALSE })
  await client.mine({ blocks: 1 })
  await client.setCode({ address: token.address, bytecode: working })
  await client.setAutomine(true)

  const declined = { code: 2, stdout: expect.stringMatching(/^UNKNOWN It ran in .* reported no transfer\. Check/) }
  expect(await running).toMatchObject(declined)
  expect(await pay()).toMatchObject(declined)
  expect(await token.read.balanceOf([PAYEE])).toBe(0n)
})
