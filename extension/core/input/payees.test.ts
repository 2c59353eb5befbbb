import fc from 'fast-check'
import Papa from 'papaparse'
import { parseEther } from 'viem'
import { describe, expect, it } from 'vitest'
import { formatAmount } from './amount.ts'
import { unguardFormula, writeCsv } from './csv.ts'
import { attempt } from './errors.ts'
import { parsePayees } from './payees.ts'
import { ALICE as A, BOB as B, NOT_UTF8, refusal, savedAs, savedAsUtf16, seeded, utf8 } from './test/support.ts'

const ETH = { decimals: 18, symbol: 'ETH' }
const read = (input) => parsePayees(input, ETH).map(({ to, amount, label }) => [to, formatAmount(amount), label])

describe('F2: parsePayees', () => {
  const clean = `address,amount,label\n${A},1.5,"Müller, J"\n${B},1250,Rent`
  const expected = [
    [A, '1.5', 'Müller, J'],
    [B, '1250', 'Rent'],
  ]

  it.each(Object.entries(savedAs))('reads a file saved as %s', (_, save) => expect(read(save(clean))).toEqual(expected))

  it.each(Object.entries(savedAsUtf16))('refuses a file saved as %s', (_, save) => {
    expect(refusal(() => read(save(clean)))).toMatch(NOT_UTF8)
  })

  it('refuses rich text', () => expect(refusal(() => read(utf8(`{\\rtf1\n${A},1,Rent}`)))).toContain('rich text'))

  it.each(
    Object.entries({
      'no header': `${A}, 1.5, "Müller, J"\n${B}, 1250, Rent\n\n`,
      'semicolons and decimal commas': `Adresse;Betrag;Name\n${A};1,5;Müller, J\n${B};1.250,00;Rent`,
      'semicolons and no header': `${A};1,5;Müller, J\n${B};1250;Rent`,
      'a sep line': `sep=|\nto|value|memo\n${A}|1.5|Müller, J\n${B}|1250|Rent`,
      'tabs and another order': `NAME\tAmount (ETH)\tWalletAddress\nMüller, J\t1.5\t${A}\nRent\t1 250\t${B}`,
      'another order and no header': `"Müller, J",1.5,${A}\nRent,1250,${B}`,
      'titles and empty rows': `Payment to wallet list,,\nRun,7,\n,,\n${clean}\n,,\n \n`,
      'titles and no header': `Payroll March 2031\nExported,2031-03-01\n${A},1.5,"Müller, J"\n${B},1250,Rent`,
      'a header in another language': `Osoite,Määrä,Nimi\n${A},1.5,"Müller, J"\n${B},1250,Rent`,
      'extra columns': `#,payee,from address,address,amount,value usd\n1,"Müller, J",${B},${A},1.5,9\n2,Rent,${A},${B},1250,9`,
      'a repeated header': clean.replace(`\n${B}`, `\naddress,amount,label\n${B}`),
      'a row of units': clean.replace('\n', '\n,(ETH),\n'),
      'a right total': `${clean}\nTotal,1251.5,`,
      'comments and a code fence': `\`\`\`csv\n# monthly\n${clean}\n// end\n\`\`\``,
      'cells kept as text': clean.replace(A, `'${A}`).replace('1250', "'1250"),
      'mixed separators': `${A};1,5;Müller, J\n2. ${B} 1250 ETH Rent`,
    }),
  )('gives the clean result with %s', (_, text) => expect(read(text)).toEqual(expected))

  it.each([`${A} 1,5`, `${A}=1.5`, `${A}: 1.5 eth`, `${A},"1,5"`, `ethereum:${A}?value=1.5e18`])('reads %s', (line) => {
    expect(read(line)).toEqual([[A, '1.5', '']])
  })

  it('keeps the line and the chain of each row', () => {
    const text = `sep=,\n\naddress,amount,note,network\noeth:${A},1,"a\r\nb",\n${B},2,,Base\n${B},3,,31337\n${B},4,,`
    const rows = parsePayees(text, ETH).map(({ line, chainId }) => `${line} ${chainId}`)
    expect(rows).toEqual(['4 10', '6 8453', '7 31337', '8 null'])
  })

  it.each([
    ['1,250', '0,5', '1.25'],
    ['1,250', '1,234.5', '1250'],
    ['1.250', '1.234,5', '1250'],
    ['1.250', '0.5', '1.25'],
  ])('reads %s beside %s as %s', (amount, other, value) => {
    expect(read(`${A};${amount}\n${B};${other}`)[0][1]).toBe(value)
  })

  it('reads a dot as the decimal point between commas', () => expect(read(`${A},1.250\n${B},7`)[0][1]).toBe('1.25'))

  it('tells a number in a label or another column from a split amount', () => {
    expect(read(`${A},1.5,2031 bonus`)).toEqual([[A, '1.5', '2031 bonus']])
    expect(read(`address,amount,invoice\n${A},1,5`)).toEqual([[A, '1', '']])
    expect(read(`address,amount,label\n${A},1,"5"`)).toEqual([[A, '1', '5']])
  })

  it.each([
    [/Line 1: The comma is ambiguous/, `${A},1,5`],
    [/Line 1: .*ambiguous/, `${A},1,5 rent`],
    [/Line 1: .*ambiguous/, `${A} 1 500`],
    [/Line 1: .*ambiguous/, `7;${A};1`],
    [/Line 2: The comma is ambiguous/, `address,amount\n${A},1,5`],
    [/Line 2: The comma is ambiguous/, `address,amount,label\n${A},1,5`],
    [/Line 2: The comma is ambiguous/, `address,amount,label\n${A},1,234.5,`],
    [/Line 1: The comma is ambiguous/, `${A};1,250\n${B};7`],
    [/Line 1: The comma is ambiguous/, `${A};1,250\n${B};0.5`],
    [/Line 1: The dot is ambiguous/, `${A};1.250\n${B};7`],
    [/Line 1: The dot is ambiguous/, `${A};1.250\n${B};0,5`],
    [/Line 2: .*more cells/, `address,amount,label\n${A},1,Smith, J`],
    [/Line 1: .*no address/, `Carol,5,rent\n${A},1`],
    [/Line 1: .*no address/, `carol 5\n${A},1`],
    [/Line 3: The address is empty/, `id,address,amount\n#1,${A},1\n#2,,5`],
    [/Line 2: .*another column/, `${A},1,rent\n${B},,2031`],
    [/Line 1: .*no amount/, `1. ${A}`],
    [/Line 1: .*a name/, `carol.eth,5\n${A},1`],
    [/Line 1: .*more than one address/, `${A},${B},1`],
    [/Line 1: A quote/, `${A},1,"a\n${B},2,b`],
    [/Line 1: A quote/, `${A},1,"a\n${B},2,b"`],
    [/Line 1: .*not in ETH/, `${A} 5 LINK`],
    [/Line 1: .*not in ETH/, `${A},5,gwei`],
    [/Line 1: .*not in ETH/, `address,amount_wei\n${A},5`],
    [/Line 1: .*unit that is not ETH/, `address,usd\n${A},5`],
    [/Line 2: .*not in ETH/, `address,amount\n,$\n${A},5`],
    [/Line 2: .*not in ETH/, `address,amount,token\n${A},5,USDC`],
    [/Line 2: .*not in ETH/, `token_address,receiver,amount\n${B},${A},5`],
    [/Line 1: Several columns/, `address,amount,total\n${A},5,6`],
    [/Line 2: .*different networks/, `address,amount,chain\noeth:${A},5,base`],
    [/Line 1: .*different amounts/, `ethereum:${A}?value=1,2`],
    [/Line 2: The total is not the sum/, `${A},1\nTotal,2`],
    [/no payees/, 'address,amount\n'],
  ])('refuses with %s (%#)', (message, text) => expect(refusal(() => read(text))).toMatch(message))

  it('names every bad row', () => {
    const { problems } = attempt(() => read(`${A},1\n${B},-1\n\n${A.slice(0, -1)},1\n${B},1,2`))
    expect(problems.map(({ line }) => line)).toEqual([2, 4, 5])
  })

  it("reads a token's list with its decimals", () => {
    const text = `token_address,receiver,amount\n${B},${A},2.5`
    expect(parsePayees(text, { decimals: 6, symbol: 'USDC', token: B })[0].amount).toBe(2_500_000n)
  })

  it('takes 500 payees, and refuses what is past a limit', () => {
    expect(read(`${A},1\n`.repeat(500))).toHaveLength(500)
    expect(refusal(() => read(`${A},1\n`.repeat(501)))).toContain('at most 500')
    expect(refusal(() => read('a\n'.repeat(6000)))).toContain('too many rows')
    expect(refusal(() => read('\n'.repeat(80_000)))).toContain('too many lines')
    expect(refusal(() => read(`${A},1${',a'.repeat(300)}`))).toContain('more than 256 columns')
    expect(refusal(() => read(`${A},1,${'x'.repeat(9000)}`))).toContain('Line 1 is too long')
    expect(refusal(() => read(new Uint8Array(2 ** 20 + 1)))).toContain('too large')
  })

  it('never misreads an amount that a locale wrote without quotes', () => {
    const locales = fc.constantFrom('en-US', 'de-DE', 'fr-FR', 'en-IN')
    const headers = fc.constantFrom('', 'address,amount\n', 'address,amount,label\n')
    const check = (locale, header, cents) => {
      const written = (cents / 100).toLocaleString(locale, { minimumFractionDigits: 2 })
      const result = attempt(() => parsePayees(`${header}${A},${written}`, ETH)[0].amount)
      if (written.includes(',')) expect(result.message).toMatch(/^Line/)
      else expect(result).toBe(parseEther(written))
    }
    fc.assert(fc.property(locales, headers, fc.nat(10 ** 9), check), seeded())
  })
})

describe('F2: writeCsv', () => {
  const texts = fc.string({ unit: fc.constantFrom(...'=+-@＝\'",; \t\n1aé😀'), maxLength: 12 })

  it('guards formulas and leaves plain numbers', () => {
    expect(writeCsv([['=1+1', '-1.5', '-1+1', 'a "b"']])).toBe(`\ufeff"'=1+1","-1.5","'-1+1","a ""b"""\r\n`)
  })

  it('starts no cell with a formula, whichever separator a spreadsheet assumes', () => {
    const check = (text) => {
      const csv = writeCsv([['x', text]])
      const [[, cell]] = Papa.parse(csv, { delimiter: ',' }).data
      expect(unguardFormula(cell)).toBe(text)
      if (!/^-\d+$/.test(text)) expect(cell).not.toMatch(/^\s*[=+\-@＝]/)
      expect(csv).not.toMatch(/[;\t\n][" ]*[=+\-@＝]/)
    }
    fc.assert(fc.property(texts, check), seeded(1000))
  })

  it('re-imports unchanged', () => {
    const amounts = fc.bigInt(0n, 10n ** 30n).map((value) => formatAmount(value))
    const labels = texts.map((text) => text.trim())
    const rows = fc.array(fc.tuple(fc.constantFrom(A, B), amounts, labels), { minLength: 1, maxLength: 4 })
    const check = (list) => void expect(read(utf8(writeCsv([['Address', 'Amount', 'Label'], ...list])))).toEqual(list)
    fc.assert(fc.property(rows, check), seeded(500))
  })
})
