import { maxUint256, size, zeroAddress, type Address } from 'viem'
import { TwofoldError } from '../../../core/base/errors.ts'
import { NodeUnavailableError, findCause } from '../../../core/chain/node-errors.ts'
import { tokenRequest } from '../../../core/chain/token-calls.ts'
import { readCollection, readToken, type Token } from '../../../core/chain/tokens.ts'
import type { Payload } from '../../../core/chain/transactions.ts'
import { formatAmount } from '../../../core/input/amount.ts'
import { signedAlgorithm } from '../../../core/protocol/choice.ts'
import { choiceOf, hasOutsideOwner, type Keys } from '../../../core/protocol/keys.ts'
import { callsOf, scopeOf, type Action, type Operation } from '../../../core/protocol/operation.ts'
import { coins } from '../../accounts/notices.ts'
import { isAuthentic, type Sealed } from '../outbox/seal.ts'
import type { Summary } from '../views.ts'
import { describeSlotChange } from './devices.ts'
import { NOTHING, warning, type Findings, type Situation } from './plan.ts'
import { describeRecoveryTerms } from './recovery.ts'

// What a transaction does, read from the very bytes that are signed. It is for those whose own description cannot be
// trusted: an operation from a file, and a row that is not sealed.

type Content = Pick<Summary, 'payments' | 'message'> & Required<Pick<Summary, 'details'>>

/** Each takes several requests. Further ones are shown by address, in their smallest unit. */
const MAX_NAMED = 20

const UNSEALED =
  'This row was stored by an earlier version of Twofold, or changed outside the wallet. What follows is what it really does. Go on only if you recognise every recipient and amount.'

/** It asks the contract, since the stored decimals are no more certain than the row. */
function namer(situation: Situation): (contract: Address) => Promise<{ token: Token; fungible: boolean }> {
  const known = new Map<Address, { token: Token; fungible: boolean }>()
  async function read(address: Address): Promise<{ token: Token; fungible: boolean }> {
    if (known.size >= MAX_NAMED) return { token: { address, symbol: 'units', name: '', decimals: 0 }, fungible: true }
    try {
      return { token: await readToken(situation.client, address), fungible: true }
    } catch (error) {
      if (findCause(error, NodeUnavailableError)) throw error
      return { token: await readCollection(situation.client, address), fungible: false }
    }
  }
  return async (contract) => known.get(contract) ?? known.set(contract, await read(contract)).get(contract)!
}

async function contentOfCalls(situation: Situation, from: Address, calls: readonly Payload[]): Promise<Content> {
  const name = namer(situation)
  const { payments, details }: Content = { payments: [], details: [] }
  for (const { to, value, data } of calls) {
    if (value > 0n || data === '0x') payments.push({ to, amount: value, token: null })
    if (data === '0x') continue
    const request = tokenRequest(data)
    if (!request) {
      details.push({ label: 'Calls', value: `${to}, with ${size(data)} bytes that Twofold cannot read` })
      continue
    }
    const { token, fungible } = await name(to)
    if (request.kind === 'transfer') {
      // ERC-721's transferFrom has a token's id where ERC-20's has an amount.
      const nft = request.tokenId === undefined && !fungible ? { amount: 1n, tokenId: request.amount } : request
      payments.push({
        to: request.to,
        amount: nft.amount,
        token,
        ...(nft.tokenId !== undefined && { tokenId: nft.tokenId }),
      })
      if (request.from && request.from !== from) details.push({ label: 'Takes it from', value: request.from })
      continue
    }
    let limit = 'all'
    if (request.kind === 'approveAll') limit = request.approved ? 'all' : 'no'
    else if (!fungible) limit = `#${request.amount} of`
    else if (request.amount < maxUint256) limit = formatAmount(request.amount, token.decimals)
    details.push({ label: 'Allowance', value: `${request.spender} may take ${limit} ${token.symbol} (${to})` })
  }
  return { payments, details }
}

function detailsOfKeys(next: Keys): Content['details'] {
  return [
    { label: 'Changes the keys to', value: `${signedAlgorithm(next)}, ${choiceOf(next).protection}` },
    { label: hasOutsideOwner(next) ? `New owner (${next.ownerKind})` : 'New fee address', value: next.owner },
  ]
}

async function describeAction(situation: Situation, from: Address, keys: Keys, action: Action): Promise<Summary> {
  const { payments, details } = await contentOfCalls(situation, from, callsOf(action))
  const summary = { title: 'Send', from, payments, details, choice: choiceOf(keys) }
  if (action.kind === 'transfer') return action.message ? { ...summary, message: action.message } : summary
  if (action.kind === 'keyChange') return { ...summary, title: 'Rotate keys', details: detailsOfKeys(action.next) }
  if (action.kind === 'recoveryChange') return { ...summary, ...describeRecoveryTerms(action.recovery) }
  if (action.calls.length > 0) return details.length > 0 ? { ...summary, title: 'Contract call' } : summary
  const effect = { label: 'Effect', value: 'Pays nobody. Whatever else was signed for its nonce can then never run.' }
  return { ...summary, title: 'Cancellation', details: [effect] }
}

export async function describeOperation(situation: Situation, operation: Operation): Promise<Summary> {
  const { keys, action, terms, device } = operation
  const summary = await describeAction(situation, scopeOf(operation).account, keys, action)
  if (!terms) return summary
  const { repayment, payer, slotChange } = terms
  const change = slotChange && describeSlotChange(slotChange)
  const changesOnly = change && summary.title === 'Cancellation'
  const details = changesOnly ? [] : [...(summary.details ?? [])]
  if (change) details.push({ label: 'Devices', value: change.effect })
  if (repayment > 0n) {
    const whom = payer === zeroAddress ? 'whoever submits it' : payer
    details.push({ label: 'The account repays', value: `${coins(situation.network, repayment)} to ${whom}` })
  }
  const owner = keys.ownerKind === 'key' ? undefined : keys.ownerKind
  // Whoever submits is repaid only by that line, so nothing here counts towards their fee.
  return {
    ...summary,
    title: changesOnly ? change.title : summary.title,
    details,
    signing: { express: !!device, owner, repayment: 0n, asSigned: true },
  }
}

async function describeRow(situation: Situation, { request, operation, attempts, terms }: Sealed): Promise<Summary> {
  if (request.type === 'plain') {
    const from = (attempts.at(-1) ?? terms)!.payer
    return { title: 'Transaction', from, ...(await contentOfCalls(situation, from, [request.payload])), choice: null }
  }
  if (request.type === 'operation' && !operation) {
    if (situation.inForce)
      return describeAction(situation, situation.account.address, situation.inForce.keys, request.action)
  } else if (operation) return describeOperation(situation, operation)
  throw new TwofoldError('This row cannot be read. Dismiss it.')
}

/** The row's summary if its seal holds. Otherwise what the row would really sign or send, under a warning. */
export async function trueSummary(situation: Situation, entry: Sealed): Promise<{ summary: Summary; found: Findings }> {
  if (isAuthentic(await situation.wallet.guard.sealer(), entry)) return { summary: entry.summary, found: NOTHING }
  return { summary: await describeRow(situation, entry), found: warning({ code: 'unsealed', text: UNSEALED }) }
}
