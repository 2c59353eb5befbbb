import { decodeErrorResult, parseAbi, size, slice, toFunctionSelector, type Hex } from 'viem'
import { CONTRACT_VERSIONS } from '../protocol/versions.ts'
import { refusalOf, revertData } from './node-errors.ts'

const MAX_REASON_LENGTH = 200
const CALL_FAILED = toFunctionSelector('CallFailed(uint256,bytes)')
const EXECUTION_FAILED =
  /revert|out ?of ?(gas|funds)|insufficient (funds|balance)|invalid.*opcode|bad ?instruction|gas required|evm error|vm e(xecution error|xception)/i

const tokenErrors = parseAbi([
  'error ERC20InsufficientBalance(address, uint256, uint256)',
  'error ERC20InsufficientAllowance(address, uint256, uint256)',
  'error ERC721InvalidReceiver(address)',
  'error ERC1155InvalidReceiver(address)',
])

const SENTENCES: Record<string, string> = {
  ERC20InsufficientBalance: 'the token balance is too low',
  ERC20InsufficientAllowance: 'the token allowance is too low',
  ERC721InvalidReceiver: 'the recipient does not accept this NFT',
  ERC1155InvalidReceiver: 'the recipient does not accept this NFT',
  Panic: 'the contract hit an internal error',
}

/** Revert data in words. A contract's own text is quoted, and is untrusted. */
export function describeRevert(data: Hex | undefined): string {
  if (!data || data === '0x') return 'the recipient refuses it and gives no reason'
  const ofAccounts = CONTRACT_VERSIONS.map(({ errors }) => errors)
  try {
    const { errorName, args } = decodeErrorResult({
      abi: [...ofAccounts.flatMap(({ abi }) => abi), ...tokenErrors],
      data,
    }) as {
      errorName: string
      args: readonly unknown[]
    }
    if (errorName === 'CallFailed') return describeRevert(args[1] as Hex)
    if (errorName === 'Error') return `the contract says “${String(args[0]).slice(0, MAX_REASON_LENGTH)}”`
    const tables = [...ofAccounts.map(({ sentences }) => sentences), SENTENCES]
    return tables.find((table) => errorName in table)?.[errorName] ?? errorName
  } catch {
    return `the contract refuses it with error ${data.slice(0, 10)}`
  }
}

/** The position of the call that made an operation revert with this data, if one did. */
export function failedCall(data: Hex | undefined): number | null {
  return data?.startsWith(CALL_FAILED) && size(data) >= 36 ? Number(slice(data, 4, 36)) : null
}

/** What a simulated call reverted with, through our transport or through viem's. */
export function revertDataOf(error: unknown): Hex | undefined {
  for (let cause = error; cause instanceof Error; cause = cause.cause) {
    const data = revertData((cause as { data?: unknown }).data)
    if (data) return data
  }
  return undefined
}

/** Why a simulated call failed, or null if `error` says nothing about the call, as when the node is down. */
export function revertReason(error: unknown): string | null {
  const data = revertDataOf(error)
  if (data) return describeRevert(data)
  const reason = refusalOf(error)
  if (!reason || !EXECUTION_FAILED.test(reason)) return null
  if (/reverted:?\s*$/i.test(reason)) return describeRevert('0x')
  // Some nodes give the contract's text in their own message, and no bytes.
  const quoted = /revert(?:ed)?: (.+)$/is.exec(reason)?.[1]
  return quoted ? `the contract says “${quoted.slice(0, MAX_REASON_LENGTH)}”` : `the node says “${reason}”`
}
