import * as z from 'zod/mini'
import { feedsOf } from '../../core/chain/price-feeds.ts'
import { NO_PRICE_QUESTIONS, priceQuestions, pricesFrom, type PriceQuestions } from '../../core/chain/prices.ts'
import { probe, type Answers } from '../../core/chain/probe.ts'
import type { Format } from '../vault/format.ts'
import { connection, type AccountsContext } from './context.ts'
import { PRICES_FORMAT, type StoredPrices } from './price-format.ts'
import { chainsInUse } from './recovery-watch.ts'
import { lookupsOf } from './settings.ts'

const KEPT_MS = 60_000

const price = z.object({ usd: z.bigint(), decimals: z.number(), updatedAt: z.number(), staleAt: z.number() })

export const PRICES: Format<StoredPrices> = {
  what: 'the prices',
  version: PRICES_FORMAT,
  schema: z.object({
    chains: z.record(z.string(), z.object({ readAt: z.number(), prices: z.record(z.string(), price) })),
  }),
  whenDamaged: 'rebuild',
}

async function isDue(wallet: AccountsContext, chainId: number): Promise<boolean> {
  if (!feedsOf(chainId) || !lookupsOf(await wallet.settings.get()).prices) return false
  const readAt = (await wallet.prices.get()).chains[chainId]?.readAt ?? 0
  return Math.abs(wallet.now() - readAt) >= KEPT_MS
}

/** For a probe that is made anyway, as Home's is. There are none while the prices are fresh or turned off. */
export async function duePrices(wallet: AccountsContext, chainId: number): Promise<PriceQuestions> {
  return (await isDue(wallet, chainId)) ? priceQuestions(chainId) : NO_PRICE_QUESTIONS
}

/** Takes the answers to `duePrices`. */
export async function keepPrices(
  wallet: AccountsContext,
  chainId: number,
  answers: Answers<PriceQuestions>,
): Promise<void> {
  // The switch may have been turned off while the node was asked.
  if (Object.keys(answers.feeds).length === 0 || !lookupsOf(await wallet.settings.get()).prices) return
  const readAt = wallet.now()
  const read = { readAt, prices: pricesFrom(chainId, answers, readAt) }
  await wallet.prices.update(({ chains }) => ({ chains: { ...chains, [chainId]: read } }))
}

/** Reads a network's prices if they are due. A network that was never opened is not contacted. */
export async function refreshPrices(wallet: AccountsContext, chainId: number): Promise<void> {
  const inUse = chainsInUse(await wallet.settings.get(), (await wallet.recoveryWatch.get()).chainIds)
  if (!inUse.includes(chainId) || !(await isDue(wallet, chainId))) return
  const { network, client } = await connection(wallet, chainId)
  const head = wallet.heads.recent(network) ?? (await wallet.heads.read(network, client)).head
  await keepPrices(wallet, chainId, await probe(client, head, priceQuestions(chainId)))
}
