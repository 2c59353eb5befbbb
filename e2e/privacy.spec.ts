import { readFileSync } from 'node:fs'
import { startProxy } from '../extension/tools/testing/proxy.ts'
import { chromiumOptions, extensionFolder } from './support/extension.ts'
import { expect, test } from './support/test.ts'
import { fundedWallet, PASSWORD, payment, PHRASE } from './support/wallet.ts'

const PAYEE = '0x5aAeb6053F3E94C9b9A09f33669435E7Ef1BeAed'

/** The browser's own network log sees the worker, every page and every Worker, from their first moment. */
function originsContacted(netLog: string, initiator: string) {
  const { events } = JSON.parse(readFileSync(netLog, 'utf8'))
  const requests = events.filter(({ params }) => params?.url && params.initiator === initiator)
  return [...new Set(requests.map(({ params }) => new URL(params.url).origin))].sort()
}

test('the extension contacts nothing but the chosen node, and sends it no secret', async ({
  launch,
  anvil,
  node,
}, testInfo) => {
  const netLog = testInfo.outputPath('net-log.json')
  const load = [`--disable-extensions-except=${extensionFolder}`, `--load-extension=${extensionFolder}`]
  const extension = await launch({
    context: { args: [...chromiumOptions(node).args, ...load, `--log-net-log=${netLog}`] },
  })

  for (const name of ['popup', 'verifier', 'bench', 'lab']) {
    await (await extension.open(name)).getByRole('heading').first().waitFor()
  }
  expect(node.requests, 'before a network is chosen').toEqual([])

  const wallet = await fundedWallet(extension, anvil)
  const { hash } = await wallet.perform(payment(PAYEE, 1n))
  await extension.ask('history.sync', { accountId: wallet.accountId })
  await extension.ask('accounts.discover')
  await (await extension.open('popup')).getByText('Account 1').first().waitFor()
  await (await extension.open(`verifier#${hash}`)).getByText(PAYEE.slice(-4)).first().waitFor()

  // One request of the test's own shows that the log would have caught another host.
  const control = await startProxy(anvil.url)
  await (await extension.blank()).evaluate((url) => fetch(url).then(() => {}), control.url)
  await control.stop()

  const { key, ownerKey } = await extension.ask('accounts.privateKey', {
    accountId: wallet.accountId,
    password: PASSWORD,
  })
  const traffic = JSON.stringify(node.requests)
  // Bytes 200 to 232 of the TLV lie in the secret part of the ML-DSA key.
  for (const secret of [ownerKey.slice(2), key.slice(402, 466), PHRASE.slice(0, 23), PASSWORD])
    expect(traffic).not.toContain(secret)

  await extension.context.close()
  const expected = ['http://127.0.0.1:8545', new URL(control.url).origin].sort()
  expect(originsContacted(netLog, `chrome-extension://${extension.id}`)).toEqual(expected)
})
