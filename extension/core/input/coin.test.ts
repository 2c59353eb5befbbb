import fc from 'fast-check'
import { parseEther } from 'viem'
import * as chains from 'viem/chains'
import { expect, it } from 'vitest'
import { parseAmount } from './amount.ts'
import { knownCoin, parseCoin } from './coin.ts'
import { attempt } from './errors.ts'
import { parsePayees } from './payees.ts'
import { refusal, seeded } from './test/support.ts'

const TO = '0x5aAeb6053F3E94C9b9A09f33669435E7Ef1BeAed'
const XDAI = { decimals: 18, symbol: 'xDAI', coin: 'xDAI' }

it("names each well-known chain's coin as viem does", () => {
  const known = Object.values(chains).filter(({ id }) => knownCoin(id))
  expect(known.length).toBeGreaterThan(20)
  for (const { id, name, nativeCurrency } of known) {
    expect(knownCoin(id).toLowerCase(), name).toBe(nativeCurrency.symbol.toLowerCase())
  }
})

it('takes one short word as a symbol', () => {
  expect([' xDAI\n', 'x\u200bDAI', '0G', 'USDC.e'].map(parseCoin)).toEqual(['xDAI', 'xDAI', '0G', 'USDC.e'])
  for (const text of ['000 ETH', '000', '<b>', 'ETH or so'])
    expect(refusal(() => parseCoin(text))).toContain('one word')
  expect(refusal(() => parseCoin('A'.repeat(17)))).toContain('at most 16')
  expect(refusal(() => parseCoin('\u0415TH'))).toContain('mixes alphabets')
  expect(refusal(() => parseCoin('\u202eHTE'))).toContain('backwards')
})

it('reads an amount with any symbol that it takes', () => {
  const symbols = fc.stringMatching(/^[0-2eEx$._-]{1,4}$/).filter((it) => attempt(() => parseCoin(it)) === it)
  const check = (coin) => void expect(parseAmount(`5 ${coin}`, 18, coin)).toBe(parseEther('5'))
  fc.assert(fc.property(symbols, check), seeded())
})

it("reads a list in the network's coin, and in no other", () => {
  for (const list of [`${TO}, 5 xdai`, `${TO}, 5, xDAI`, `address,xDAI\n${TO},5`, `ethereum:${TO}@100?value=5e18`]) {
    expect(parsePayees(list, XDAI), list).toMatchObject([{ amount: parseEther('5'), label: '' }])
  }
  for (const list of [`${TO}, 5 ETH`, `${TO}, 5, ETH`, `address,amount (ETH)\n${TO},5`]) {
    expect(refusal(() => parsePayees(list, XDAI))).toContain('not in xDAI')
  }
  expect(refusal(() => parsePayees(`${TO}, 5, xDAI`, { decimals: 18, symbol: 'ETH' }))).toContain('not in ETH')
})

it("never pays a link's value in a token, whatever the token calls itself", () => {
  const pay = (symbol) => refusal(() => parsePayees(`ethereum:${TO}?value=5`, { ...XDAI, symbol, token: TO }))
  expect(pay('ETH')).toContain('asks for xDAI, not ETH')
  expect(pay('xDAI')).toContain('asks for xDAI, not a token of that name')
  expect(refusal(() => parsePayees(`ethereum:${TO}/transfer`, XDAI))).toContain('not a payment in xDAI')
})
