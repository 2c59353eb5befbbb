import type { Address } from 'viem'
import * as z from 'zod/mini'
import { normalName, resolveName } from '../../core/chain/ens/forward.ts'
import { consentFor, ensHomeOf } from '../../core/chain/ens/homes.ts'
import { MAX_ADDRESSES, primaryNames } from '../../core/chain/ens/reverse.ts'
import { assertChain } from '../../core/chain/node.ts'
import { InputError } from '../../core/input/errors.ts'
import type { Format } from '../vault/format.ts'
import { connection, type AccountsContext, type Connection } from './context.ts'
import { chainsInUse } from './recovery-watch.ts'
import { isOnThisMachine, lookupsOf, requireNetwork } from './settings.ts'
import type { NamedPayee, NameLookup } from './views.ts'

const NAMES_KEPT_MS = 60 * 60_000
const MAX_NAMES_KEPT = 1000
const CHAIN_CHECKED_MS = 10 * 60_000

/** By chain id and address, oldest first. An address without a name is kept too, so that it is not asked about again. */
export type KnownNames = { key: string; name: string | null; at: number }[]

export const ENS_NAMES: Format<KnownNames> = {
  what: 'the names of addresses',
  version: 2,
  schema: z.array(z.object({ key: z.string(), name: z.nullable(z.string()), at: z.number() })),
  whenDamaged: 'rebuild',
}

/** The node of the chain that holds ENS. Null if that network is not in use, and the user has not agreed to ask it. */
async function ensNode(wallet: AccountsContext, home: number): Promise<Connection | null> {
  const settings = await wallet.settings.get()
  const inUse = chainsInUse(settings, (await wallet.recoveryWatch.get()).chainIds).includes(home)
  if (!inUse && !lookupsOf(settings)[consentFor(home)]) return null
  return connection(wallet, home)
}

/** Asks afresh each time. It throws a sentence if the name cannot be paid on this chain. */
export async function lookUpName(
  wallet: AccountsContext,
  chainId: number,
  { name: typed, hosts }: NamedPayee,
): Promise<NameLookup> {
  const name = normalName(typed)
  const settings = await wallet.settings.get()
  const here = requireNetwork(settings, chainId).name
  const homeId = ensHomeOf(chainId)
  if (homeId === null) throw new InputError(`${here} is a development chain, and has no names. Paste the 0x address.`)
  const home = requireNetwork(settings, homeId)
  const node = await ensNode(wallet, homeId)
  if (!node) return { kind: 'needs-node', name, network: home.name, host: new URL(home.rpcUrl).host }
  // A payment checks its own network's node.
  if (homeId !== chainId) {
    await wallet.memo(`ens ${homeId} ${home.rpcUrl}`, CHAIN_CHECKED_MS, () => assertChain(node.client, homeId))
  }

  const found = await resolveName(node.client, chainId, name, { hosts, isLocal: isOnThisMachine(home.rpcUrl) })
  if (found.kind === 'needs-hosts') return { ...found, name }
  if (found.kind === 'found') {
    return { kind: 'found', name, address: found.address, borrowedFrom: found.borrowed ? home.name : null }
  }
  if (found.kind === 'none') throw new InputError(`${name} has no address. Check the spelling.`)
  const what = found.isContract ? 'is a contract' : 'has never sent anything, and may be a contract wallet'
  throw new InputError(
    `${name} has no address for ${here}. Its address on ${home.name} ${what}, which here may be nobody's. Ask the payee for an address on ${here}.`,
  )
}

/** The names of the first addresses that have one, by address in lower case. It never asks a host but the node. */
export async function namesOf(
  wallet: AccountsContext,
  chainId: number,
  addresses: readonly Address[],
): Promise<Record<string, string>> {
  const home = ensHomeOf(chainId)
  const node = home && lookupsOf(await wallet.settings.get()).names && (await ensNode(wallet, home))
  if (!node) return {}
  const wanted = [...new Set(addresses.map((address) => address.toLowerCase() as Address))].slice(0, MAX_ADDRESSES)
  const keyOf = (address: Address): string => `${chainId} ${address}`
  const fresh = (all: KnownNames): KnownNames => all.filter(({ at }) => Math.abs(wallet.now() - at) < NAMES_KEPT_MS)

  let known = fresh(await wallet.ensNames.get())
  const unknown = wanted.filter((address) => !known.some(({ key }) => key === keyOf(address)))
  if (unknown.length > 0) {
    const names = await primaryNames(node.client, chainId, unknown)
    const read = unknown.map((address, i) => ({ key: keyOf(address), name: names[i] ?? null, at: wallet.now() }))
    known = await wallet.ensNames.update((all) => [...fresh(all), ...read].slice(-MAX_NAMES_KEPT))
  }
  return Object.fromEntries(
    wanted.flatMap((address) => {
      const name = known.findLast(({ key }) => key === keyOf(address))?.name
      return name ? [[address, name]] : []
    }),
  )
}
