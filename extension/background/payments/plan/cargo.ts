import type { Address } from 'viem'
import { arrivalsOf, wasDeclined } from '../../../core/chain/arrivals.ts'
import type { Payment } from '../../../core/chain/movement.ts'
import { findCause, NodeUnavailableError } from '../../../core/chain/node-errors.ts'
import { simulateCalls } from '../../../core/chain/simulate.ts'
import { nftStandard, paymentCall, tokenSaidNo } from '../../../core/chain/tokens.ts'
import type { Payload } from '../../../core/chain/transactions.ts'
import { formatAmount } from '../../../core/input/amount.ts'
import { nftCall } from './assets.ts'
import { belongingsOf, type Belonging } from './belongings.ts'
import { join, NOTHING, warning, type Findings, type Situation } from './plan.ts'
import { checkedHolding } from './token-checks.ts'

// Which tokens and NFTs a move can carry. One call that fails undoes the whole operation, so each is tried alone.

/** Each takes a simulation of its own. */
const MAX_TRIED = 150
/** Some spam exists to burn its victim's gas. A token that the user added may take more. */
export const STRANGER_GAS = 600_000n
const MAX_LISTED = 5

export interface Parcel {
  /** What notices call it. */
  name: string
  payment: Payment
  call: Payload
  isAdded: boolean
}

function nameOf({ token, tokenId, amount }: Belonging): string {
  const what =
    tokenId === undefined ? `${formatAmount(amount, token.decimals)} ${token.symbol}` : `${token.symbol} #${tokenId}`
  return `${what} (${token.address})`
}

/** "A and B", or the first few and how many more. */
export function listed(names: readonly string[]): string {
  const more = names.length - MAX_LISTED
  return new Intl.ListFormat('en-GB').format(more > 0 ? [...names.slice(0, MAX_LISTED), `${more} more`] : names)
}

/** Says what stays in the account, and why. */
export function leftBehind(names: readonly string[], why: string): Findings {
  return names.length > 0 ? warning({ code: 'other', text: `Not carried, because ${why}: ${listed(names)}.` }) : NOTHING
}

async function callOf(situation: Situation, to: Address, belonging: Belonging): Promise<Payload> {
  const { token, tokenId, amount, isUnique } = belonging
  if (tokenId === undefined) return paymentCall(token.address, to, amount)
  const standard = isUnique ? ((await nftStandard(situation.client, token.address)) ?? 'early') : 'erc1155'
  const data = await nftCall(situation, standard, { contract: token.address, tokenId, to, amount })
  return { to: token.address, value: 0n, data }
}

const FAULTS = {
  fails: 'the transfer fails',
  silent: 'the token reports no transfer in a trial',
  costly: 'the transfer takes far more gas than an honest one',
}

async function tried(situation: Situation, to: Address, belonging: Belonging): Promise<Payload | keyof typeof FAULTS> {
  const { address } = situation.account
  try {
    const call = await callOf(situation, to, belonging)
    const { inOrder, results } = await simulateCalls(situation.client, address, [call])
    const result = results[0]!
    if ('failure' in result || tokenSaidNo(call, result.returned)) return 'fails'
    if (inOrder && arrivalsOf(address, [call], result.logs).some(wasDeclined)) return 'silent'
    return !belonging.isAdded && result.gas > STRANGER_GAS ? 'costly' : call
  } catch (error) {
    // A stranger's contract can make the node refuse in any way, and must not hold up the rest.
    if (belonging.isAdded || findCause(error, NodeUnavailableError)) throw error
    return 'fails'
  }
}

/** Without `withFound`, only added tokens are carried. `found` names all that is not. */
export async function cargoOf(
  situation: Situation,
  to: Address,
  withFound: boolean,
): Promise<{ parcels: Parcel[]; found: Findings }> {
  const { held, silent, isWhole } = await belongingsOf(situation)
  const wanted = held.filter(({ isAdded }) => isAdded || withFound)
  const parcels: Parcel[] = []
  const faulty: Record<keyof typeof FAULTS, string[]> = { fails: [], silent: [], costly: [] }
  const ofDecimals: Findings[] = []
  for (const belonging of wanted.slice(0, MAX_TRIED)) {
    const { token, tokenId, amount, isAdded } = belonging
    const [name, call] = [nameOf(belonging), await tried(situation, to, belonging)]
    if (typeof call === 'string') {
      faulty[call].push(name)
      continue
    }
    if (isAdded) ofDecimals.push((await checkedHolding(situation, token, situation.account.address, [])).found)
    parcels.push({ name, call, isAdded, payment: { to, amount, token, ...(tokenId !== undefined && { tokenId }) } })
  }
  const text =
    'The history of this account is incomplete, so NFTs and tokens that you have not added may be missed. They stay in the account, and you can move again.'
  const found = join(
    ...ofDecimals,
    ...Object.entries(FAULTS).map(([fault, why]) => leftBehind(faulty[fault as keyof typeof FAULTS], why)),
    leftBehind(
      silent.map(({ symbol, address }) => `${symbol} (${address})`),
      'the token tells no balance',
    ),
    leftBehind(wanted.slice(MAX_TRIED).map(nameOf), `one move takes at most ${MAX_TRIED} tokens and NFTs`),
    leftBehind(held.filter(({ isAdded }) => !isAdded && !withFound).map(nameOf), 'you chose added tokens only'),
    isWhole ? NOTHING : warning({ code: 'other', text }),
  )
  return { parcels, found }
}
