import { getAddress } from 'viem'
import { generatePrivateKey, privateKeyToAddress } from 'viem/accounts'
import { startAnvil } from '../../../../tools/testing/anvil.ts'
import { startProxy } from '../../../../tools/testing/proxy.ts'
import { deployContracts } from '../../deploy.ts'
import { connect } from '../../node.ts'
import { paymentCall } from '../../tokens.ts'

export const CHOICE = { protection: 'enforced', algorithm: 'ML-DSA-44', mode: 'hybrid' } as const

export const newAddress = () => getAddress(privateKeyToAddress(generatePrivateKey()))
export const tokenCall = (token, to, amount) => ({ ...paymentCall(token.address, to, amount), gas: 0n })

/** A chain with the contracts. `node` reaches it through `proxy`. */
export async function shopChain() {
  const anvil = await startAnvil()
  await deployContracts(anvil.client, { algorithms: [CHOICE.algorithm] })
  const proxy = await startProxy(anvil.url)
  const { client } = anvil
  return {
    anvil,
    client,
    proxy,
    node: connect(proxy.url, { retryDelaysMs: [] }),
    mine: (blocks = 1) => client.mine({ blocks }),
    /** The result takes the chain back to this block, and moves the clock so that the next blocks differ. */
    async fork() {
      const id = await client.snapshot()
      return async () => {
        await client.revert({ id })
        await client.increaseTime({ seconds: 100 })
      }
    },
    stop: () => Promise.all([proxy.stop(), anvil.stop()]),
  }
}
