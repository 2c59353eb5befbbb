import { advance } from '../../../background/payments/outbox/advance.ts'
import { isOpen, isOwed, leadingAttempt, type Entry } from '../../../background/payments/outbox/entry.ts'
import { momentOf, type Moment } from '../../../background/payments/outbox/moment.ts'
import { actionsOf } from '../../../background/payments/outbox/view.ts'
import { TwofoldError } from '../../../core/base/errors.ts'
import { currentFees } from '../../../core/chain/fees.ts'
import type { Host } from './host.ts'
import { isSuperseded } from './ledger.ts'
import { BlockedError, carryOut } from './review.ts'

// What a user of the wallet does with a row's buttons. None of it signs a payment again.

/** A transaction that has waited this long is replaced if fees have risen past its own. */
const PATIENCE_MS = 45_000
/** The first few transactions of a row follow each other at once, and later ones with a pause. */
const QUICK_ATTEMPTS = 3
const PAUSE_MS = 30_000
/** A transfer of version 1 has no deadline. It is cancelled when any other operation would expire. */
const LIFE_MS = 24 * 60 * 60_000
const UNPAID_ROWS_KEPT = 50

const rowsOf = ({ wallet, chainId }: Host): Promise<Entry[]> => wallet.outbox.onChain(chainId)

async function isUnderpriced({ client, head, now }: Moment, entry: Entry): Promise<boolean> {
  const leading = leadingAttempt(entry)
  if (entry.cause !== null || leading?.delivery !== 'accepted' || now - leading.sentAt < PATIENCE_MS) return false
  const { tip } = await currentFees(client, head)
  return tip > leading.fees.tip || (head.baseFee ?? 0n) + tip > leading.fees.maxPrice
}

/** A signed operation holds up all later ones, and anyone can get it executed. So it is either sent or cancelled. */
async function unstall(host: Host, { now }: Moment, entry: Entry): Promise<void> {
  const { id: entryId, attempts, cause, cancellation, createdAt } = entry
  const last = attempts.at(-1)
  if (last && attempts.length >= QUICK_ATTEMPTS && now - last.sentAt < PAUSE_MS) {
    if (last.delivery === 'refused') throw new TwofoldError(`The node refuses it: “${last.refusal}”.`)
    return
  }
  if (cause !== 'reverted' && !cancellation && now - createdAt < LIFE_MS && !(await isSuperseded(host, entry))) {
    try {
      return await carryOut(host, { kind: 'resend', entryId })
    } catch (error) {
      if (!(error instanceof BlockedError) || !['will-fail', 'balance'].includes(error.code)) throw error
    }
  }
  await carryOut(host, { kind: 'cancel', entryId })
}

async function tend(host: Host, moment: Moment, entry: Entry): Promise<void> {
  if (actionsOf(entry).includes('resend')) await unstall(host, moment, entry)
  else if (entry.state === 'pending' && (await isUnderpriced(moment, entry))) {
    await carryOut(host, { kind: 'speedUp', entryId: entry.id })
  }
}

/** The outbox keeps unpaid rows until they are dismissed. The ledger has what a script may still ask about them. */
async function dismissOld(host: Host): Promise<void> {
  for (const entry of (await rowsOf(host)).filter(isOwed).slice(0, -UNPAID_ROWS_KEPT)) {
    await host.wallet.outbox.remove(entry.id)
  }
}

/** One look at the chain, within a turn. Gives what went wrong, by row. */
export async function drive(host: Host): Promise<Map<string, unknown>> {
  const { wallet, chainId, last } = host
  last.at = wallet.now()
  const moment = await momentOf(wallet, chainId)
  const { failures, vouched } = await advance(wallet, moment, last.vouched)
  last.vouched = vouched
  const open = (await rowsOf(host)).filter(isOpen)
  last.isBusy = open.length > 0
  for (const entry of open.filter(({ id }) => !failures.has(id))) {
    await tend(host, moment, entry).catch((error: unknown) => failures.set(entry.id, error))
  }
  await dismissOld(host)
  return failures
}
