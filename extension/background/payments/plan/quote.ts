import type { Cost } from '../../accounts/costs.ts'
import { join, type Findings } from './plan.ts'

/**
 * What a transaction would cost, and what was found while it was tried. If the node fails halfway, the findings are kept
 * beside the error: a follow-up goes on without a cost from the node, but must not lose a blocker.
 */
export type Quote = { readonly found: Findings } & ({ readonly cost: Cost } | { readonly error: unknown })

export async function quoted(found: Findings, cost: Promise<Cost>): Promise<Quote> {
  try {
    return { found, cost: await cost }
  } catch (error) {
    return { found, error }
  }
}

/** The quote that `rest` comes to, with the findings that came before it. */
export async function quoteAfter(found: Findings, rest: Promise<Quote>): Promise<Quote> {
  try {
    const quote = await rest
    return { ...quote, found: join(found, quote.found) }
  } catch (error) {
    return { found, error }
  }
}

export function requireCost(quote: Quote): Cost {
  if ('error' in quote) throw quote.error
  return quote.cost
}
