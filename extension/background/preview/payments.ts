import { encodeFunctionData, erc1155Abi, erc20Abi, erc721Abi, zeroAddress, type Address } from 'viem'
import {
  nftBalance,
  nftStandard,
  paymentCall,
  readCollection,
  readToken,
  tokenBalance,
  type Token,
} from '../../chain/tokens.ts'
import { formatAmount } from '../../input/amount.ts'
import { InputError } from '../../input/errors.ts'
import { findLookalike } from '../../input/lookalike.ts'
import { assertMessageFits } from '../../protocol/operation.ts'
import { knownRecipients } from '../recipients.ts'
import { tokensOf } from '../settings.ts'
import type { Summary } from '../views/payment.ts'
import { addOperation, batchOf } from './operation-step.ts'
import type { IntentOf, Plan } from './plan.ts'
import { accountShortfall } from './pricing.ts'

// The intents that move something out of the account.

export const MAX_CALLS = 500
/** Into how many operations a list is split, tried in this order. */
const PART_COUNTS = [1, 2, 3, 4, 6, 8, 12, 20]

/** The decimals stored with an added token are the ones by which the user's amount was read. */
export async function tokenAt({ wallet, network, client }: Plan, address: Address): Promise<Token> {
  const added = tokensOf(await wallet.settings.get(), network.chainId).find((token) => token.address === address)
  return added ?? readToken(client, address)
}

async function checkRecipients(plan: Plan, recipients: Address[], contract: Address | null): Promise<void> {
  const { wallet, contents, network, account, feeAddress } = plan
  if (recipients.includes(zeroAddress))
    throw new InputError('The zero address cannot receive: it would burn the funds.')
  if (recipients.includes(account.address)) {
    plan.blockers.push({ code: 'other', text: 'The recipient is this account itself.' })
  }
  if (contract && recipients.includes(contract)) {
    plan.blockers.push({
      code: 'other',
      text: "The recipient is the token's own contract. What is sent there is lost.",
    })
  }
  const chosen = await knownRecipients(wallet, contents, network.chainId, account.id)
  const known = [...chosen.map(({ address }) => address), account.address, feeAddress]
  const strangers = [...new Set(recipients)].filter((recipient) => !known.includes(recipient))
  for (const stranger of strangers) {
    const twin = findLookalike(stranger, known)
    const text =
      'This address looks like one that you know, but it is another. Scammers make such addresses on purpose.'
    if (twin) plan.warnings.push({ code: 'lookalike', text, addresses: [stranger, twin] })
  }
  if (!contract && strangers.length > 0) {
    const text = `This is a first payment to this address. Some exchanges do not credit ${network.coin} sent by a contract, which your account is.`
    plan.warnings.push({ code: 'first-send', text })
  }
}

async function balanceOf(plan: Plan, token: Token | null): Promise<bigint> {
  const { client, account } = plan
  return token ? ((await tokenBalance(client, token.address, account.address)) ?? 0n) : plan.balanceOf(account.address)
}

function checkBalance(plan: Plan, token: Token | null, balance: bigint, total: bigint): void {
  if (total <= balance) return
  if (!token) return void plan.blockers.push(accountShortfall(plan, balance, total))
  const [held, missing] = [balance, total - balance].map((amount) => formatAmount(amount, token.decimals))
  plan.blockers.push({
    code: 'balance',
    text: `The account holds ${held} ${token.symbol}, which is ${missing} too little.`,
  })
}

async function pay(plan: Plan, title: string, intent: Omit<IntentOf<'send'>, 'kind'>): Promise<void> {
  const { to, message } = intent
  assertMessageFits(message)
  if (intent.token && message) throw new InputError(`Only a payment in ${plan.network.coin} can carry a message.`)
  const token = intent.token && (await tokenAt(plan, intent.token))
  // The fee comes from the fee address, so Max is the whole balance.
  const balance = await balanceOf(plan, token)
  const amount = intent.amount === 'max' ? balance : intent.amount
  if (intent.amount === 'max' && amount === 0n)
    plan.blockers.push({ code: 'balance', text: 'There is nothing to send.' })
  await checkRecipients(plan, [to], intent.token)
  checkBalance(plan, token, balance, amount)
  const action = token
    ? batchOf(plan, [paymentCall(token.address, to, amount)])
    : ({ kind: 'transfer', receiver: to, amount, message } as const)
  await addOperation(plan, { title, payments: [{ to, amount, token }], ...(message && { message }) }, action)
}

export function planSend(plan: Plan, intent: IntentOf<'send'>): Promise<void> {
  return pay(plan, 'Send', intent)
}

export function planWithdraw(plan: Plan, { amount }: IntentOf<'withdraw'>): Promise<void> {
  return pay(plan, 'Withdraw', { token: null, to: plan.feeAddress, amount, message: '' })
}

function checkCount(count: number, what: string): void {
  if (count === 0 || count > MAX_CALLS) throw new InputError(`One operation takes from 1 to ${MAX_CALLS} ${what}.`)
}

export async function planPayMany(plan: Plan, { token: address, payees }: IntentOf<'payMany'>): Promise<void> {
  checkCount(payees.length, 'payees')
  const token = address && (await tokenAt(plan, address))
  const total = payees.reduce((sum, { amount }) => sum + amount, 0n)
  await checkRecipients(
    plan,
    payees.map(({ to }) => to),
    address,
  )
  checkBalance(plan, token, await balanceOf(plan, token), total)
  const payments = payees.map(({ to, amount }) => ({ to, amount, token }))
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
  for (let part = 0; part < count && plan.blockers[0]?.code !== 'too-large'; part++) {
    const some = payments.slice(start(part), start(part + 1))
    const title = `Pay ${some.length} ${some.length === 1 ? 'recipient' : 'recipients'}`
    const calls = some.map(({ to, amount, token }) => paymentCall(token?.address ?? null, to, amount))
    await addOperation(plan, { title, payments: some }, batchOf(plan, calls))
  }
  if (count === 1) return
  const text = `The list is too long for one transaction on ${plan.network.name}, so it goes out in ${count} parts, one after the other. If one does not go through, those before it stay paid, and those after it are not sent.`
  plan.warnings.push({ code: 'other', text })
}

export async function planSendNft(plan: Plan, { contract, tokenId, to, amount }: IntentOf<'sendNft'>): Promise<void> {
  const { client, account } = plan
  const [standard, token] = await Promise.all([nftStandard(client, contract), readCollection(client, contract)])
  if (!standard) throw new InputError(`${contract} is neither an ERC-721 nor an ERC-1155 contract on this network.`)
  if (amount === 0n || (standard === 'erc721' && amount !== 1n)) {
    throw new InputError(standard === 'erc721' ? 'An ERC-721 token exists once: send 1.' : 'Send at least 1.')
  }
  const held = await nftBalance(client, { standard, contract, tokenId }, account.address)
  if (held < amount) {
    const text = held === 0n ? 'The account does not own this NFT.' : `The account holds only ${held} of this NFT.`
    plan.blockers.push({ code: 'balance', text })
  }
  await checkRecipients(plan, [to], contract)
  const functionName = 'safeTransferFrom'
  const data =
    standard === 'erc721'
      ? encodeFunctionData({ abi: erc721Abi, functionName, args: [account.address, to, tokenId] })
      : encodeFunctionData({ abi: erc1155Abi, functionName, args: [account.address, to, tokenId, amount, '0x'] })
  const description = { title: 'Send NFT', payments: [{ to, amount, token, tokenId }] }
  await addOperation(plan, description, batchOf(plan, [{ to: contract, value: 0n, data }]))
}

export async function planRevoke(plan: Plan, { contract, spender, scope }: IntentOf<'revoke'>): Promise<void> {
  const data =
    scope === 'all'
      ? encodeFunctionData({ abi: erc721Abi, functionName: 'setApprovalForAll', args: [spender, false] })
      : encodeFunctionData({ abi: erc20Abi, functionName: 'approve', args: [spender, 0n] })
  const details = [
    { label: 'Token', value: (await readCollection(plan.client, contract)).symbol },
    { label: 'Contract', value: contract },
    { label: 'Spender', value: spender },
  ]
  await addOperation(
    plan,
    { title: 'Revoke allowance', payments: [], details },
    batchOf(plan, [{ to: contract, value: 0n, data }]),
  )
}

export function planCalls(plan: Plan, { calls }: IntentOf<'calls'>): Promise<void> {
  checkCount(calls.length, 'calls')
  const payments = calls.filter(({ value }) => value > 0n).map(({ to, value }) => ({ to, amount: value, token: null }))
  const contracts = new Set(calls.filter(({ data }) => data !== '0x').map(({ to }) => to))
  const details = Array.from(contracts, (value) => ({ label: 'Contract', value }))
  const title = calls.length > 1 ? `${calls.length} calls` : contracts.size > 0 ? 'Contract call' : 'Send'
  return addOperation(plan, { title, payments, details }, batchOf(plan, calls), { dependent: true })
}
