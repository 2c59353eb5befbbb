import { parseEther, type Address } from 'viem'
import { startAnvil } from '../../extension/tools/testing/anvil.ts'
import { startGeth } from '../../extension/tools/testing/geth.ts'

/** The nodes that can stand behind the wallet's Local network. */
export const CHAINS = {
  Anvil: () => startAnvil(),
  'Amsterdam geth': () => startGeth({ fork: 'amsterdam', chainId: 31337 }),
}

/** Sends ETH in a real transaction, which any node can do, and waits until it is mined. */
export async function fund({ client }, to: Address, eth: string) {
  const hash = await client.sendTransaction({ to, value: parseEther(eth), chain: null })
  return client.waitForTransactionReceipt({ hash })
}
