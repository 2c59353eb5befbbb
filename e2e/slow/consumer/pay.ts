// What a user of the package writes. It is type-checked and run outside the checkout.
import { accountAddress, deriveKeys, parseAmount, signTransfer, submitOperation, verifyTransaction } from 'twofold'
import { createWalletClient, http, publicActions } from 'viem'
import { privateKeyToAccount } from 'viem/accounts'

export async function pay(url: string): Promise<string> {
  const signer = await deriveKeys(`${'test '.repeat(11)}junk`)
  const account = privateKeyToAccount(signer.ownerKey)
  const client = createWalletClient({ account, transport: http(url), pollingInterval: 50 }).extend(publicActions)
  const amount = parseAmount('1.5')
  const deposit = await client.sendTransaction({ to: accountAddress(signer.keys), value: amount, chain: null })
  await client.waitForTransactionReceipt({ hash: deposit })
  const transfer = await signTransfer(signer, { chainId: 31337, nonce: 0n, receiver: account.address, amount })
  const hash = await submitOperation(client, transfer)
  await client.waitForTransactionReceipt({ hash })
  const { verdict } = await verifyTransaction(client, hash)
  // @ts-expect-error -- This compiles only while the types are there, and precise.
  if (verdict !== 'valid' || verdict === 'fine') throw new Error(verdict)
  return hash
}
