import { encodeFunctionData, maxUint256, parseAbi, parseEther } from 'viem'
import { expect, test } from 'vitest'
import { describeCall } from './describe-call.ts'

const [WETH, USD, ME] = ['1', '2', '3'].map((digit) => `0x${digit.repeat(40)}`)
const TOKENS = { [WETH]: { symbol: 'WETH', decimals: 18 }, [USD]: { symbol: 'USD', decimals: 6 } }
const name = async (contract) => ({ contract, token: TOKENS[contract], standard: 'erc20' })
const ONE = parseEther('1')
const NOTHING = '. With no minimum, you could get nothing'

test.each([
  ['swapExactTokensForETH', [5_000_000n, 0n], [USD, WETH], `Sells 5 USD; Buys at least 0 xDAI${NOTHING}`],
  [
    'swapExactTokensForETHSupportingFeeOnTransferTokens',
    [1n, ONE],
    [USD, WETH],
    'Sells 0.000001 USD; Buys at least 1 xDAI',
  ],
  [
    'swapTokensForExactETH',
    [ONE, maxUint256],
    [USD, WETH],
    'Buys 1 xDAI; Sells at most No limit: it can take all that it may spend',
  ],
  ['swapExactETHForTokens', [5_000_000n], [WETH, USD], 'Sells 2 xDAI; Buys at least 5 USD'],
  ['swapETHForExactTokens', [5_000_000n], [WETH, USD], 'Sells at most 2 xDAI; Buys 5 USD'],
  ['swapExactTokensForTokens', [5_000_000n, 0n], [USD, WETH], `Sells 5 USD; Buys at least 0 WETH${NOTHING}`],
])('%s names what really leaves and arrives', async (functionName, amounts, path, words) => {
  const abi = parseAbi([`function ${functionName}(${'uint256,'.repeat(amounts.length)}address[],address,uint256)`])
  const data = encodeFunctionData({ abi, args: [...amounts, path, ME, 0n] })
  const { fields } = await describeCall({ to: ME, data, value: 2n * ONE }, ME, name, 'xDAI')
  expect(
    fields
      .slice(0, 2)
      .map(({ name, value }) => `${name} ${value}`)
      .join('; '),
  ).toBe(words)
})
