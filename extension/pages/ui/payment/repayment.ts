import type { Preview } from '../../../background/api/views.ts'

export interface Repayment {
  amount: bigint
  /** How much of the expected fee that is. An export has no fee of its own, so any amount counts as `all`. */
  covers: 'all' | 'part' | 'none'
}

/** What an account of version 2 repays of a review's fee. Null if there is nothing to say about that. */
export function repaymentOf({ steps, fee, blocker }: Pick<Preview, 'steps' | 'fee' | 'blocker'>): Repayment | null {
  const signings = steps.flatMap(({ signing }) => (signing && !signing.asSigned ? signing : []))
  if (blocker || signings.length === 0) return null
  const amount = signings.reduce((sum, { repayment }) => sum + repayment, 0n)
  if (amount === 0n) return { amount, covers: 'none' }
  return { amount, covers: fee && amount < fee.expected ? 'part' : 'all' }
}

/** The coins that the account's operations send and repay. The fee is in it once, as the repayment. */
export function coinsLeaving(steps: Preview['steps']): bigint {
  return steps
    .flatMap(({ signing, payments }) => (signing ? [{ token: null, amount: signing.repayment }, ...payments] : []))
    .reduce((sum, { token, amount }) => (token ? sum : sum + amount), 0n)
}

export function hasHighFee({ warnings, blocker }: Preview): boolean {
  return !blocker && warnings.some(({ code }) => code === 'high-fee')
}
