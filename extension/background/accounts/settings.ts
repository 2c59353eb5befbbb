import type { Address } from 'viem'
import * as z from 'zod/mini'
import { TwofoldError } from '../../core/base/errors.ts'
import { addressShape, countShape } from '../../core/base/shapes.ts'
import { storedAddress, storedToken } from '../../core/base/stored-shapes.ts'
import type { Token } from '../../core/chain/tokens.ts'
import { parseCoin, usualCoin } from '../../core/input/coin.ts'
import { attempt } from '../../core/input/errors.ts'
import type { Format } from '../vault/format.ts'
import type { Guarding } from '../vault/guarded-store.ts'
import type { Lookups, Network } from './views.ts'

/** What the wallet needs while it is locked, and so also keeps outside the vault. */
export interface Settings {
  /** Custom networks, and presets whose name or node the user changed. */
  networks: (Omit<Network, 'preset' | 'coin'> & { coin?: string })[]
  chainId: number | null
  selectedId: string | null
  /** By chain id. */
  tokens: Record<string, Token[]>
  /** Only the switches that the user has moved. */
  lookups?: Partial<Lookups>
  /** By chain id: the main tokens that the user took off the list, which are not added again by themselves. */
  hiddenTokens?: Record<string, Address[]>
}

const networkShape = z.object({
  chainId: countShape,
  name: z.string(),
  rpcUrl: z.string(),
  coin: z.optional(z.string()),
})

const lookupsShape = z.optional(
  z.partial(z.object({ prices: z.boolean(), names: z.boolean(), ensNode: z.boolean(), ensTestNode: z.boolean() })),
)

export const NO_SETTINGS: Settings = { networks: [], chainId: null, selectedId: null, tokens: {} }

const SETTINGS: Format<Settings> = {
  what: 'the settings',
  version: 2,
  schema: z.object({
    networks: z.array(networkShape),
    chainId: z.nullable(countShape),
    selectedId: z.nullable(z.string()),
    tokens: z.record(z.string(), z.array(storedToken)),
    lookups: lookupsShape,
    hiddenTokens: z.optional(z.record(z.string(), z.array(storedAddress))),
  }),
  whenDamaged: 'refuse',
}

/** Every review names its account, so which one is selected needs no guarding. */
export const GUARDED_SETTINGS: Guarding<Settings> = {
  format: SETTINGS,
  key: 'settings',
  initial: NO_SETTINGS,
  copyOf: (settings) => ({ ...settings, selectedId: null }),
  merge: (copy, { selectedId = null }) => ({ ...copy, selectedId }),
}

export const settingsShape = z.object({
  networks: z.array(networkShape),
  chainId: z.nullable(countShape),
  selectedId: z.nullable(z.string()),
  tokens: z.record(
    z.string(),
    z.array(z.object({ address: addressShape, symbol: z.string(), name: z.string(), decimals: countShape })),
  ),
  lookups: lookupsShape,
  hiddenTokens: z.optional(z.record(z.string(), z.array(addressShape))),
})

const PRESETS: Settings['networks'] = [
  { chainId: 31337, name: 'Local', rpcUrl: 'http://127.0.0.1:8545/' },
  { chainId: 1, name: 'Ethereum', rpcUrl: 'https://ethereum-rpc.publicnode.com/' },
  { chainId: 11155111, name: 'Sepolia', rpcUrl: 'https://ethereum-sepolia-rpc.publicnode.com/' },
  { chainId: 8453, name: 'Base', rpcUrl: 'https://mainnet.base.org/' },
  { chainId: 10, name: 'OP Mainnet', rpcUrl: 'https://mainnet.optimism.io/' },
  { chainId: 42161, name: 'Arbitrum One', rpcUrl: 'https://arb1.arbitrum.io/rpc' },
]

/** Version 1 stored no coin, and a backup file may hold any text as one. */
function coinOf({ chainId, coin }: Settings['networks'][number]): string {
  const parsed = coin && attempt(() => parseCoin(coin))
  return parsed && typeof parsed === 'string' ? parsed : usualCoin(chainId)
}

export function networksOf({ networks }: Settings): Network[] {
  const byId = new Map([...PRESETS, ...networks].map((network) => [network.chainId, network]))
  return [...byId.values()].map((network) => ({
    ...network,
    coin: coinOf(network),
    preset: PRESETS.some(({ chainId }) => chainId === network.chainId),
  }))
}

export function findNetwork(settings: Settings, chainId: number | null): Network | null {
  return networksOf(settings).find((network) => network.chainId === chainId) ?? null
}

/** The network with this id, by default the one that the user chose. */
export function requireNetwork(settings: Settings, chainId = settings.chainId): Network {
  const network = findNetwork(settings, chainId)
  if (network) return network
  throw new TwofoldError(chainId === null ? 'Choose a network first.' : `The wallet has no network with id ${chainId}.`)
}

export function tokensOf({ tokens }: Settings, chainId: number): Token[] {
  return tokens[chainId] ?? []
}

export function lookupsOf({ lookups }: Settings): Lookups {
  return { prices: true, names: true, ensNode: false, ...lookups }
}

export function isOnThisMachine(rpcUrl: string): boolean {
  return ['127.0.0.1', 'localhost', '[::1]'].includes(new URL(rpcUrl).hostname)
}

/** A chain on this machine whose ETH is worth nothing: Anvil's, Hardhat's or `geth --dev`. */
export function isDevelopmentChain({ chainId, rpcUrl }: Network): boolean {
  return [31337, 1337].includes(chainId) && isOnThisMachine(rpcUrl)
}

/** Whether another first block means a new chain. On any other network it means a wrong node, and old signatures hold. */
export function mayRestart(network: Network): boolean {
  return isDevelopmentChain(network) || (!network.preset && isOnThisMachine(network.rpcUrl))
}
