import fc from 'fast-check'
import { describe, expect, it } from 'vitest'
import { decodeTextFile } from './file-text.ts'
import { NOT_UTF8, refusal, savedAs, savedAsUtf16, seeded, utf8 } from './test/support.ts'
import { revealText } from './text.ts'

describe('S1: revealText', () => {
  it.each([
    'Rent for März,\n\n\tthanks <b>again</b>',
    'Оплата за USDC',
    'Ευχαριστώ, 5 μs at 10 kΩ',
    'USDCを送る 葛\u{e0100}',
    'می\u200cخواهم',
    'שכר דירה',
    'क्\u200dष ශ්\u200dරී',
    'ขอบคุณ\u200bครับ',
    'Tiếng Việt'.normalize('NFD'),
    '👩🏽‍💻 👨‍👩‍👧 ❤️ 🏳️‍🌈 1️⃣ 🇧🇷 🏴\u{e0067}\u{e0062}\u{e0073}\u{e0063}\u{e0074}\u{e007f}',
  ])('leaves %j as it is', (text) => expect(revealText(text)).toEqual({ text, hidden: false, mixedScripts: false }))

  it.each([
    ['pay \u202e001', 'pay ⟨U+202E⟩001'],
    ['US\u200bDC', 'US⟨U+200B⟩DC'],
    ['US\u200dDC\ufe0f', 'US⟨U+200D⟩DC⟨U+FE0F⟩'],
    ['\u3164\u3164\u3164', '⟨U+3164 ×3⟩'],
    ['a\rb\0', 'a⟨U+000D⟩b⟨U+0000⟩'],
    ['🏴\u{e0068}\u{e0069}\u{e007f}', '🏴⟨U+E0068⟩⟨U+E0069⟩⟨U+E007F⟩'],
    [`a${'\n'.repeat(200)}b`, 'a\n⟨200 line breaks⟩\nb'],
    [`a${' \r\n'.repeat(200)}b`, 'a\n⟨200 line breaks⟩\nb'],
    [`a${'\u2800'.repeat(500)}b`, 'a ⟨500 spaces⟩ b'],
    [`a${'\u0301'.repeat(50)}`, `a${'\u0301'.repeat(8)}⟨42 marks⟩`],
  ])('spells out what is hidden (%#)', (text, shown) => {
    expect(revealText(text)).toMatchObject({ text: shown, hidden: true })
  })

  it.each(['USD\u0421', 'D\u0391I', 'USD\u200b\u0421'])('flags the mixed scripts of %j', (text) => {
    expect(revealText(text).mixedScripts).toBe(true)
  })

  it('lets no direction control through, whatever stands around it', () => {
    const unit = fc.constantFrom(...'aم👩ก葛1\n\u200d\ufe0f\u202a\u202e\u2066\u2069\u200f\u061c')
    const check = (text) => void expect(revealText(text).text).not.toMatch(/\p{Bidi_Control}/u)
    fc.assert(fc.property(fc.string({ unit }), check), seeded())
  })
})

describe('decodeTextFile', () => {
  const decode = (bytes) => decodeTextFile(bytes, { limit: 1024, what: 'list' })

  it.each(Object.entries(savedAs))('reads %s', (_, save) => expect(decode(save('Zoë 5 €')).trim()).toBe('Zoë 5 €'))

  it('drops the byte order mark of a file that was read as a string', () => expect(decode('\ufeffZoë')).toBe('Zoë'))

  it.each(Object.entries(savedAsUtf16))('refuses %s', (_, save) => {
    for (const text of ['Zoe', 'Zoë 5 €']) expect(refusal(() => decode(save(text)))).toMatch(NOT_UTF8)
  })

  it('refuses Windows-1252', () => expect(refusal(() => decode(Buffer.from('Zoë', 'latin1')))).toMatch(NOT_UTF8))

  it.each([
    ['the limit is 1 KiB', new Uint8Array(1025)],
    ['workbook', utf8('PK\x03\x04\x14\0')],
    ['is a PDF', utf8('%PDF-1.7\n1 0 obj')],
    ['not UTF-8 text', Uint8Array.from({ length: 256 }, (_, index) => index)],
    ['empty', utf8('\ufeff\r\n')],
  ])('refuses with "%s"', (cause, bytes) => expect(refusal(() => decode(bytes))).toContain(cause))
})
