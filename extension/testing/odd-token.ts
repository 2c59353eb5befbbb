import { getAddress, getContract } from 'viem'
import { compiled } from '../../contracts/tools/compiled.ts'
import { forge } from '../../contracts/tools/foundry.ts'

let built = false

/** Deploys contracts/test/support/OddToken.sol, with 1,000 whole tokens for `holder`. */
export async function deployOddToken(client, holder, { decimals = 18, habit = 'standard' } = {}) {
  built ||= forge(['build', '--quiet', 'test/support/OddToken.sol']) === 0
  const { abi, initCode } = compiled('OddToken')
  const args = [decimals, ['standard', 'returns nothing', 'returns false'].indexOf(habit), holder]
  const { contractAddress } = await client.waitForTransactionReceipt({
    hash: await client.deployContract({ abi, bytecode: initCode, args, chain: null }),
  })
  return getContract({ address: getAddress(contractAddress), abi, client })
}
