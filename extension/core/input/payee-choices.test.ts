import fc from 'fast-check'
import { zeroAddress } from 'viem'
import { describe, expect, it } from 'vitest'
import { formatAmount } from './amount.ts'
import { attempt, InputError } from './errors.ts'
import { choicesFor } from './payee-choices.ts'
import { parsePayees } from './payees.ts'
import { ALICE as A, BOB as B, mutations, refusal, seeded } from './test/support.ts'

const T = '0x5aAeb6053F3E94C9b9A09f33669435E7Ef1BeAed'
const ETH = { decimals: 18, symbol: 'ETH', others: ['TST'] }
const TST = { decimals: 6, symbol: 'TST', token: T }
const amounts = (text, reading = {}, asset = ETH) =>
  parsePayees(text, asset, reading).map(({ amount }) => formatAmount(amount, asset.decimals))

describe('the amount column', () => {
  it.each([
    [`id,address\n7,${A}\n9,${B}`, 0],
    [`#,address\n7,${A}\n9,${B}`, 0],
    [`,address\n7,${A}\n9,${B}`, 0],
    [`No;Name;Wallet\n7;Ann;${A}\n9;Bob;${B}`, 0],
    [`No Wallet\n7 ${A}\n9 ${B}`, 0],
    [`address,points\n${A},7\n${B},9`, 1],
    [`address hours\n${A},7\n${B},9`, 1],
    [`address,hours\n${A} 7\n${B} 9`, 1],
    [`receiver,token_id\n${A},7\n${B},9`, 1],
    [`address,chainId\n${A},7\n${B},9`, 1],
    [`March\n\nAddress\tHours 2031\n${A}\t7\n${B}\t9`, 1],
    [`| address | hours |\n|---|---|\n| ${A} | 7 |\n| ${B} | 9 |`, 2],
    [`Cím,Óra\n${A},7\n${B},9`, 1],
    [`address,amount,total\n${A},1.5,7\n${B},2.5,9`, 2],
    [`3;${A};7\n4;${B};9`, 2],
  ])('is asked for in %j, and then read', (text, amountColumn) => {
    expect(refusal(() => amounts(text))).toMatch(/^Line \d: .*Choose/)
    const { asked, columns } = choicesFor(text, ETH, {})
    expect(asked).toEqual(['amountColumn'])
    expect(columns).toContainEqual(expect.objectContaining({ index: amountColumn, holds: 'numbers' }))
    expect(amounts(text, { amountColumn })).toEqual(['7', '9'])
  })

  it('is not a count of the rows, unless the user says so', () => {
    const text = `1,${A}\n2,${B}`
    expect(refusal(() => amounts(text))).toContain('count the rows')
    expect(amounts(text, { amountColumn: 0 })).toEqual(['1', '2'])
    expect(amounts(`${A},1\n${B},2`)).toEqual(['1', '2'])
  })

  it.each(['LINK', 'TST', 'Amount (USD)'])('is never the one headed %s while ETH is paid', (heading) => {
    for (const reading of [{}, { amountColumn: 1 }]) {
      expect(refusal(() => amounts(`address,${heading}\n${A},5`, reading))).toMatch(/not (in )?ETH/)
    }
  })

  it("is the one headed by the asset's symbol", () => {
    const text = `address,ETH,TST\n${A},1.5,40`
    expect([amounts(text), amounts(text, {}, TST)]).toEqual([['1.5'], ['40']])
    expect(choicesFor(text, ETH, {})).toBeNull()
  })
})

it('asks one question after another, and keeps those that are answered', () => {
  const text = `Old address;New address;Points\n${A};${B};1.250`
  const reading = { amountColumn: 2, addressColumn: 1, decimalMark: ',' }
  for (const count of [0, 1, 2]) {
    const { asked } = choicesFor(text, ETH, Object.fromEntries(Object.entries(reading).slice(0, count)))
    expect(asked).toEqual(Object.keys(reading).slice(0, count + 1))
  }
  expect(parsePayees(text, TST, reading)).toMatchObject([{ to: B, amount: 1_250_000_000n }])
})

it.each([`Adresse;Betrag\n${A};1.250\n${B};800`, `Adresse,Betrag\n${A},1.250\n${B},800`, `${A}\t1.250\n${B}\t800`])(
  'asks what the dot means in %j',
  (text) => {
    expect(refusal(() => amounts(text))).toContain('The dot is ambiguous: in 1.250')
    expect(amounts(text, { decimalMark: ',' })).toEqual(['1250', '800'])
    expect(amounts(text, { decimalMark: '.' })).toEqual(['1.25', '800'])
  },
)

it('reads what a locale wrote as its value, or asks, and then reads it so', () => {
  const check = ([locale, decimalMark], values) => {
    const text = values.map((value) => `${A};${(value / 1000).toLocaleString(locale)}`).join('\n')
    const right = values.map((value) => `${value / 1000}`)
    const unaided = attempt(() => amounts(text))
    if (unaided instanceof InputError) expect(choicesFor(text, ETH, {}).asked).toEqual(['decimalMark'])
    else expect(unaided).toEqual(right)
    expect(amounts(text, { decimalMark })).toEqual(right)
  }
  const value = fc.oneof(
    fc.nat(10 ** 5),
    fc.nat(10 ** 10),
    fc.nat(10 ** 5).map((whole) => whole * 1000),
  )
  const locale = fc.constantFrom(['en-US', '.'], ['de-DE', ','], ['fr-FR', ','], ['de-CH', '.'])
  fc.assert(fc.property(locale, fc.array(value, { minLength: 1, maxLength: 3 }), check), seeded())
})

it('offers choices for any damaged list without failing', () => {
  const lists = mutations([`id;address\n1;${A}\n2;${B}`, `1 ${A} 5`, `a,b\n${A},1.250`])
  const check = (text) => void expect(() => choicesFor(text, ETH, {})).not.toThrow()
  fc.assert(fc.property(lists, check), seeded())
})

describe('a Safe airdrop file', () => {
  const badLines = (text, asset) => attempt(() => parsePayees(text, asset)).problems.map(({ line }) => line)

  it.each([
    `token_type,token_address,receiver,amount,id\nerc20,${T},${A},40,\nnative,,${B},0.5,`,
    `token_address,receiver,amount\n${T},${A},40\n,${B},0.5`,
    `token_address,receiver,amount\n${T},${A},40\n${zeroAddress},${B},0.5`,
    `token_type,receiver,amount\nerc20,${A},40\nnative,${B},0.5`,
    `asset,receiver,amount\nTST,${A},40\n,${B},0.5`,
  ])('pays no row in another asset than its own (%#)', (text) => {
    const [header, token, native] = text.split('\n')
    expect([badLines(text, TST), badLines(text, ETH)]).toEqual([[3], [2]])
    expect(badLines(`${header}\n${native}`, TST)).toEqual([2])
    expect(amounts(`${header}\n${native}`)).toEqual(['0.5'])
    expect(amounts(`${header}\n${token}`, {}, TST)).toEqual(['40'])
  })

  it('pays no NFT as an amount', () => {
    const text = `token_type,token_address,receiver,amount,id\nnft,${T},${A},1,7`
    expect(refusal(() => parsePayees(text, TST))).toContain('for an NFT')
  })
})
