import type { Client } from 'viem'
import { ensHomeOf } from '../../../core/chain/ens/homes.ts'
import { EnsNames } from '../ens-names.svelte.ts'

/** For a network of the wallet, whose settings say what may be asked. */
export function namesFromWallet(chainId: number): EnsNames {
  return new EnsNames(async (addresses) => (await import('../background.ts')).ask('ens.names', { chainId, addresses }))
}

/** A node that the reader has named is the only one asked, so there are names only if its own chain holds ENS. */
export function namesFromNode(client: Client, chainId: number): EnsNames | undefined {
  if (ensHomeOf(chainId) !== chainId) return undefined
  return new EnsNames(async (addresses) => {
    const { primaryNames } = await import('../../../core/chain/ens/reverse.ts')
    const names = await primaryNames(client, chainId, addresses)
    return Object.fromEntries(addresses.flatMap((address, i) => (names[i] ? [[address, names[i]]] : [])))
  })
}
