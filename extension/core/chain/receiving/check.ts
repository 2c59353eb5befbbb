import type { Client, Hash } from 'viem'
import { getChainId } from 'viem/actions'
import { formatAmount } from '../../input/amount.ts'
import { usualCoin } from '../../input/coin.ts'
import { parseTxHash } from '../../input/tx-hash.ts'
import { latestHeader } from '../blocks.ts'
import { explain } from '../node-errors.ts'
import { receiptOf } from '../transactions.ts'
import { findTransaction, sortLogs, type Mined } from '../verify/receipt.ts'
import { operationVerifier } from '../verify/transaction.ts'
import { creditsAmong, type Credit } from './credits.ts'
import { assertBuiltOn, confirmedBlock, isReplaced } from './depth.ts'
import { judgePayer } from './payer.ts'
import { parseExpected, plainMessage, type Expectation } from './terms.ts'
import type { BlockId, ExpectedPayment, Outcome, PaymentCheck, Refusal, RefusalReason, Unknown } from './types.ts'

const refused = (reason: RefusalReason, summary: string): Refusal => ({ status: 'refused', reason, summary })

export function wrongChain(expected: number, served: number): Unknown {
  const summary = `The node serves chain ${served}, and the payment is expected on chain ${expected}. Check the node.`
  return { status: 'unknown', reason: 'wrong-chain', summary }
}

/** A token's name and decimals are its own claim, so it is named by its address. */
function describe(amount: bigint, { token, chainId }: Expectation): string {
  return token ? `${amount} units of token ${token}` : `${formatAmount(amount)} ${usualCoin(chainId)}`
}

/** What a credit must meet, in order. Each gives the refusal, or false. None repeats the payer's message. */
const RULES: ((credit: Credit, expected: Expectation) => Refusal | false)[] = [
  ({ token }, expected) =>
    token !== expected.token &&
    refused('asset', `It pays in ${token ? `token ${token}` : "the chain's coin"}, which is not the expected asset.`),
  ({ amount }) =>
    amount === 0n && refused('declined', 'It asked the token to pay, but the payee was left with nothing.'),
  ({ payer }, expected) =>
    expected.payer !== null &&
    payer !== expected.payer &&
    refused('payer', `It is from ${payer}, not ${expected.payer}.`),
  ({ message }, expected) =>
    expected.message !== null &&
    plainMessage(message ?? '') !== expected.message &&
    refused('message', message ? 'It carries another message than the expected one.' : 'It carries no message.'),
  ({ amount }, expected) =>
    amount < expected.amount &&
    refused('amount', `Only ${describe(amount, expected)} arrived, of ${describe(expected.amount, expected)}.`),
  ({ block }, { fromBlock }) =>
    block.number < (fromBlock ?? 0n) &&
    refused('too-old', `It was made in block ${block.number}, before ${fromBlock}.`),
  ({ id }, { used }) => used.has(id) && refused('used', 'This payment has paid for something else already.'),
]

/** The credits that meet every rule, or else the refusal of the one that came furthest. */
function matching({ succeeded, logs }: Mined, expected: Expectation): Credit[] | Refusal {
  if (!succeeded) return refused('reverted', 'The transaction failed, and paid nobody.')
  const { operations, lookAlikes } = sortLogs({ to: null, logs })
  if (operations.length === 0) {
    return lookAlikes.length > 0
      ? refused('look-alike', 'Its event comes from a contract that only imitates a Twofold account.')
      : refused('not-twofold', 'No Twofold account signed anything in it. It may be an ordinary transfer.')
  }
  let credits = creditsAmong(logs, expected.chainId, expected.payee)
  if (credits.length === 0) return refused('payee', `It holds no Twofold payment to ${expected.payee}.`)
  for (const rule of RULES) {
    const refusals = credits.map((credit) => rule(credit, expected))
    if (!refusals.includes(false)) return refusals[0] as Refusal
    credits = credits.filter((_, i) => !refusals[i])
  }
  return credits
}

async function judgeMined(client: Client, mined: Mined, expected: Expectation): Promise<Outcome> {
  const credits = matching(mined, expected)
  if (!Array.isArray(credits)) return credits
  const { chainId, confirmations, protection } = expected
  const verify = operationVerifier(client, chainId)
  const flaws: (Refusal | Unknown)[] = []
  for (const credit of credits) {
    const { payment, flaw } = await judgePayer(verify, credit, protection)
    if (flaw) {
      flaws.push(flaw)
      continue
    }
    const { amount, payer, payee, block } = payment
    const facts = `${describe(amount, expected)} from ${payer} reached ${payee} in block ${block.number}`
    const lacking = block.number - (await confirmedBlock(client, await latestHeader(client), confirmations))
    if (lacking > 0n) {
      const wait =
        confirmations === 'finalized' ? 'is not finalized yet' : `lacks ${lacking} of ${confirmations} confirmations`
      return { status: 'pending', reason: 'confirmations', summary: `${facts}, which ${wait}.` }
    }
    await assertBuiltOn(client, block, confirmations)
    return { status: 'paid', reason: 'confirmed', summary: `${facts}.`, payment }
  }
  return flaws.find(({ status }) => status === 'unknown') ?? flaws[0]!
}

/** A denial alone proves no reorg, since a node that lags or prunes denies too. Another block in its place does. */
async function judgeAbsent(client: Client, isPooled: boolean, block: BlockId | null): Promise<Outcome> {
  if (block && (await isReplaced(client, block))) {
    const summary = `It was in block ${block.number}, which has left the chain. It may be mined again.`
    return { status: 'reorged', reason: 'block-replaced', summary }
  }
  if (isPooled) return { status: 'pending', reason: 'unmined', summary: 'The transaction is not in a block yet.' }
  const summary = 'The node knows no such transaction. It may be on another network, dropped, or too old for the node.'
  return { status: 'unknown', reason: 'not-found', summary }
}

async function blockOfReceipt(client: Client, hash: Hash): Promise<BlockId | null> {
  const receipt = await receiptOf(client, hash)
  return receipt && { number: receipt.blockNumber, hash: receipt.blockHash }
}

/**
 * Whether a transaction holds the expected payment. It throws only for a malformed argument, before the node is asked.
 * A fault of the node gives `unknown`.
 */
export async function checkPayment(client: Client, hash: string, expected: ExpectedPayment): Promise<PaymentCheck> {
  const expectation = parseExpected(expected)
  const transactionHash = parseTxHash(hash)
  let block = expectation.seen

  async function judge(): Promise<Outcome> {
    const served = await getChainId(client)
    if (served !== expectation.chainId) return wrongChain(expectation.chainId, served)
    const found = await findTransaction(client, transactionHash)
    if (typeof found === 'string') {
      // Some nodes keep the receipt of a block that has left the chain.
      if (found === 'pending') block ??= await blockOfReceipt(client, transactionHash)
      return judgeAbsent(client, found === 'pending', block)
    }
    const [log] = found.logs
    if (log) block = { number: log.blockNumber, hash: log.blockHash }
    return judgeMined(client, found, expectation)
  }

  const outcome = await judge().catch((error): Unknown => ({
    status: 'unknown',
    reason: 'node-error',
    summary: explain(error),
  }))
  return { ...outcome, transactionHash, block }
}
