// Contracts that we did not write, deployed from the builds in their makers' npm packages.
import { createRequire } from 'node:module'
import { encodeFunctionData, getAddress, maxUint256, parseEther } from 'viem'

const require = createRequire(import.meta.url)

/** WETH, a token called UNI-V2, and a Uniswap v2 pool of 100 WETH and 200,000 of that token. */
export async function deployMarket(client) {
  const mined = async (hash) => client.waitForTransactionReceipt({ hash: await hash })
  async function deploy(build: string, ...args) {
    const { abi, bytecode } = require(`@uniswap/${build}.json`)
    const { contractAddress } = await mined(client.deployContract({ abi, bytecode: `0x${bytecode}`, args }))
    const address = getAddress(contractAddress)
    const call = (functionName, ...args) => ({ to: address, data: encodeFunctionData({ abi, functionName, args }) })
    const read = (functionName, ...args) => client.readContract({ address, abi, functionName, args })
    return { address, call, read }
  }

  const maker = client.account.address
  const weth = await deploy('v2-periphery/build/WETH9')
  const token = await deploy('v2-core/build/ERC20', parseEther('1000000'))
  const factory = await deploy('v2-core/build/UniswapV2Factory', maker)
  const router = await deploy('v2-periphery/build/UniswapV2Router02', factory.address, weth.address)
  await mined(client.sendTransaction(token.call('approve', router.address, maxUint256)))
  const liquidity = router.call('addLiquidityETH', token.address, parseEther('200000'), 0n, 0n, maker, maxUint256)
  await mined(client.sendTransaction({ ...liquidity, value: parseEther('100') }))

  const path = [weth.address, token.address]
  return {
    weth,
    token,
    router,
    quote: async (amount: bigint): Promise<bigint> => (await router.read('getAmountsOut', amount, path))[1],
    /** The two calls that sell `amount` of WETH. */
    swap: (amount: bigint, leastOut: bigint, recipient, deadline = 4_102_444_800n) => [
      weth.call('approve', router.address, amount),
      router.call('swapExactTokensForTokens', amount, leastOut, path, recipient, deadline),
    ],
  }
}
