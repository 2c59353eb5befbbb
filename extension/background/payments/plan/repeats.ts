import { paymentId, type Payment } from '../../../core/chain/movement.ts'
import type { Notice } from '../../accounts/views.ts'
import { rowsBefore, withHistory } from '../../history/store.ts'
import { paidPart } from '../outbox/declined.ts'
import { isOpen, isSameRequest, type Entry } from '../outbox/entry.ts'
import type { Step } from './context.ts'
import type { RetryPlan, Situation, StepsPlan } from './plan.ts'

// Whoever is not sure that a payment went through sends it again. So the review says when it equals an earlier one.

const RECENT_MS = 24 * 60 * 60_000
/** How far into the history a review looks. */
const MAX_ROWS = 200
const MAX_NAMED = 3

function ago(ms: number): string {
  const minutes = Math.floor(ms / 60_000)
  if (minutes < 2) return 'a moment ago'
  return minutes < 120 ? `${minutes} minutes ago` : `${Math.floor(minutes / 60)} hours ago`
}

/** When each payment was last made, as far as the history has been read. That includes those from other browsers. */
async function paidInHistory({ wallet, network, account }: Situation): Promise<Map<string, number>> {
  const key = { chainId: network.chainId, accountId: account.id }
  return withHistory(wallet.bulk, key, async (cursor) => {
    const paid = new Map<string, number>()
    let rows = 0
    for await (const { time, movements, nonce } of rowsBefore(wallet.bulk, key, cursor)) {
      if (++rows > MAX_ROWS || wallet.now() - time * 1000 > RECENT_MS) break
      for (const { direction, party, ...what } of nonce === null ? [] : movements) {
        const id = paymentId({ ...what, to: party })
        if (direction === 'out' && !paid.has(id)) paid.set(id, time * 1000)
      }
    }
    return paid
  })
}

function whom(payments: Payment[], all: number): string {
  if (all === 1) return 'The same amount to the same address'
  const named = payments.slice(0, MAX_NAMED).map(({ to }) => to)
  const more = payments.length - named.length
  return `The same amount to ${named.join(', ')}${more > 0 ? ` and ${more} more` : ''}`
}

/** The stalled plain transaction that equals a step. */
function stalledTwin(entries: Entry[], step: Step): Entry | undefined {
  return entries.find(
    ({ state, request, summary }) =>
      state === 'executable' &&
      request.type === 'plain' &&
      summary.from === step.summary.from &&
      isSameRequest(request, step.request),
  )
}

async function repeatsOf(situation: Situation, entries: Entry[], steps: readonly Step[]): Promise<Notice[]> {
  const now = situation.wallet.now()
  const stays = (entry: Entry): boolean => isOpen(entry) && !steps.some(({ takesOver }) => takesOver === entry.id)
  const [open, done] = [
    entries.filter(stays),
    entries.filter(({ state, cause }) => state === 'done' || cause === 'partly'),
  ]
  const recent = done.filter(({ createdAt }) => now - createdAt < RECENT_MS)
  const underWay = new Set(open.flatMap(({ summary }) => summary.payments.map(paymentId)))
  const paidAt = await paidInHistory(situation)
  for (const entry of recent) for (const it of paidPart(entry)) paidAt.set(paymentId(it), entry.createdAt)

  const payments = steps.flatMap(({ summary }) => summary.payments)
  const pending = payments.filter((payment) => underWay.has(paymentId(payment)))
  const paid = payments.filter((payment) => !pending.includes(payment) && paidAt.has(paymentId(payment)))
  // A site's calls may pay what no summary shows.
  const calls = steps.filter(({ summary }) => summary.payments.length === 0)
  const repeats = (rows: Entry[]): boolean =>
    calls.some(({ request }) => request.type !== 'plain' && rows.some((row) => isSameRequest(row.request, request)))

  const texts: string[] = []
  if (repeats(open)) {
    texts.push('The very same call is already under way, and can still go through. This would make it twice.')
  } else if (repeats(recent)) {
    texts.push('The very same call was made within the last day. Confirm only if you mean to repeat it.')
  }
  if (pending.length > 0) {
    texts.push(
      `${whom(pending, payments.length)} is already under way, and can still go through. This would pay it a second time.`,
    )
  }
  if (paid.length > 0) {
    const when = ago(now - Math.max(...paid.map((payment) => paidAt.get(paymentId(payment))!)))
    texts.push(`${whom(paid, payments.length)} was paid ${when}. Confirm only if you mean to pay again.`)
  }
  return texts.map((text) => ({ code: 'repeat', text }))
}

const TAKES_OVER: Notice = {
  code: 'other',
  text: 'An equal transaction has stalled. This one takes its place, so it is paid once.',
}

/**
 * The plan, compared with the rows of every account of the wallet on this network. Its repeats come before all other
 * warnings, and each step names the stalled row that it takes over.
 */
export async function withRepeats(situation: Situation, plan: StepsPlan | RetryPlan): Promise<StepsPlan | RetryPlan> {
  const entries = await situation.wallet.outbox.onChain(situation.network.chainId)
  const steps = plan.steps.map((step) => ({ ...step, takesOver: stalledTwin(entries, step)?.id }))
  const stalled = steps.some(({ takesOver }) => takesOver) ? [TAKES_OVER] : []
  return { ...plan, steps, warnings: [...(await repeatsOf(situation, entries, steps)), ...plan.warnings, ...stalled] }
}
