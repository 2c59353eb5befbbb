// A site on ethers. It finds the wallet by EIP-6963.
import { BrowserProvider, Contract, parseEther, toQuantity } from 'ethers'
import { mountActions } from './page.ts'

const discover = async () =>
  (await BrowserProvider.discover({ filter: (all) => all.find(({ name }) => name === 'Twofold') ?? null }))!
const signer = async () => (await discover()).getSigner()

async function mined(sending) {
  const { status, from, to, logs } = await (await sending).wait()
  return { status, from, to, events: logs.map(({ eventName }) => eventName) }
}

mountActions({
  connect: async () => (await signer()).address,
  async switchChain(chainId) {
    await (await discover()).send('wallet_switchEthereumChain', [{ chainId: toQuantity(chainId) }])
    return (await (await discover()).getNetwork()).chainId
  },
  send: async ({ to, ether }) => mined((await signer()).sendTransaction({ to, value: parseEther(ether) })),
  async write({ address, abi, name, args = [], ether = '0' }) {
    return mined(new Contract(address, abi, await signer())[name](...args, { value: parseEther(ether) }))
  },
  signMessage: async (message) => (await signer()).signMessage(message),
  signTypedData: async ({ domain, types, message }) => (await signer()).signTypedData(domain, types, message),
})
