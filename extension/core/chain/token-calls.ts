import { decodeFunctionData, encodeFunctionData, parseAbi, size, type Address, type Hex } from 'viem'

/** What a call's data asks of a token contract. Whether the callee is one, and obeys, is another matter. */
export type TokenRequest =
  /** `amount` is a token id if the contract is an ERC-721, whose `transferFrom` and `approve` look the same. */
  | { kind: 'transfer'; from?: Address; to: Address; amount: bigint; tokenId?: bigint }
  | { kind: 'approve'; spender: Address; amount: bigint }
  | { kind: 'approveAll'; spender: Address; approved: boolean }

const abi = parseAbi([
  'function transfer(address, uint256)',
  'function transferFrom(address, address, uint256)',
  'function safeTransferFrom(address, address, uint256)',
  'function safeTransferFrom(address, address, uint256, bytes)',
  'function safeTransferFrom(address, address, uint256, uint256, bytes)',
  'function approve(address, uint256)',
  'function setApprovalForAll(address, bool)',
])

/** Null unless the data is one of the standard calls, encoded in the standard way. */
export function tokenRequest(data: Hex): TokenRequest | null {
  if (size(data) < 4) return null
  try {
    const call = decodeFunctionData({ abi, data })
    if (encodeFunctionData({ abi, ...call }) !== data.toLowerCase()) return null
    const { functionName, args } = call
    if (functionName === 'transfer') return { kind: 'transfer', to: args[0], amount: args[1] }
    if (functionName === 'approve') return { kind: 'approve', spender: args[0], amount: args[1] }
    if (functionName === 'setApprovalForAll') return { kind: 'approveAll', spender: args[0], approved: args[1] }
    const [from, to, value] = args
    if (functionName === 'transferFrom') return { kind: 'transfer', from, to, amount: value }
    return { kind: 'transfer', from, to, tokenId: value, amount: args.length === 5 ? args[3] : 1n }
  } catch {
    return null
  }
}
