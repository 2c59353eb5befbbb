import { encodeFunctionData, erc1155Abi, erc20Abi, erc721Abi, parseAbi, type Address, type Hex } from 'viem'
import { arrivalsOf, wasDeclined } from '../../../core/chain/arrivals.ts'
import { probe } from '../../../core/chain/probe.ts'
import { simulateCalls } from '../../../core/chain/simulate.ts'
import {
  isEarlyNft,
  nftBalance,
  nftStandard,
  readAllowance,
  readCollection,
  tokenSaidNo,
  type NftStandard,
} from '../../../core/chain/tokens.ts'
import { InputError } from '../../../core/input/errors.ts'
import { addOperation, batchOf } from './operation-step.ts'
import type { IntentOf, Plan } from './plan.ts'
import { aboutPayee, checkRecipients, warnOfContracts } from './recipients.ts'

// The intents that send an NFT, or take an allowance back.

const decreaseAbi = parseAbi([
  'function decreaseAllowance(address, uint256)',
  'function decreaseApproval(address, uint256)',
])

/** The first of several ways to ask a contract for one thing that passes a simulation. */
async function firstAccepted({ client, account }: Plan, to: Address, ways: Hex[]): Promise<Hex | undefined> {
  for (const data of ways) {
    const call = { to, value: 0n, data }
    const { inOrder, results } = await simulateCalls(client, account.address, [call])
    const result = results[0]!
    if ('failure' in result || tokenSaidNo(call, result.returned)) continue
    if (!inOrder || !arrivalsOf(account.address, [call], result.logs).some(wasDeclined)) return data
  }
  return undefined
}

async function nftCall(
  plan: Plan,
  standard: NftStandard,
  { contract, tokenId, to, amount }: IntentOf<'sendNft'>,
): Promise<Hex> {
  const from = plan.account.address
  const functionName = 'safeTransferFrom'
  if (standard === 'erc721') return encodeFunctionData({ abi: erc721Abi, functionName, args: [from, to, tokenId] })
  if (standard === 'erc1155') {
    return encodeFunctionData({ abi: erc1155Abi, functionName, args: [from, to, tokenId, amount, '0x'] })
  }
  // CryptoKitties lets an owner use `transfer` alone, and later drafts have only `transferFrom`.
  const transfer = encodeFunctionData({ abi: erc20Abi, functionName: 'transfer', args: [to, tokenId] })
  const transferFrom = encodeFunctionData({ abi: erc721Abi, functionName: 'transferFrom', args: [from, to, tokenId] })
  return (await firstAccepted(plan, contract, [transfer, transferFrom])) ?? transfer
}

export async function planSendNft(plan: Plan, intent: IntentOf<'sendNft'>): Promise<void> {
  const { contract, tokenId, to, amount } = intent
  const { client, account } = plan
  const [declared, token] = await Promise.all([nftStandard(client, contract), readCollection(client, contract)])
  if (!declared && !(await isEarlyNft(client, contract, tokenId))) {
    throw new InputError(
      `${contract} is neither an ERC-721 nor an ERC-1155 contract on this network, nor an earlier collection with an NFT ${tokenId}.`,
    )
  }
  const standard = declared ?? 'early'
  if (amount === 0n || (standard !== 'erc1155' && amount !== 1n)) {
    throw new InputError(standard === 'erc1155' ? 'Send at least 1.' : 'An ERC-721 token exists once: send 1.')
  }
  const held = await nftBalance(client, { standard, contract, tokenId }, account.address)
  if (held < amount) {
    const text = held === 0n ? 'The account does not own this NFT.' : `The account holds only ${held} of this NFT.`
    plan.blockers.push({ code: 'balance', text })
  }
  await checkRecipients(plan, [to], contract)
  warnOfContracts(plan, [to], [await probe(client, plan.head, aboutPayee(to))])
  const data = await nftCall(plan, standard, intent)
  const description = { title: 'Send NFT', payments: [{ to, amount, token, tokenId }] }
  await addOperation(plan, description, batchOf(plan, [{ to: contract, value: 0n, data }]))
}

/** Some tokens refuse to approve 0. If they cannot decrease an allowance either, one unit is the least that is left. */
async function endAllowance(plan: Plan, contract: Address, spender: Address): Promise<Hex> {
  const approve = (amount: bigint): Hex =>
    encodeFunctionData({ abi: erc20Abi, functionName: 'approve', args: [spender, amount] })
  if (await firstAccepted(plan, contract, [approve(0n)])) return approve(0n)
  const allowed = await readAllowance(plan.client, contract, plan.account.address, spender)
  if (!allowed) return approve(0n)
  const decreases = decreaseAbi.map(({ name }) =>
    encodeFunctionData({ abi: decreaseAbi, functionName: name, args: [spender, allowed] }),
  )
  const data = await firstAccepted(plan, contract, allowed > 1n ? [...decreases, approve(1n)] : decreases)
  if (data === approve(1n)) {
    const text = 'This token lets no allowance go back to 0. It is lowered to the smallest unit that the token has.'
    plan.warnings.push({ code: 'other', text })
  }
  return data ?? approve(0n)
}

export async function planRevoke(plan: Plan, { contract, spender, scope }: IntentOf<'revoke'>): Promise<void> {
  const data =
    scope === 'all'
      ? encodeFunctionData({ abi: erc721Abi, functionName: 'setApprovalForAll', args: [spender, false] })
      : await endAllowance(plan, contract, spender)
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
