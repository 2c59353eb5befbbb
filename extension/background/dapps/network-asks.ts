import { knownCoin, parseCoin, usualCoin } from '../../core/input/coin.ts'
import { attempt, InputError } from '../../core/input/errors.ts'
import { parseRpcUrl } from '../../core/input/rpc-url.ts'
import { CODES } from '../../provider/wire.ts'
import { parseName } from '../accounts/names.ts'
import { findNetwork } from '../accounts/settings.ts'
import { invalid, RpcError } from './errors.ts'
import { isAbsent, readAddress, readChainId, readList, readObject } from './params.ts'
import type { Context } from './signing-asks.ts'
import { chosenNetwork } from './sites.ts'
import type { Ask, AskOf } from './state.ts'

// From the parameters of EIP-3326, EIP-3085 and EIP-747 to what the user is asked. No node is contacted here.

const MAX_URL_LENGTH = 500
const MAX_SYMBOL_LENGTH = 64

/** Null if the wallet is on that chain already. */
export async function askSwitch({ wallet }: Context, [first]: unknown[]): Promise<Ask | null> {
  const chainId = readChainId(readObject(first, 'The chain').chainId, 'chainId')
  const settings = await wallet.settings.get()
  if (!findNetwork(settings, chainId)) {
    throw new RpcError(
      CODES.unknownChain,
      `Twofold does not know chain ${chainId}. Add it with wallet_addEthereumChain.`,
    )
  }
  return settings.chainId === chainId ? null : { kind: 'switchChain', chainId }
}

/** https, or http on this machine. With credentials, "https://trusted.example@evil.example" would mislead. */
function usableUrl(text: unknown): string[] {
  if (typeof text !== 'string' || text.length > MAX_URL_LENGTH || !/^https?:\/\//i.test(text)) return []
  const href = attempt(() => parseRpcUrl(text))
  if (href instanceof InputError) return []
  const { protocol, hostname, username, password } = new URL(href)
  const local = /^(localhost|127\.0\.0\.1|\[::1\])$/.test(hostname)
  return (protocol === 'https:' || local) && !username && !password ? [href] : []
}

/** A known network keeps its node, whatever the site offers: the request is then only a switch. */
export async function askAddChain(context: Context, [first]: unknown[]): Promise<Ask | null> {
  const chain = readObject(first, 'The chain')
  const chainId = readChainId(chain.chainId, 'chainId')
  if (findNetwork(await context.wallet.settings.get(), chainId)) return askSwitch(context, [chain])
  const [rpcUrl] = readList(chain.rpcUrls, 'rpcUrls').slice(0, 20).flatMap(usableUrl)
  if (!rpcUrl) throw invalid('rpcUrls', 'must hold an https URL, or an http one on this machine, without credentials')
  const given = chain.chainName ?? `Chain ${chainId}`
  const name = attempt(() => parseName(typeof given === 'string' ? given : ''))
  if (name instanceof InputError) throw invalid('chainName', 'must be a short name')
  const { symbol = usualCoin(chainId), decimals = 18 } = readObject(chain.nativeCurrency ?? {}, 'nativeCurrency')
  if (decimals !== 18) throw invalid('nativeCurrency.decimals', 'must be 18')
  if (typeof symbol !== 'string') throw invalid('nativeCurrency.symbol', 'must be text')
  return { kind: 'addChain', network: { chainId, name }, rpcUrl, currency: symbol.slice(0, MAX_SYMBOL_LENGTH) }
}

/** The coin of a network that a site adds. The site names it, unless the chain is well known or the name is no symbol. */
export function coinToAdd({ network, currency }: AskOf<'addChain'>): string {
  const named = attempt(() => parseCoin(currency))
  return knownCoin(network.chainId) ?? (named instanceof InputError ? 'ETH' : named)
}

/** The site's symbol and decimals are only compared with the contract's. Its image is never fetched. */
export async function askWatchAsset({ wallet }: Context, [first]: unknown[]): Promise<Ask> {
  const { type, options } = readObject(first, 'The asset')
  if (type !== 'ERC20') throw invalid('type', 'must be ERC20')
  const { address, symbol, decimals, chainId: given } = readObject(options, 'options')
  const { chainId } = await chosenNetwork(wallet)
  const wanted = isAbsent(given) ? chainId : readChainId(given, 'options.chainId')
  if (wanted !== chainId) throw invalid('options.chainId', `is ${wanted}, but the wallet is on chain ${chainId}`)
  const claimed = {
    ...(typeof symbol === 'string' && { symbol: symbol.slice(0, MAX_SYMBOL_LENGTH) }),
    ...(/string|number/.test(typeof decimals) && { decimals: Number(decimals) }),
  }
  return { kind: 'watchAsset', chainId, address: readAddress(address, 'options.address'), claimed }
}
