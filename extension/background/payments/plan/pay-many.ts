import { paymentCall } from '../../../core/chain/tokens.ts'
import type { Summary } from '../views.ts'
import { batchOf, withOperation } from './operation-step.ts'
import { checkRows, paymentNames, shortName } from './payee-notices.ts'
import { checkBalance, checkCount, holdingOf } from './payments.ts'
import { join, shownBlocker, warning, type Findings, type IntentOf, type Situation, type StepsPlan } from './plan.ts'
import { checkRecipients } from './recipients.ts'
import { tokenAt } from './token-checks.ts'

/** Into how many operations a list is split, tried in this order. */
const PART_COUNTS = [1, 2, 3, 4, 6, 8, 12, 20]

export async function planPayMany(
  situation: Situation,
  { token: address, payees }: IntentOf<'payMany'>,
): Promise<StepsPlan> {
  checkCount(payees.length, 'payees')
  const token = address && (await tokenAt(situation, address))
  const total = payees.reduce((sum, { amount }) => sum + amount, 0n)
  const payments = payees.map(({ to, amount, name }) => ({ to, amount, token, ...(name && { name: shortName(name) }) }))
  const recipients = payees.map(({ to }) => to)
  const ofPayees = join(checkRows(situation, payments), await checkRecipients(situation, recipients, address))
  const holding = await holdingOf(situation, token, recipients)
  const found = join(ofPayees, holding.found, await checkBalance(situation, token, holding.held, total))
  const counts = situation.route.stepsMayFollow ? PART_COUNTS.filter((count) => count <= payees.length) : [1]
  let plan = found
  for (const count of counts) {
    plan = await inParts(situation, found, payments, count)
    if (!isTooLarge(plan)) break
  }
  return plan
}

function isTooLarge(plan: StepsPlan): boolean {
  return shownBlocker(plan)?.code === 'too-large'
}

async function inParts(
  situation: Situation,
  found: Findings,
  payments: Summary['payments'],
  count: number,
): Promise<StepsPlan> {
  const start = (part: number): number => Math.ceil((part * payments.length) / count)
  const names = paymentNames(payments)
  const sends = payments.reduce((sum, { amount, token }) => (token ? sum : sum + amount), 0n)
  let plan = join(found)
  for (let part = 0; part < count && !isTooLarge(plan); part++) {
    const some = payments.slice(start(part), start(part + 1))
    const title = `Pay ${some.length} ${some.length === 1 ? 'recipient' : 'recipients'}`
    const calls = some.map(({ to, amount, token }) => paymentCall(token?.address ?? null, to, amount))
    const options = { names: names.slice(start(part), start(part + 1)), sends }
    plan = await withOperation(situation, plan, { title, payments: some }, batchOf(situation, calls), options)
  }
  if (count === 1) return plan
  const text = `The list is too long for one transaction on ${situation.network.name}, so it goes out in ${count} parts, one after the other. If one does not go through, those before it stay paid, and those after it are not sent.`
  return join(plan, warning({ code: 'other', text }))
}
