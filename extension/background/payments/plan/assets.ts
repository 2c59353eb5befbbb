import { encodeFunctionData, erc1155Abi, erc20Abi, erc721Abi, parseAbi, type Address, type Hex } from 'viem'
import { arrivalsOf, wasDeclined } from '../../../core/chain/arrivals.ts'
import { permit2Revocation } from '../../../core/chain/permit2.ts'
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
import type { Payload } from '../../../core/chain/transactions.ts'
import { InputError } from '../../../core/input/errors.ts'
import { batchOf, withOperation } from './operation-step.ts'
import { blocker, join, NOTHING, warning, type IntentOf, type Situation, type StepsPlan } from './plan.ts'
import { aboutPayee, checkRecipients, warnOfContracts } from './recipients.ts'

// The intents that send an NFT, or take an allowance back.

const decreaseAbi = parseAbi([
  'function decreaseAllowance(address, uint256)',
  'function decreaseApproval(address, uint256)',
])

/** The first of several ways to ask a contract for one thing that passes a simulation. */
async function firstAccepted(
  { client, account }: Situation,
  to: Address,
  ways: Hex[],
  from = account.address,
): Promise<Hex | undefined> {
  for (const data of ways) {
    const call = { to, value: 0n, data }
    const { inOrder, results } = await simulateCalls(client, from, [call])
    const result = results[0]!
    if ('failure' in result || tokenSaidNo(call, result.returned)) continue
    if (!inOrder || !arrivalsOf(from, [call], result.logs).some(wasDeclined)) return data
  }
  return undefined
}

export async function nftCall(
  situation: Situation,
  standard: NftStandard,
  { contract, tokenId, to, amount }: Omit<IntentOf<'sendNft'>, 'kind'>,
  from = situation.account.address,
): Promise<Hex> {
  const functionName = 'safeTransferFrom'
  if (standard === 'erc721') return encodeFunctionData({ abi: erc721Abi, functionName, args: [from, to, tokenId] })
  if (standard === 'erc1155') {
    return encodeFunctionData({ abi: erc1155Abi, functionName, args: [from, to, tokenId, amount, '0x'] })
  }
  // CryptoKitties lets an owner use `transfer` alone, and later drafts have only `transferFrom`.
  const transfer = encodeFunctionData({ abi: erc20Abi, functionName: 'transfer', args: [to, tokenId] })
  const transferFrom = encodeFunctionData({ abi: erc721Abi, functionName: 'transferFrom', args: [from, to, tokenId] })
  return (await firstAccepted(situation, contract, [transfer, transferFrom], from)) ?? transfer
}

export async function planSendNft(situation: Situation, intent: IntentOf<'sendNft'>): Promise<StepsPlan> {
  const { contract, tokenId, to, amount } = intent
  const { client, account } = situation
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
  const text = held === 0n ? 'The account does not own this NFT.' : `The account holds only ${held} of this NFT.`
  const found = join(
    held < amount ? blocker({ code: 'balance', text }) : NOTHING,
    await checkRecipients(situation, [to], contract),
    warnOfContracts([to], [await probe(client, situation.head, aboutPayee(to))]),
  )
  const data = await nftCall(situation, standard, intent)
  const description = { title: 'Send NFT', payments: [{ to, amount, token, tokenId }] }
  return withOperation(situation, found, description, batchOf(situation, [{ to: contract, value: 0n, data }]))
}

function approval(spender: Address, amount: bigint): Hex {
  return encodeFunctionData({ abi: erc20Abi, functionName: 'approve', args: [spender, amount] })
}

/** Some tokens refuse to approve 0. If they cannot decrease an allowance either, one unit is the least that is left. */
async function endAllowance(situation: Situation, contract: Address, spender: Address): Promise<Hex> {
  const [zero, one] = [approval(spender, 0n), approval(spender, 1n)]
  if (await firstAccepted(situation, contract, [zero])) return zero
  const allowed = await readAllowance(situation.client, contract, situation.account.address, spender)
  if (!allowed) return zero
  const decreases = decreaseAbi.map(({ name }) =>
    encodeFunctionData({ abi: decreaseAbi, functionName: name, args: [spender, allowed] }),
  )
  return (await firstAccepted(situation, contract, allowed > 1n ? [...decreases, one] : decreases)) ?? zero
}

async function revocation(situation: Situation, { contract, spender, scope }: IntentOf<'revoke'>): Promise<Payload> {
  if (scope === 'permit2') return permit2Revocation(contract, spender)
  const data =
    scope === 'all'
      ? encodeFunctionData({ abi: erc721Abi, functionName: 'setApprovalForAll', args: [spender, false] })
      : await endAllowance(situation, contract, spender)
  return { to: contract, value: 0n, data }
}

export async function planRevoke(situation: Situation, intent: IntentOf<'revoke'>): Promise<StepsPlan> {
  const { contract, spender, scope } = intent
  const call = await revocation(situation, intent)
  const text = 'This token lets no allowance go back to 0. It is lowered to the smallest unit that the token has.'
  const found = call.data === approval(spender, 1n) ? warning({ code: 'other', text }) : NOTHING
  const details = [
    { label: 'Token', value: (await readCollection(situation.client, contract)).symbol },
    { label: 'Contract', value: contract },
    { label: 'Spender', value: spender },
    ...(scope === 'permit2' ? [{ label: 'Kept in', value: `Permit2, ${call.to}` }] : []),
  ]
  return withOperation(
    situation,
    found,
    { title: 'Revoke allowance', payments: [], details },
    batchOf(situation, [call]),
  )
}
