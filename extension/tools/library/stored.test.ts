import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { expect, it, onTestFinished } from 'vitest'
import { accountAddress, deriveKeys } from '../../core/index.ts'
import files from '../testing/fixtures/v2/provider-store.json' with { type: 'json' }
import { PAYEE, PHRASE, testChain } from '../testing/wallet.ts'
import { fileStore } from './node.ts'
import { connected } from './test/clients.ts'

it('knows the ids in a released store', async () => {
  const folder = mkdtempSync(join(tmpdir(), 'twofold-store-'))
  onTestFinished(() => rmSync(folder, { recursive: true }))
  mkdirSync(join(folder, 'data'))
  for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, 'data', name), text)

  const signer = await deriveKeys(PHRASE, { version: 2 })
  const account = { signer, address: accountAddress(signer.keys) }
  const chain = await testChain({ chainId: 1 })
  // A node that is behind the store's rows is not believed.
  await chain.client.mine({ blocks: 50 })
  for (const address of [account.address, signer.keys.owner])
    await chain.client.setBalance({ address, value: 10n ** 18n })
  const { provider } = await connected(chain, account, { store: fileStore(folder) })
  const batch = { version: '2.0.0', id: 'invoice 17', chainId: '0x1', atomicRequired: true }
  const pay = (value) =>
    provider.request({ method: 'wallet_sendCalls', params: [{ ...batch, calls: [{ to: PAYEE, value }] }] })
  await expect(pay('0x7')).rejects.toThrow('Other calls were sent under this id')
  expect(await pay('0x5')).toMatchObject({ id: 'invoice 17' })
})
