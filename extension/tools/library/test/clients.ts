import { createWalletClient, custom, http, publicActions } from 'viem'
import { privateKeyToAccount } from 'viem/accounts'
import { foundry } from 'viem/chains'
import { createProvider } from '../create-provider.ts'

/** A store in memory that can count. */
export function countingStore() {
  const store = new Map<string, string>()
  const increment = (key) => Number(store.set(key, `${Number(store.get(key) ?? 0) + 1}`).get(key))
  return Object.assign(store, { increment })
}

/** A provider on the stage's node, with viem's client on it. `messages` has what it has emitted. */
export async function connected({ node }, { signer, address }, options = {}) {
  const payer = privateKeyToAccount(signer.ownerKey)
  const provider = await createProvider({ signer, payer, transport: http(node.url), ...options })
  const messages = []
  provider.on('message', (message) => messages.push(message))
  const transport = custom(provider)
  const wallet = createWalletClient({ account: address, chain: foundry, transport, pollingInterval: 20 }).extend(
    publicActions,
  )
  return {
    provider,
    wallet,
    messages,
    pay: async (to, value = 1n) =>
      wallet.waitForTransactionReceipt({ hash: await wallet.sendTransaction({ to, value }) }),
    payAs: async (id, to, value = 1n) =>
      wallet.waitForCallsStatus(await wallet.sendCalls({ id, calls: [{ to, value }] })),
  }
}
