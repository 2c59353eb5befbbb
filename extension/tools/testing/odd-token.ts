import { getAddress, getContract } from 'viem'
import { compiled } from '../../../contracts/tools/compiled.ts'

/** Deploys contracts/test/support/<name>.sol, as the build compiled it. */
export async function deployMock(
  client,
  name: 'OddToken' | 'FickleToken' | 'EarlyNft' | 'SpamToken' | 'NamedToken' | 'EnsStandIn',
  ...args
) {
  const { abi, initCode } = compiled(name)
  const { contractAddress } = await client.waitForTransactionReceipt({
    hash: await client.deployContract({ abi, bytecode: initCode, args, chain: null }),
  })
  return getContract({ address: getAddress(contractAddress), abi, client })
}

/** With 1,000 whole tokens for `holder`. */
export function deployOddToken(client, holder, { decimals = 18, habit = 'standard' } = {}) {
  return deployMock(
    client,
    'OddToken',
    decimals,
    ['standard', 'returns nothing', 'returns false'].indexOf(habit),
    holder,
  )
}
