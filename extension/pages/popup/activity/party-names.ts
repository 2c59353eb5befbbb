import type { Posting } from '../../../core/chain/movement.ts'
import { prices } from '../../ui/prices.svelte.ts'
import { ensNameOf } from '../parts/ens.ts'
import { wallet } from '../shell/wallet.svelte.ts'
import type { FeedLine } from './feed.ts'

type NameOf = (address: string) => string | undefined

const MOST_PARTIES = 5
/** Ten cents, or without a price a ten-thousandth of a coin or token. */
const DUST = { usd: 10n ** 17n, parts: 10_000n }

/** Spam is sent to get a name in front of the user, so dust and unknown tokens earn their sender none. */
function isWorthNaming({ direction, token, amount }: Posting): boolean {
  const isListed = !token || wallet.overview?.tokens.some((held) => held.token.address === token.address)
  if (direction !== 'in' || !isListed) return false
  const worth = prices.worth(wallet.network.chainId, token?.address ?? null, amount)
  return worth ? worth.usd >= DUST.usd : amount * DUST.parts >= 10n ** BigInt(token?.decimals ?? 18)
}

/** The user's own names, and after them the ENS names of a line's parties. */
export function partyNames({ entry, row, movements }: FeedLine, nameOf: NameOf): NameOf {
  const isOwn = entry !== undefined || (row !== undefined && row.nonce !== null)
  const named = movements.filter((movement) => (isOwn && movement.direction === 'out') || isWorthNaming(movement))
  const parties = [...new Set(named.map(({ party }) => party as string | null))]
  return (address) => {
    const own = nameOf(address)
    if (own || parties.length > MOST_PARTIES || !parties.includes(address)) return own
    const paid = entry?.summary.payments[0]?.to === address ? entry.summary.ens : undefined
    return paid ?? ensNameOf(wallet.network.chainId, address)
  }
}
