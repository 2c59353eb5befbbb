import { decodeFunctionResult, encodeFunctionData, parseAbi, toEventSelector, type Address, type Hex } from 'viem'
import { reading, view, type Question } from './probe.ts'
import type { Payload } from './transactions.ts'

// Uniswap's Permit2 keeps allowances of its own, for the tokens that an account has approved to it.

/** The same on every chain that has it. */
export const PERMIT2: Address = '0x000000000022D473030F116dDEE9F6B43aC78BA3'

/** Both index the owner, the token and the spender, in that order. */
export const PERMIT2_TOPICS: readonly Hex[] = [
  toEventSelector('Approval(address,address,address,uint160,uint48)'),
  toEventSelector('Permit(address,address,address,uint160,uint48,uint48)'),
]

const abi = parseAbi([
  'function allowance(address owner, address token, address spender) view returns (uint160, uint48, uint48)',
  'function approve(address token, address spender, uint160 amount, uint48 expiration)',
])

/** `until` is the last second in which it can be used. */
export function permit2Allowance(
  owner: Address,
  token: Address,
  spender: Address,
): Question<{ amount: bigint; until: number }> {
  const functionName = 'allowance'
  return reading(view(PERMIT2, encodeFunctionData({ abi, functionName, args: [owner, token, spender] }), 3), (data) => {
    const [amount, until] = data ? decodeFunctionResult({ abi, functionName, data }) : [0n, 0]
    return { amount, until }
  })
}

export function permit2Revocation(token: Address, spender: Address): Payload {
  const data = encodeFunctionData({ abi, functionName: 'approve', args: [token, spender, 0n, 0] })
  return { to: PERMIT2, value: 0n, data }
}
