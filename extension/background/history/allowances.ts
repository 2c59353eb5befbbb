import { encodeFunctionData, erc20Abi, erc721Abi, type Address, type PublicClient } from 'viem'
import type { Grant } from '../../core/chain/history/activity.ts'
import { probeStrangers } from '../../core/chain/history/strangers.ts'
import { permit2Allowance } from '../../core/chain/permit2.ts'
import { reading, view, type Question } from '../../core/chain/probe.ts'
import type { Token } from '../../core/chain/tokens.ts'
import type { Cursor } from './cursor.ts'
import { headSince } from './reorg.ts'
import { tokenLookup } from './rows.ts'
import type { Allowance } from './views.ts'

function allowed(
  owner: Address,
  { contract, spender, scope }: Grant,
  time: bigint,
): Question<Pick<Allowance, 'amount' | 'permit2'>> {
  if (scope === 'permit2') {
    return reading(permit2Allowance(owner, contract, spender), ({ amount, until }) => ({
      amount: until < time ? 0n : amount,
      permit2: { until },
    }))
  }
  const args = [owner, spender] as const
  const data =
    scope === 'all'
      ? encodeFunctionData({ abi: erc721Abi, functionName: 'isApprovedForAll', args })
      : encodeFunctionData({ abi: erc20Abi, functionName: 'allowance', args })
  return reading(view(contract, data), (word) => {
    const answer = BigInt(word ?? 0)
    return { amount: scope === 'all' && answer > 0n ? 'all' : answer }
  })
}

/** Those of the history's grants that their contracts still honour. */
export async function openAllowances(
  client: PublicClient,
  owner: Address,
  { grants, checkpoints }: Cursor,
  added: readonly Token[],
): Promise<Allowance[]> {
  const head = await headSince(client, checkpoints.at(-1))
  const questions = grants.map((grant) => allowed(owner, grant, head.timestamp))
  const answers = await probeStrangers(client, head, questions)
  const open = grants
    .map(({ contract, spender }, i) => ({ contract, spender, ...answers[i]! }))
    .filter(({ amount }) => amount !== 0n)
  const names = await tokenLookup(client, head, added)(open.map(({ contract }) => contract))
  return open.map(({ contract, ...allowance }) => ({ token: names.get(contract)!.token, ...allowance }))
}
