import { connect } from '../../core/chain/node.ts'
import { parseCoin } from '../../core/input/coin.ts'
import { InputError } from '../../core/input/errors.ts'
import { parseRpcUrl } from '../../core/input/rpc-url.ts'
import type { AccountsContext } from './context.ts'
import { parseName } from './names.ts'
import { findNetwork, isDevelopmentChain, requireNetwork } from './settings.ts'
import type { Network } from './views.ts'

/** A network as it was typed. A null `chainId` takes whichever chain the node serves. */
export interface TypedNetwork {
  name: string
  rpcUrl: string
  chainId: number | null
  coin?: string
  keepExisting?: boolean
}

class NetworkExistsError extends InputError {
  override name = 'NetworkExistsError'
  constructor({ chainId, name, rpcUrl }: Network) {
    super(
      `This node serves chain ${chainId}, which the wallet has as ${name}, at ${new URL(rpcUrl).host}. Nothing was saved.`,
    )
  }
}

export async function saveNetwork(
  wallet: AccountsContext,
  { chainId: expected, keepExisting, ...typed }: TypedNetwork,
): Promise<Network> {
  const { settings } = wallet
  const [name, rpcUrl] = [parseName(typed.name), parseRpcUrl(typed.rpcUrl)]
  const coin = typed.coin && parseCoin(typed.coin)
  const chainId = await connect(rpcUrl, wallet.node).getChainId()
  if (expected !== null && chainId !== expected) {
    throw new InputError(`This node serves chain ${chainId}, not chain ${expected}. Nothing was saved.`)
  }
  // A node that is passed off as a test network would otherwise get signatures that hold on the real one.
  const known = findNetwork(await settings.get(), chainId)
  if (known && expected === null && !isDevelopmentChain({ ...known, rpcUrl })) {
    throw new InputError(
      `This node serves chain ${chainId}, which is ${known.name}. Nothing was saved. To use the node, edit that network.`,
    )
  }
  if (known && keepExisting) throw new NetworkExistsError(known)
  const saved = await settings.update((before) => {
    const old = before.networks.find((network) => network.chainId === chainId)
    const network = { chainId, name, rpcUrl, coin: (coin ?? old?.coin) || undefined }
    return { ...before, networks: [...before.networks.filter((other) => other.chainId !== chainId), network] }
  })
  return requireNetwork(saved, chainId)
}

export async function selectNetwork({ settings }: AccountsContext, chainId: number): Promise<void> {
  await settings.update((before) => ({ ...before, chainId: requireNetwork(before, chainId).chainId }))
}
