import fc from 'fast-check'
import { expect, it } from 'vitest'
import { parseSheetCode } from '../input/sheet-code.ts'
import { refusal, seeded } from '../input/test/support.ts'
import { keysHash, NO_RECOVERY } from './keys.ts'
import { readSheet, recoveryKeysOf, sheetCode } from './sheet.ts'
import { addressOf, originOfHash } from './v2-storage.ts'

const PHRASE = 'legal winner thank year wave sausage worth useful legal winner thank yellow'
const signers = await Promise.all(['44', '65', '87'].map((size) => recoveryKeysOf(PHRASE, `ML-DSA-${size}`)))

const word = fc.stringMatching(/^[1-9a-f][0-9a-f]{63}$/).map((digits) => `0x${digits}`)
const sheets = fc
  .record({
    signer: fc.constantFrom(...signers),
    firstKeysHash: word,
    terms: fc.constantFrom('none', 'own', 'other'),
    other: word,
    delay: fc.integer({ min: 7 * 86_400, max: 2 ** 32 - 1 }),
  })
  .map(({ signer, firstKeysHash, terms, other, delay }) => {
    const recovery =
      terms === 'none' ? NO_RECOVERY : { keysHash: terms === 'own' ? keysHash(signer.keys) : other, delay }
    return { signer, origin: { firstKeysHash, recovery }, code: sheetCode({ firstKeysHash, recovery }, signer) }
  })

it('gives back the address and the recovery keys that it was made from', () =>
  fc.assert(
    fc.asyncProperty(sheets, async ({ signer, origin, code }) => {
      expect(code).toMatch(/^[0-9A-F]{4}( [0-9A-F]{4})+$/)
      const address = addressOf(originOfHash(origin.firstKeysHash, origin.recovery))
      expect(await readSheet({ phrase: PHRASE, code })).toEqual({ ...origin, address, signer })
    }),
    seeded(15),
  ))

it('refuses a code with any one character changed, dropped, doubled or swapped with the next', () =>
  fc.assert(
    fc.property(sheets, fc.integer({ min: 1, max: 15 }), ({ code }, shift) => {
      const digits = [...code.replaceAll(' ', '')]
      for (const [i, digit] of digits.entries()) {
        const slips = [
          digits.with(i, ((parseInt(digit, 16) + shift) % 16).toString(16)),
          digits.toSpliced(i, 1),
          digits.toSpliced(i, 0, digit),
          ...(digits[i + 1] && digits[i + 1] !== digit ? [digits.toSpliced(i, 2, digits[i + 1], digit)] : []),
        ]
        for (const slip of slips) expect(refusal(() => parseSheetCode(slip.join('')))).toContain('Compare each group')
      }
    }),
    seeded(15),
  ))

it('reads a code as people type it', () => {
  const gaps = ['', ' ', '  ', '-', ' – ', '\n', '\r\n', '\t', '\u00a0', '\u200b', ', ', '.']
  const lookalikes = { 0: '0Oo', 1: '1Il' }
  const spellings = (digit) => [
    ...(lookalikes[digit] ?? digit + digit.toLowerCase()),
    String.fromCharCode(digit.charCodeAt(0) + 0xfee0),
  ]
  fc.assert(
    fc.property(sheets, fc.infiniteStream(fc.nat()), ({ code }, picks) => {
      const pick = (options) => options[picks.next().value % options.length]
      const typed = [...` ${code} `].map((character) => pick(character === ' ' ? gaps : spellings(character))).join('')
      expect(parseSheetCode(typed)).toBe(`0x${code.replaceAll(' ', '').toLowerCase()}`)
    }),
    seeded(100),
  )
})

it('takes the words numbered, in capitals or cut to four letters, and no other words', async () => {
  const [{ code, signer }] = fc.sample(sheets, seeded(1))
  const phrase = PHRASE.split(' ')
    .map((it, i) => `${i + 1}. ${it.slice(0, 4).toUpperCase()}`)
    .join('\r\n')
  expect((await readSheet({ phrase, code })).signer).toEqual(signer)
  await expect(readSheet({ phrase: `${'abandon '.repeat(11)}about`, code })).rejects.toThrow('do not belong')
})

it('refuses any other text with a sentence', () =>
  fc.assert(
    fc.property(fc.string({ unit: 'binary', maxLength: 1200, size: 'max' }), (text) => {
      expect(refusal(() => parseSheetCode(text))).toMatch(/\.$/)
    }),
    seeded(100),
  ))
