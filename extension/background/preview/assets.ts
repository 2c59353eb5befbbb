import { encodeFunctionData, erc1155Abi, erc20Abi, erc721Abi } from 'viem'
import { nftBalance, nftStandard, readCollection } from '../../chain/tokens.ts'
import { InputError } from '../../input/errors.ts'
import { addOperation, batchOf } from './operation-step.ts'
import type { IntentOf, Plan } from './plan.ts'
import { checkRecipients } from './recipients.ts'

// The intents that send an NFT, or take an allowance back.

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
