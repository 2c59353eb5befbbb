import { expect } from '@playwright/test'
import { join } from 'node:path'
import { createPublicClient, createWalletClient, http, parseEther } from 'viem'
import { generatePrivateKey, privateKeyToAccount, privateKeyToAddress } from 'viem/accounts'
import { foundry } from 'viem/chains'
import { deriveKeys } from '../../extension/core/protocol/derive.ts'
import { accountAddress } from '../../extension/core/protocol/versions.ts'
import { FUNDER_KEY } from '../../extension/tools/testing/anvil.ts'
import { mustRun, startCommand } from './command.ts'
import { PAYEE, PHRASE } from './popup.ts'

/** Runs the payroll and the till of the package in `root`, on an Anvil that has the contracts. */
export async function runExamples(root: string, url: string, scratch: string) {
  const transport = http(url)
  const client = createPublicClient({ transport, pollingInterval: 100 })
  const funder = createWalletClient({ account: privateKeyToAccount(FUNDER_KEY), chain: foundry, transport })
  const { keys } = await deriveKeys(PHRASE, { version: 2 })
  for (const to of [accountAddress(keys), keys.owner]) {
    await client.waitForTransactionReceipt({ hash: await funder.sendTransaction({ to, value: parseEther('10') }) })
  }
  const store = join(scratch, 'store')
  const env = { TWOFOLD_RPC: url, PHRASE, TWOFOLD_PHRASE: PHRASE, PAYROLL_STORE: store }
  const inExample = (name) => ({ cwd: join(root, 'docs/examples', name), env })

  const before = await client.getBalance({ address: PAYEE })
  const payroll = () => mustRun([process.execPath, 'payroll.js', 'payees.csv', 'March'], inExample('payroll'))
  expect(await payroll()).toContain('Paid: 4.25 ETH to 3 payees')
  expect(await payroll()).toContain('was sent by an earlier run')
  expect((await client.getBalance({ address: PAYEE })) - before).toBe(parseEther('1.5'))

  const shop = privateKeyToAddress(generatePrivateKey())
  const pay = (amount, order) =>
    mustRun(
      [
        process.execPath,
        join(root, 'dist/lib/cli.js'),
        'pay',
        shop,
        amount,
        '--message',
        order,
        '--store',
        store,
        '-y',
      ],
      { env },
    )
  const openTill = () =>
    startCommand([process.execPath, 'till.js', '31337', shop, 'orders.json'], {
      ...inExample('till'),
      env: { ...env, CONFIRMATIONS: '1', TILL_STATE: join(scratch, 'till.json') },
    })
  const till = openTill()
  try {
    await till.printed('with the message “order 18”')
    await pay('0.25', 'order 17')
    await pay('1.4', 'order 18')
    expect(await till.printed('pays no open order')).toMatch(/Paid: order 17\n1\.4 ETH from/)
  } finally {
    till.signal('SIGKILL')
  }
  await pay('1.5', 'order 18')
  expect(await openTill().ended).toMatchObject({ code: 0, stdout: 'Paid: order 18\nAll orders are paid.\n' })
}
