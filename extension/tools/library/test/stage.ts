import { execFile } from 'node:child_process'
import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { parseEther } from 'viem'
import { generatePrivateKey, privateKeyToAddress } from 'viem/accounts'
import { deployContracts } from '../../../core/chain/deploy.ts'
import { DEFAULT_CHOICE } from '../../../core/protocol/choice.ts'
import { generateKeys } from '../../../core/protocol/derive.ts'
import { accountAddress } from '../../../core/protocol/versions.ts'
import { startAnvil } from '../../testing/anvil.ts'
import { startProxy } from '../../testing/proxy.ts'

const SCRIPT = fileURLToPath(new URL('script.js', import.meta.url))

export const newAddress = () => privateKeyToAddress(generatePrivateKey())

/** One chain behind a proxy, and a folder for stores. */
export async function startStage() {
  const anvil = await startAnvil()
  const node = await startProxy(anvil.url)
  const { client } = anvil
  const scratch = mkdtempSync(join(tmpdir(), 'twofold-store-'))
  await deployContracts(client, { algorithms: ['ML-DSA-65'] })
  return {
    anvil,
    node,
    client,
    balance: (address) => client.getBalance({ address }),
    /** New keys, with 10 ETH in their account and 10 on their owner, and a folder for their store. */
    async newAccount(version = 2, choice = DEFAULT_CHOICE) {
      const signer = await generateKeys(choice, undefined, { version })
      const address = accountAddress(signer.keys)
      for (const to of [address, signer.keys.owner]) await client.setBalance({ address: to, value: parseEther('10') })
      return { signer, address, folder: join(scratch, address) }
    },
    /** Runs script.js until it ends by itself. `end` is its exit code or its signal. */
    run({ signer, folder }, payments, killAt?) {
      const env = { PLAN: JSON.stringify({ signer, folder, url: node.url, payments, killAt }) }
      return new Promise<{ end: number | string; output: string }>((resolve) =>
        execFile(process.execPath, [SCRIPT], { env }, (error, stdout, stderr) =>
          resolve({ end: error?.signal ?? error?.code ?? 0, output: stdout + stderr }),
        ),
      )
    },
    async stop() {
      await Promise.all([node.stop(), anvil.stop()])
      rmSync(scratch, { recursive: true })
    },
  }
}
