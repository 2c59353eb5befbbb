import { getContract, namehash } from 'viem'
import { UNIVERSAL_RESOLVER } from '../../core/chain/ens/homes.ts'
import { MULTICALL } from '../../core/chain/ens/reverse.ts'
import { deployMock } from './odd-token.ts'

/** Puts a stand-in at the addresses of ENS's Universal Resolver and of Multicall3. */
export async function placeEns(client) {
  const { abi, address: deployed } = await deployMock(client, 'EnsStandIn')
  const bytecode = await client.getCode({ address: deployed })
  for (const address of [UNIVERSAL_RESOLVER, MULTICALL]) await client.setCode({ address, bytecode })
  const { write } = getContract({ address: UNIVERSAL_RESOLVER, abi, client })
  const send = async (name: string, ...args) =>
    client.waitForTransactionReceipt({ hash: await write[name](args, { chain: null }) })
  return {
    point: (name: string, address, coinType = 60n) => send('setAddress', namehash(name), coinType, address),
    serve: (name: string, url: string) => send('setGateway', namehash(name), url),
    claim: (address, name: string) => send('claim', address, name),
  }
}
