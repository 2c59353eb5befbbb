import { concat, encodeFunctionData, erc20Abi, getAddress, numberToHex, pad, toEventSelector } from 'viem'
import { expect, test } from 'vitest'
import { arrivalsOf } from './arrivals.ts'

const [ME, A, B, POOL, TOKEN, OTHER] = [...'123abc'].map((digit) => getAddress(`0x${digit.repeat(40)}`))
const TRANSFER = toEventSelector('Transfer(address,address,uint256)')
const word = (value) => numberToHex(value, { size: 32 })
const call = (functionName, ...args) => ({ to: TOKEN, data: encodeFunctionData({ abi: erc20Abi, functionName, args }) })
const pay = (to, amount) => call('transfer', to, amount)
const log = (from, to, amount, address = TOKEN) => ({
  address,
  topics: [TRANSFER, pad(from), pad(to)],
  data: word(amount),
})
const nftLog = (id) => ({ address: TOKEN, topics: [TRANSFER, pad(ME), pad(A), word(id)], data: '0x' })
const unindexed = { address: TOKEN, topics: [TRANSFER], data: concat([pad(ME), pad(A), word(7)]) }

test.each([
  ['one of a list is declined', [pay(A, 10), pay(B, 20)], [log(ME, B, 20)], [0, 20]],
  ['one of two equal payments is declined', [pay(A, 10), pay(A, 10)], [log(ME, A, 10)], [10, 0]],
  ['a fee goes elsewhere', [pay(A, 100)], [log(ME, POOL, 5), log(ME, A, 95)], [95]],
  ['a fee is taken from the payee', [pay(A, 100)], [log(ME, A, 100), log(A, POOL, 5)], [95]],
  ['the amount passes through the token', [pay(A, 100)], [log(ME, TOKEN, 100), log(TOKEN, A, 95)], [95]],
  ['a large payment is declined and a small one taxed', [pay(A, 100), pay(A, 20)], [log(ME, A, 19)], [0, 19]],
  ['nothing has to move', [pay(A, 0), pay(ME, 5), call('approve', A, 5)], [], []],
  ['a wrapper adds logs', [pay(A, 10)], [log(ME, A, 10, OTHER), log(ME, A, 0), log(B, A, 10), log(TOKEN, A, 10)], [0]],
  ['the call carries a tag', [{ to: TOKEN, data: concat([pay(A, 10).data, '0xbeef']) }], [], [0]],
  ['one of two NFTs moves', [call('transferFrom', ME, A, 7), call('transferFrom', ME, A, 8)], [nftLog(8)], [0, 1]],
  ['the log has no indexed field', [pay(A, 7)], [unindexed], [7]],
])('tells what arrived when %s', (_, calls, logs, arrived) => {
  expect(arrivalsOf(ME, calls, logs).map((payment) => Number(payment.arrived))).toEqual(arrived)
})
