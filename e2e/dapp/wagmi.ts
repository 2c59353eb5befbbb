// A site on @wagmi/core. It finds the wallet by EIP-6963, and reads the chain through it.
import * as wagmi from '@wagmi/core'
import { parseAbi, parseEther } from 'viem'
import { foundry } from 'viem/chains'
import { mountActions } from './page.ts'

const secondNode = new URLSearchParams(location.search).get('node')!
const second = { ...foundry, id: 1337, name: 'Second', rpcUrls: { default: { http: [secondNode] } } }
const transport = wagmi.unstable_connector(wagmi.injected)
const config = wagmi.createConfig({
  chains: [foundry, second],
  transports: { [foundry.id]: transport, [second.id]: transport },
  pollingInterval: 50,
  cacheTime: 0,
})

async function mined(sending: Promise<`0x${string}`>) {
  const { status, from, to, logs } = await wagmi.waitForTransactionReceipt(config, { hash: await sending })
  return { status, from, to, emitters: logs.map(({ address }) => address) }
}

mountActions({
  connect: () => wagmi.connect(config, { connector: config.connectors.find(({ id }) => id === 'wallet.twofold')! }),
  account() {
    const { address, chainId, status } = wagmi.getAccount(config)
    return { address, chainId, status }
  },
  switchChain: async (chainId) => (await wagmi.switchChain(config, { chainId })).id,
  send: ({ to, ether }) => mined(wagmi.sendTransaction(config, { to, value: parseEther(ether) })),
  write: ({ address, signature, args, ether = '0' }) =>
    mined(wagmi.writeContract(config, { address, abi: parseAbi([signature]), args, value: parseEther(ether) })),
  sendCalls: async (calls) =>
    wagmi.waitForCallsStatus(config, await wagmi.sendCalls(config, { calls, forceAtomic: true })),
  signMessage: (message) => wagmi.signMessage(config, { message }),
  signTypedData: (data) => wagmi.signTypedData(config, data),
  disconnect: () => wagmi.disconnect(config),
})
