import { parseEther } from 'viem'
import * as library from '../../extension/tools/library/index.ts'
import type { Anvil } from '../../extension/tools/testing/anvil.ts'
import { PAYEE } from './popup.ts'

/** Deploys, funds a new Enforced account, and pays 1 ETH and 1 wei from it, all without a browser. */
export async function payWithLibrary({ client }: Anvil, message = '') {
  await library.deployContracts(client)
  const signer = await library.generateKeys({ protection: 'enforced', algorithm: 'ML-DSA-65', mode: 'single' })
  const deposit = await client.sendTransaction({ to: library.accountAddress(signer.keys), value: parseEther('2') })
  await client.waitForTransactionReceipt({ hash: deposit })
  const transfer = { chainId: 31337, nonce: 0n, receiver: PAYEE, amount: parseEther('1') + 1n, message }
  const hash = await library.submitOperation(client, await library.signTransfer(signer, transfer))
  await client.waitForTransactionReceipt({ hash })
  return { hash, deposit, publicKey: signer.keys.publicKey }
}
