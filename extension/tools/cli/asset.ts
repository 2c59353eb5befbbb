import type { Address, Client } from 'viem'
import { addressOn } from '../../core/chain/receiving/terms.ts'
import { readToken } from '../../core/chain/tokens.ts'
import { formatAmount, parseAmount } from '../../core/input/amount.ts'
import { usualCoin } from '../../core/input/coin.ts'
import { InputError } from '../../core/input/errors.ts'
import { revealText } from '../../core/input/text.ts'

export interface Sum {
  /** Null for the chain's coin. */
  token: Address | null
  amount: bigint
  /** For a terminal. A token's symbol is its own claim, so its address stands beside it. */
  text: string
}

/** An amount as people write it, of the coin or of the token of `--token`, whose decimals the node gives. */
export async function readSum(node: Client, chainId: number, amountText: string, tokenText?: string): Promise<Sum> {
  const token = tokenText === undefined ? null : await readToken(node, addressOn(chainId, tokenText, 'token'))
  const symbol = token ? revealText(token.symbol).text : usualCoin(chainId)
  const amount = parseAmount(amountText, token?.decimals ?? 18, symbol)
  if (amount === 0n) throw new InputError('The amount is zero. Give more than 0.')
  const text = `${formatAmount(amount, token?.decimals)} ${symbol}${token ? ` (token ${token.address})` : ''}`
  return { token: token?.address ?? null, amount, text }
}
