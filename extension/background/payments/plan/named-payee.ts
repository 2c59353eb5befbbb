import type { Address } from 'viem'
import { TwofoldError } from '../../../core/base/errors.ts'
import { explain } from '../../../core/chain/node-errors.ts'
import { lookUpName } from '../../accounts/ens.ts'
import type { NamedPayee } from '../../accounts/views.ts'
import type { Intent } from '../views.ts'
import type { PaymentsContext, Step } from './context.ts'
import { blocker, NOTHING, warning, type Findings, type Situation } from './plan.ts'

// A payment to a name is a payment to the address that the user saw. The name must lead there at the review and again
// at Confirm. The address never follows the name.

export type PaidName = NamedPayee & { address: Address }

/** Only a name that was just checked is shown, so a retry does not repeat its row’s. */
export function withName(steps: readonly Step[], paid?: PaidName): Step[] {
  return steps.map(({ summary: { ens: _, ...summary }, ...step }) => ({
    ...step,
    summary: paid ? { ...summary, ens: paid.name } : summary,
  }))
}

export async function checkName(
  { wallet, network }: Situation,
  intent: Intent,
): Promise<{ found: Findings; paid?: PaidName }> {
  if ((intent.kind !== 'send' && intent.kind !== 'sendNft') || !intent.ens) return { found: NOTHING }
  const lookup = await lookUpName(wallet, network.chainId, intent.ens)
  const { name } = lookup
  if (lookup.kind !== 'found' || lookup.address.toLowerCase() !== intent.to.toLowerCase()) {
    const text = `${name} no longer leads to this address. Go back, and check the recipient.`
    return { found: blocker({ code: 'other', text }) }
  }
  const paid = { name, hosts: intent.ens.hosts, address: lookup.address }
  const text = `${name} has no address for ${network.name}, so this goes to its address on ${lookup.borrowedFrom}. The same key holds it here, but an exchange may not credit it.`
  return { found: lookup.borrowedFrom ? warning({ code: 'other', text }) : NOTHING, paid }
}

export async function assertNameHolds(wallet: PaymentsContext, chainId: number, paid: PaidName): Promise<void> {
  const lookup = await lookUpName(wallet, chainId, paid).catch((error: unknown) => {
    throw new TwofoldError(`Nothing was signed, because ${paid.name} could not be checked again. ${explain(error)}`)
  })
  if (lookup.kind === 'found' && lookup.address === paid.address) return
  throw new TwofoldError(
    `${paid.name} has changed its address since this review. Nothing was signed. Ask the payee before you pay.`,
  )
}
