import { paymentCall } from '../../../core/chain/tokens.ts'
import type { Summary } from '../views.ts'
import { addOperation, batchOf } from './operation-step.ts'
import { checkRows, paymentNames, shortName } from './payee-notices.ts'
import { balanceOf, checkBalance, checkCount } from './payments.ts'
import type { IntentOf, Plan } from './plan.ts'
import { checkRecipients } from './recipients.ts'
import { tokenAt } from './token-checks.ts'

/** Into how many operations a list is split, tried in this order. */
const PART_COUNTS = [1, 2, 3, 4, 6, 8, 12, 20]

export async function planPayMany(plan: Plan, { token: address, payees }: IntentOf<'payMany'>): Promise<void> {
  checkCount(payees.length, 'payees')
  const token = address && (await tokenAt(plan, address))
  const total = payees.reduce((sum, { amount }) => sum + amount, 0n)
  const payments = payees.map(({ to, amount, name }) => ({ to, amount, token, ...(name && { name: shortName(name) }) }))
  checkRows(plan, payments)
  const recipients = payees.map(({ to }) => to)
  await checkRecipients(plan, recipients, address)
  await checkBalance(plan, token, await balanceOf(plan, token, recipients), total)
  // An exported operation may not be submitted for days, so nothing can follow it.
  const counts = plan.payer === 'export' ? [1] : PART_COUNTS.filter((count) => count <= payees.length)
  let draft = plan
  for (const count of counts) {
    draft = { ...plan, steps: [], charges: [], warnings: [...plan.warnings], blockers: [...plan.blockers] }
    await addParts(draft, payments, count)
    if (draft.blockers[0]?.code !== 'too-large') break
  }
  Object.assign(plan, draft)
}

async function addParts(plan: Plan, payments: Summary['payments'], count: number): Promise<void> {
  const start = (part: number): number => Math.ceil((part * payments.length) / count)
  const names = paymentNames(payments)
  for (let part = 0; part < count && plan.blockers[0]?.code !== 'too-large'; part++) {
    const some = payments.slice(start(part), start(part + 1))
    const title = `Pay ${some.length} ${some.length === 1 ? 'recipient' : 'recipients'}`
    const calls = some.map(({ to, amount, token }) => paymentCall(token?.address ?? null, to, amount))
    plan.callNames = names.slice(start(part), start(part + 1))
    await addOperation(plan, { title, payments: some }, batchOf(plan, calls))
  }
  if (count === 1) return
  const text = `The list is too long for one transaction on ${plan.network.name}, so it goes out in ${count} parts, one after the other. If one does not go through, those before it stay paid, and those after it are not sent.`
  plan.warnings.push({ code: 'other', text })
}
