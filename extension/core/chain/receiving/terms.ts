// A shop ships goods on the answer, so a slip in its own arguments is refused, and never turns a check off.
import type { Address } from 'viem'
import { parseRecipient } from '../../input/address.ts'
import { parseChainId } from '../../input/chain-id.ts'
import { InputError } from '../../input/errors.ts'
import type { Protection } from '../../protocol/choice.ts'
import type { BlockId, Confirmations, ExpectedPayment, PayeeTerms, WatchOptions } from './types.ts'

export interface Terms {
  chainId: number
  payee: Address
  confirmations: Confirmations
  protection: Protection
  fromBlock: bigint | null
}

export interface Expectation extends Terms {
  token: Address | null
  amount: bigint
  message: string | null
  payer: Address | null
  used: ReadonlySet<string>
  seen: BlockId | null
}

export interface Watched extends Terms {
  tokens: Address[]
  overlap: bigint
  pollingInterval: number
}

const COMMON = ['chainId', 'payee', 'confirmations', 'protection', 'fromBlock']

function demand(holds: unknown, message: string): asserts holds {
  if (!holds) throw new InputError(message)
}

const isCount = (value: unknown): boolean => Number.isSafeInteger(value) && (value as number) > 0

/** An address as people write it. A prefix or link that names another chain is refused. */
export function addressOn(chainId: number, text: unknown, what: string): Address {
  demand(typeof text === 'string', `Give the ${what}'s address.`)
  const { to, chainId: named } = parseRecipient(text)
  demand(named === null || named === chainId, `The ${what}'s address is for chain ${named}, not chain ${chainId}.`)
  return to
}

/** Payers type the message, so spaces around it and the two ways to write an accent make no difference. */
export function plainMessage(message: string): string {
  return message.normalize('NFC').trim()
}

function parseTerms(terms: PayeeTerms, ownOptions: string[]): Terms {
  const known = [...COMMON, ...ownOptions]
  const stray = Object.keys(terms).find((name) => !known.includes(name))
  demand(stray === undefined, `There is no option "${stray}". The options are ${known.join(', ')}.`)
  const { confirmations, protection = 'enforced', fromBlock = null } = terms
  const chainId = parseChainId(terms.chainId)
  demand(
    confirmations === 'finalized' || isCount(confirmations),
    'The confirmations must be a whole number from 1 up, or "finalized".',
  )
  demand(
    ['enforced', 'anchored', 'classical'].includes(protection),
    'The least protection must be "enforced", "anchored" or "classical".',
  )
  demand(
    fromBlock === null || (typeof fromBlock === 'bigint' && fromBlock >= 0n),
    'fromBlock must be a bigint from 0 up.',
  )
  return { chainId, payee: addressOn(chainId, terms.payee, 'payee'), confirmations, protection, fromBlock }
}

export function parseExpected(expected: ExpectedPayment): Expectation {
  const terms = parseTerms(expected, ['token', 'amount', 'message', 'payer', 'used', 'seen'])
  const { token, amount, message, used = [], seen = null } = expected
  demand(token !== undefined, "Give the token's address, or null for the chain's coin.")
  demand(typeof amount === 'bigint' && amount > 0n, 'The amount must be above 0, as a bigint in the smallest unit.')
  if ('message' in expected) {
    demand(
      typeof message === 'string' && plainMessage(message),
      'The expected message is empty. Leave it out to take any.',
    )
    demand(token === null, 'A token payment carries no message. Name the payer to tie it to an order.')
  }
  demand(Array.isArray(used) || used instanceof Set, 'used must be an array or a Set of payment ids.')
  const ids = [...used].map((id) => `${id}`.trim().toLowerCase())
  demand(
    ids.every((id) => /^\d+:0x[\da-f]{40}:\d+:0x[\da-f]{40}:(coin|0x[\da-f]{40})$/.test(id)),
    'A used payment must be named by its id, not by its transaction hash.',
  )
  demand(
    seen === null || (typeof seen.number === 'bigint' && seen.number >= 0n && /^0x[\da-f]{64}$/.test(seen.hash)),
    'seen must be the block of an earlier answer: its number and its hash.',
  )
  return {
    ...terms,
    token: token === null ? null : addressOn(terms.chainId, token, 'token'),
    amount,
    message: message === undefined ? null : plainMessage(message),
    payer: 'payer' in expected ? addressOn(terms.chainId, expected.payer, 'payer') : null,
    used: new Set(ids),
    seen,
  }
}

export function parseWatched(options: WatchOptions): Watched {
  const terms = parseTerms(options, ['tokens', 'cursor', 'overlap', 'pollingInterval', 'signal'])
  const { tokens = [], overlap = 64, pollingInterval = 4000 } = options
  demand(Array.isArray(tokens), 'tokens must be an array of addresses.')
  demand(isCount(overlap), 'overlap must be a whole number of blocks from 1 up.')
  demand(isCount(pollingInterval), 'pollingInterval must be a whole number of milliseconds from 1 up.')
  const addresses = tokens.map((token) => addressOn(terms.chainId, token, 'token'))
  return { ...terms, tokens: addresses, overlap: BigInt(overlap), pollingInterval }
}
