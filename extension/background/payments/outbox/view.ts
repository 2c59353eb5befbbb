import type { EntryView } from '../views.ts'
import { declinedPositions, declinedStatus, feeRemark } from './declined.ts'
import { isOpen, isOwed, leadingAttempt, type Entry, type ExecutableEntry, type PendingEntry } from './entry.ts'

// Each status says what happened, whether money moved, and what to do next.

const SHORTFALL = /insufficient funds/i

function stalledBecause({ cause, detail }: ExecutableEntry): string {
  const refusal = SHORTFALL.test(detail ?? '') ? 'the paying address cannot afford it' : `it says “${detail}”`
  const sentences: Record<ExecutableEntry['cause'], string> = {
    ahead: 'Nothing has moved yet.',
    exported: 'Signed for someone else to submit. Nothing has moved yet.',
    'not-submitted': `Signed, but not submitted: no fee was spent and nothing moved. ${detail ?? ''}`.trim(),
    refused: `The node refused it: ${refusal}. Nothing moved.`,
    dropped: 'The network dropped it. Nothing moved.',
    reverted: 'It failed: the fee was spent, and the amount was not sent.',
    'nonce-used': "The paying address's nonce was used elsewhere, so this was not mined. Nothing moved.",
  }
  return sentences[cause]
}

function pendingStatus(entry: PendingEntry): string {
  const leading = leadingAttempt(entry)
  if (entry.cause === 'locked') return 'Signed. Unlock the wallet to send it.'
  if (entry.cause === 'no-event' && entry.hash) {
    return 'Executed, but the node gives no receipt, and only that shows whether the token paid. Do not send it again.'
  }
  if (entry.cause === 'no-event') {
    return 'Its nonce has been used, but the node does not show by what. It may have been paid: do not send it again.'
  }
  if (entry.cause === 'gap') {
    return 'Sent, but the paying address has an earlier nonce to use first. If no other wallet is using it, catch up.'
  }
  if (leading?.cancels) return 'The cancellation is waiting to be mined. The original may still win.'
  if (leading?.delivery === 'accepted') return 'Sent, and waiting to be mined.'
  return 'Signed and being sent. The outcome is not known yet; it cannot be paid twice.'
}

function statusOf(entry: Entry): string {
  const { cause, hash, attempts, operation, request } = entry
  switch (entry.state) {
    case 'queued':
      if (cause === 'locked') return 'Not signed yet. Unlock the wallet to send it.'
      if (cause === 'owner') return 'Not signed yet: it waits for your passkey or hardware wallet.'
      return cause === 'waiting' ? 'Not signed yet: it waits for an earlier one to settle.' : 'Not signed yet.'
    case 'pending':
      return pendingStatus(entry)
    case 'executable': {
      if (cause === 'ahead' && operation) {
        return `Signed for nonce ${operation.nonce}, which the account has not reached. Nothing has moved. It can still be executed once it has, so do not pay it again: ${operation.terms ? 'cancel it first' : 'catch up, then send or cancel it'}.`
      }
      if (entry.cancellation && !attempts.at(-1)?.cancels) {
        return 'Its cancellation is signed for someone else to submit. Until that is mined, the payment can still be executed.'
      }
      const expires = operation?.terms ? ', or its deadline passes' : ''
      const until = request.type === 'foreign' ? '' : ` until you cancel it${expires}`
      return `${stalledBecause(entry)} It can still be executed${until}.`
    }
    case 'done': {
      const byOthers = attempts.some((attempt) => attempt.hash === hash) ? '' : ' Someone else submitted it.'
      return `Done.${byOthers}${feeRemark(entry)}`
    }
    case 'declined':
      return declinedStatus(entry) + feeRemark(entry)
    case 'cancelled':
      return 'Cancelled. Only the fee was spent.'
    case 'replaced':
      if (cause === 'twin') {
        return "Not paid by this row: an equal payment, signed elsewhere, used the account's nonce. Try again only if you meant to pay twice."
      }
      return operation
        ? "Not paid: another operation used the account's nonce, so this one can never be executed."
        : "The address's nonce was used elsewhere, and the node knows nothing of this transaction. Check the balance before you send again."
    case 'expired':
      if (cause === 'other-keys') return 'Not executed, and it never can be: other keys rule the account.'
      return 'Not executed before its deadline, so it never can be.'
    case 'failed':
      return 'It failed: the fee was spent, and the amount was not sent.'
    case 'unsent':
      return `Nothing was signed or sent. ${entry.detail}${entry.origin ? ' Ask the site again.' : ''}`
  }
}

/** A site has been told that its request failed. And only an event proves that what was replaced is not paid. */
function mayRetry(entry: Entry): boolean {
  const unproven = entry.state === 'replaced' && !entry.operation
  const inseparable = entry.cause === 'partly' && declinedPositions(entry).length === 0
  const fills = entry.request.type !== 'foreign' && entry.request.nonce !== undefined
  return (
    isOwed(entry) &&
    !entry.origin &&
    !unproven &&
    !inseparable &&
    !fills &&
    (entry.request.type !== 'foreign' || entry.state === 'unsent')
  )
}

/** Never empty. */
export function actionsOf(entry: Entry): EntryView['actions'] {
  const { state, cause, request } = entry
  const foreign = request.type === 'foreign'
  if (mayRetry(entry)) return ['retry', 'discard']
  // Without its log, no one can say more about a used nonce, and it can move no further money.
  if (state === 'queued' || !isOpen(entry) || cause === 'no-event') return ['discard']
  if (cause === 'ahead') return [foreign ? 'discard' : entry.operation?.terms ? 'cancel' : 'catchUp']
  if (cause === 'gap') return foreign ? ['catchUp'] : ['catchUp', 'cancel']
  const leading = leadingAttempt(entry)
  if (state === 'executable' || !leading) return ['resend', foreign ? 'discard' : 'cancel']
  return foreign || leading.cancels ? ['speedUp'] : ['speedUp', 'cancel']
}

/** A row that only waits for the node goes on by itself. Whoever took it for failed would pay twice. */
function goesOn({ state }: Entry): string {
  if (state === 'queued')
    return ' The wallet sends it by itself as soon as it can, within the hour: do not pay it again.'
  return state === 'pending' ? ' The wallet keeps following it: do not pay it again.' : ''
}

export function entryView(entry: Entry, trouble: string | null): EntryView {
  const { id, accountId, chainId, createdAt, origin, summary, state, attempts, operation, receipt } = entry
  const latest = leadingAttempt(entry) ?? attempts.at(-1)
  return {
    id,
    accountId,
    chainId,
    createdAt,
    origin,
    summary,
    state,
    receipt,
    status: trouble && isOpen(entry) ? `${statusOf(entry)} ${trouble}${goesOn(entry)}` : statusOf(entry),
    owed: isOwed(entry),
    declined: declinedPositions(entry),
    actions: actionsOf(entry),
    needsOwner: entry.cause === 'owner' || undefined,
    hash: entry.hash ?? latest?.hash ?? null,
    hashes: attempts.map(({ hash }) => hash),
    nonce: operation?.nonce ?? (latest ? BigInt(latest.nonce) : null),
  }
}
