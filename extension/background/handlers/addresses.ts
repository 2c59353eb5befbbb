import { tokenBalance } from '../../chain/tokens.ts'
import { ownerAddress } from '../../protocol/derive.ts'
import { ordinaryAddresses } from '../accounts.ts'
import { readPrivateKey } from '../key-source.ts'
import type { HandlersOf } from '../messages.ts'
import { tokensOf } from '../settings.ts'
import { connection, type Wallet } from '../wallet.ts'

const PARALLEL_REQUESTS = 10

export function addressHandlers(wallet: Wallet): HandlersOf<'addresses'> {
  return {
    async 'addresses.list'() {
      const held = ordinaryAddresses(await wallet.vault.read())
      const { client } = await connection(wallet)
      const listed = []
      for (let i = 0; i < held.length; i += PARALLEL_REQUESTS) {
        const some = held.slice(i, i + PARALLEL_REQUESTS)
        const balances = await Promise.all(some.map(({ address }) => client.getBalance({ address })))
        listed.push(...some.map(({ address, label }, j) => ({ address, label, balance: balances[j]! })))
      }
      return listed
    },

    async 'addresses.import'({ source }) {
      const key = await readPrivateKey(source, (part) => wallet.progress('addresses.import', part))
      const address = ownerAddress(key)
      await wallet.vault.update((contents) => ({
        ...contents,
        ordinaryKeys: [...contents.ordinaryKeys.filter((known) => known.address !== address), { address, key }],
      }))
      return { address }
    },

    async 'addresses.holdings'({ address }) {
      const { client, network } = await connection(wallet)
      const tokens = tokensOf(await wallet.settings.get(), network.chainId).map(async (token) => ({
        token,
        balance: (await tokenBalance(client, token.address, address)) ?? 0n,
      }))
      const [balance, ...held] = await Promise.all([client.getBalance({ address }), ...tokens])
      return { balance, tokens: held }
    },
  }
}
