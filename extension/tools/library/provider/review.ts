import type { Notice } from '../../../background/accounts/views.ts'
import { confirm } from '../../../background/payments/plan/confirm.ts'
import { preview } from '../../../background/payments/plan/preview.ts'
import type { Intent, Preview } from '../../../background/payments/views.ts'
import { TwofoldError } from '../../../core/base/errors.ts'
import { formatAmount } from '../../../core/input/amount.ts'
import type { Hash } from 'viem'
import type { Host } from './host.ts'
import type { CostEstimate, Priced } from './types.ts'

// The wallet's review, with rules in the place of a user who reads it.

/** The review says no. Nothing has been signed for it. */
export class BlockedError extends TwofoldError {
  override name = 'BlockedError'
  constructor(
    readonly code: Notice['code'],
    message: string,
  ) {
    super(message)
  }
}

const OWN_WORDS: Partial<Record<Notice['code'], (notice: Notice) => string>> = {
  contracts: ({ text }) => `${text} deployContracts does that.`,
  fee: ({ text }) => text.replace('The fee address', 'The payer'),
}

function blocked(notice: Notice): BlockedError {
  return new BlockedError(notice.code, OWN_WORDS[notice.code]?.(notice) ?? notice.text)
}

export function review({ wallet, account }: Host, intent: Intent): Promise<Preview> {
  return preview(wallet, { accountId: account.id, intent, payer: wallet.outsidePayer!.address })
}

function checkFee({ maxFee }: Host, { fee, warnings }: Preview): void {
  const isHigh = maxFee === undefined ? warnings.some(({ code }) => code === 'high-fee') : fee!.expected > maxFee
  if (!isHigh) return
  const limit = maxFee === undefined ? 'unusually high' : `above the maxFee of ${formatAmount(maxFee, 18)}`
  const text = `The fee would be ${formatAmount(fee!.expected, 18)}, which is ${limit}. Wait, or give a higher maxFee.`
  throw new BlockedError('high-fee', text)
}

/** Reviews and confirms. `batchKey` is for a new row. */
export async function carryOut(host: Host, intent: Intent, batchKey?: Hash): Promise<void> {
  const shown = await review(host, intent)
  if (shown.blocker) throw blocked(shown.blocker)
  checkFee(host, shown)
  // Any operation would end the recovery, and nobody would learn that the sheet is in use.
  if (shown.warnings.some(({ code }) => code === 'recovery')) {
    throw new BlockedError('recovery', 'A recovery of this account is under way. Look at it in the wallet first.')
  }
  for (const { code, text } of shown.warnings) host.tell('warning', { code, text })
  await confirm(host.wallet, shown.id, { batchKey, acceptHighFee: true })
}

/** What a bare transaction takes. A library that estimates the gas of a payment to an ordinary address gets this. */
const BARE_GAS = 21_000n

/** One call without data becomes a transfer, as the wallet's Send makes it. */
export function intentOf(what: Priced): Intent {
  if ('receiver' in what) {
    return { kind: 'send', token: null, to: what.receiver, amount: what.amount, message: what.message ?? '' }
  }
  const calls = what.calls.map(({ to, value = 0n, data = '0x', gas = 0n }) => ({ to, value, data, gas }))
  const [only] = calls
  const isPayment = only && calls.length === 1 && only.data === '0x' && only.value > 0n && only.gas <= BARE_GAS
  return isPayment ? intentOf({ receiver: only.to, amount: only.value }) : { kind: 'calls', calls }
}

/** A payer without funds changes nothing about the cost. */
export async function costOf(host: Host, what: Priced): Promise<CostEstimate> {
  const { blocker, fee, steps } = await host.turn(() => review(host, intentOf(what)))
  if (blocker && blocker.code !== 'fee') throw blocked(blocker)
  return { gas: fee!.gas, fee: fee!.expected, maxFee: fee!.maximum, express: steps[0]!.signing?.express ?? false }
}
