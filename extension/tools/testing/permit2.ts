import { readFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import { encodeFunctionData, parseAbi } from 'viem'
import { PERMIT2 } from '../../core/chain/permit2.ts'

const DEPLOYER = '@uniswap/v4-periphery/lib/permit2/test/utils/DeployPermit2.sol'

export const permit2Abi = parseAbi([
  'struct PermitDetails { address token; uint160 amount; uint48 expiration; uint48 nonce; }',
  'struct PermitSingle { PermitDetails details; address spender; uint256 sigDeadline; }',
  'function approve(address token, address spender, uint160 amount, uint48 expiration)',
  'function permit(address owner, PermitSingle permitSingle, bytes signature)',
  'function transferFrom(address from, address to, uint160 amount, address token)',
])

/** Puts Uniswap's own build of Permit2 at its address. On chain 31337 it takes no permit: it has another domain cached. */
export async function installPermit2(client) {
  const source = readFileSync(createRequire(import.meta.url).resolve(DEPLOYER), 'utf8')
  await client.setCode({ address: PERMIT2, bytecode: `0x${/hex"(\w+)"/.exec(source)![1]}` })
}

export function permit2Call(functionName, ...args) {
  return { to: PERMIT2, value: 0n, data: encodeFunctionData({ abi: permit2Abi, functionName, args }) }
}
