import { size, zeroAddress } from 'viem'
import { LMS } from '../../../wasm/schemes.ts'
import { fellShort, wasDeclined, type Arrival } from '../../core/chain/arrivals.ts'
import type { Check, Transfer, Verification, VerifiedOperation } from '../../core/chain/verify/index.ts'
import { asTransfer } from '../../core/chain/verify/paid.ts'
import { describeRecovery, describeSlotChange, deviceName } from '../../core/chain/verify/purpose.ts'
import { formatAmount } from '../../core/input/amount.ts'
import { usualCoin } from '../../core/input/coin.ts'
import { revealText } from '../../core/input/text.ts'
import { signedAlgorithm } from '../../core/protocol/choice.ts'

const MARKS: Record<Check['status'], string> = { passed: 'ok', failed: 'FAILED', unknown: '?', skipped: '-' }
const KINDS: Record<VerifiedOperation['kind'], string> = {
  transfer: 'Transfer',
  batch: 'Batch',
  keyChange: 'Key change',
  recoveryChange: 'Change of recovery terms',
}

/** Messages, token names and a node's errors come from strangers: none may start a line or steer the terminal. */
const oneLine = (text: string) => revealText(text).text.replaceAll('\n', '⟨line break⟩')

function describeTransfer({ from, to, amount, contract, token, tokenId, certain }: Transfer, coin: string): string {
  let what = `${formatAmount(amount)} ${coin}`
  if (tokenId !== undefined) what = `${amount} of NFT ${tokenId} (contract ${contract})`
  else if (token) what = `${formatAmount(amount, token.decimals)} ${token.symbol} (contract ${contract})`
  else if (contract) what = `${amount} units of token ${contract}`
  return `${what} from ${from} to ${to}${certain ? '' : ' (perhaps caused by another part of the transaction)'}`
}

function describeShortfall(payment: Arrival, coin: string): string {
  const of = (amount: bigint): string => describeTransfer(asTransfer(payment, amount), coin)
  return wasDeclined(payment)
    ? `NOT PAID, the token declined: ${of(payment.amount)}`
    : `Less arrived than was signed: only ${of(payment.arrived)}`
}

function describeTerms({ terms, deadline, repaid = 0n }: VerifiedOperation, coin: string): string[] {
  if (!terms) return []
  const { slotChange, repayment, payer } = terms
  const short = repaid === repayment ? '' : ` of the signed ${formatAmount(repayment)} ${coin}`
  const to = payer === zeroAddress ? 'whoever submitted it' : payer
  return [
    ...(repayment > 0n ? [`Fee repaid: ${formatAmount(repaid)} ${coin}${short} to ${to}`] : []),
    `Deadline: ${new Date(Number(deadline) * 1000).toISOString().replace('.000', '')}`,
    ...(slotChange ? [describeSlotChange(slotChange)] : []),
  ]
}

function describeExpress({ express, signatures, keys }: VerifiedOperation): string[] {
  if (!express) return []
  const { slot, leaf, registration } = express
  return [
    `Express: signed with ${LMS.name} (${size(signatures.pq)} bytes) by the key of ${deviceName(slot)}, leaf ${leaf}`,
    registration
      ? `Registration: signed with ${keys?.algorithm ?? 'unknown keys'} (${size(registration.signatures.pq)} bytes) ` +
        `at nonce ${registration.nonce}, in transaction ${registration.transactionHash}`
      : 'Registration: not found',
  ]
}

function describeOperation(operation: VerifiedOperation, coin: string): string[] {
  const { keys, protection } = operation
  const facts = [
    ...operation.transfers.map((transfer) => describeTransfer(transfer, coin)),
    ...(operation.arrivals ?? []).filter(fellShort).map((payment) => describeShortfall(payment, coin)),
    ...(operation.kind === 'transfer' && operation.messageBytes !== '0x'
      ? [`Message: ${operation.message ?? operation.messageBytes}`]
      : []),
    ...(operation.kind === 'batch' ? [`Calls: ${operation.calls.length}`] : []),
    ...(operation.kind === 'keyChange'
      ? [`New keys: ${operation.nextProtection}, ${signedAlgorithm(operation.nextKeys)}`]
      : []),
    ...(operation.kind === 'recoveryChange' ? [describeRecovery(operation.recovery)] : []),
    ...describeTerms(operation, coin),
    ...(keys ? [`Protection: ${protection}, ${signedAlgorithm(keys)}`] : []),
    ...describeExpress(operation),
    ...operation.weakerPeriods.map(
      (period) =>
        `Earlier, at nonces ${period.fromNonce} to ${period.untilNonce}: ${period.protection}, ${period.algorithm}`,
    ),
    ...operation.warnings.map((warning) => `Warning: ${warning}`),
  ]
  return [
    '',
    `${KINDS[operation.kind]} by ${operation.account}, nonce ${operation.nonce}: ${operation.verdict}`,
    ...facts.map((fact) => `  ${oneLine(fact)}`),
    ...operation.checks.map(({ status, name, detail }) => `  ${MARKS[status].padEnd(6)} ${name}: ${oneLine(detail)}`),
  ]
}

/** A verification for a person at a terminal. The first word is the verdict. */
export function describeVerification(verification: Verification): string {
  const { verdict, summary, chainId, block, operations, lookAlikes } = verification
  const coin = usualCoin(chainId ?? 0)
  return [
    `${verdict.toUpperCase()}  ${oneLine(summary)}`,
    ...(block ? [`Block: ${block.number}. Confirmations: ${block.confirmations}.`] : []),
    ...lookAlikes.map((address) => `Ignored: a look-alike event from ${address}, which is no Twofold account.`),
    ...operations.flatMap((operation) => describeOperation(operation, coin)),
  ].join('\n')
}
