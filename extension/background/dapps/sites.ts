import { numberToHex, type Address } from 'viem'
import { CODES, type SiteState } from '../../provider/wire.ts'
import { findNetwork } from '../accounts/settings.ts'
import type { Network } from '../accounts/views.ts'
import type { DappsContext } from './context.ts'
import { NOT_CONNECTED, RpcError } from './errors.ts'
import type { SiteView } from './views.ts'

// What each origin has been allowed to see.

export type SiteAccount = SiteView['accounts'][number]

export async function findSite(wallet: DappsContext, origin: string): Promise<SiteView | undefined> {
  return (await wallet.dapps.sites.get()).find((site) => site.origin === origin)
}

/** The origin's accounts that are for use on the chosen network, the selected one first. It holds while the wallet is locked. */
export async function permittedAccounts(wallet: DappsContext, origin: string): Promise<SiteAccount[]> {
  const [site, { selectedId }] = await Promise.all([findSite(wallet, origin), wallet.settings.get()])
  return (site?.accounts ?? []).toSorted((a, b) => Number(b.id === selectedId) - Number(a.id === selectedId))
}

/** What `eth_accounts` gives: nothing while the wallet is locked, and no account of a wallet that was set aside. */
export async function visibleAddresses(wallet: DappsContext, origin: string): Promise<Address[]> {
  const permitted = await permittedAccounts(wallet, origin)
  const contents = permitted.length > 0 ? await wallet.vault.read().catch(() => null) : null
  return permitted.filter(({ id }) => contents?.accounts.some((own) => own.id === id)).map(({ address }) => address)
}

/** The connected account with this address, by default the first. An unknown and an unconnected one look alike. */
export async function requireAccount(wallet: DappsContext, origin: string, address?: Address): Promise<SiteAccount> {
  const account = (await permittedAccounts(wallet, origin)).find((it) => !address || it.address === address)
  if (!account) throw new RpcError(CODES.unauthorized, NOT_CONNECTED)
  return account
}

/** Sites get the network that the user chose, so none can make the wallet contact another node. */
export async function chosenNetwork(wallet: DappsContext): Promise<Network> {
  const settings = await wallet.settings.get()
  const network = findNetwork(settings, settings.chainId)
  if (!network) throw new RpcError(CODES.disconnected, 'Twofold has no network yet. Open it and choose one.')
  return network
}

export async function siteState(wallet: DappsContext, origin: string): Promise<SiteState> {
  const accounts = await visibleAddresses(wallet, origin)
  const { chainId } = await wallet.settings.get()
  return { accounts, chainId: chainId === null ? null : numberToHex(chainId) }
}

/** With no accounts, the site is disconnected. */
export async function setAccounts(wallet: DappsContext, origin: string, accounts: SiteAccount[]): Promise<void> {
  const site = accounts.length > 0 ? [{ origin, accounts, connectedAt: wallet.now() }] : []
  await wallet.dapps.sites.update((sites) => [...site, ...sites.filter((other) => other.origin !== origin)])
}

/** EIP-2255. */
export async function permissionsOf(wallet: DappsContext, origin: string): Promise<object[]> {
  const site = await findSite(wallet, origin)
  if (!site) return []
  const caveats = [{ type: 'restrictReturnedAccounts', value: await visibleAddresses(wallet, origin) }]
  return [{ invoker: origin, parentCapability: 'eth_accounts', caveats, date: site.connectedAt }]
}
