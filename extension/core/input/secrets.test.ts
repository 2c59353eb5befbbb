import { entropyToMnemonic } from '@scure/bip39'
import { wordlist } from '@scure/bip39/wordlists/english.js'
import fc from 'fast-check'
import { bytesToHex, hexToBytes } from 'viem'
import { mnemonicToAccount } from 'viem/accounts'
import { describe, expect, it } from 'vitest'
import { describeVectors } from '../../tools/testing/vectors.ts'
import { parseKeyBytes } from '../protocol/key-file.ts'
import { parsePhrase } from './phrase.ts'
import { parsePrivateKey } from './private-key.ts'
import { ALICE, ALICE_KEY, NOT_UTF8, refusal, savedAs, savedAsUtf16, seeded, utf8 } from './test/support.ts'

const PHRASE = entropyToMnemonic(new Uint8Array(16).fill(0x7f), wordlist)
const tests = (count) => 'test '.repeat(count)

const numbered = (words) => words.map((word, index) => `${index + 1}. ${word}`)
const inColumns = (cells) => cells.slice(cells.length / 2).map((right, row) => `${cells[row]}\t${right}`)
const layouts = {
  'in capitals': (words) => words.join(' ').toUpperCase(),
  'with odd spaces': (words) => `  ${words.slice(0, 6).join('\u00a0')}\r\n${words.slice(6).join(' \t')}\n`,
  'numbered down a page': (words) => numbered(words).join('\n'),
  'numbered in two columns': (words) => inColumns(numbered(words)).join('\n'),
  'numbered without spaces': (words) => numbered(words).join('').replaceAll('. ', ''),
  'numbered but for the first': (words) => numbered(words).join(' ').slice(3),
  'in quotes with commas': (words) => `“${words.join(', ')}”`,
  'as a JSON list': (words) => JSON.stringify(words),
  'under a heading': (words) => `Secret Recovery Phrase:\n${words.join(' ')}`,
  'cut to four letters': (words) => words.map((word) => word.slice(0, 4)).join(' '),
}

describe('parsePhrase', () => {
  it.each(Object.entries(layouts))('reads any phrase %s', (_, layOut) => {
    const entropy = fc.constantFrom(16, 24, 32).chain((size) => fc.uint8Array({ minLength: size, maxLength: size }))
    const phrases = entropy.map((bytes) => entropyToMnemonic(bytes, wordlist))
    const check = (phrase) => void expect(parsePhrase(layOut(phrase.split(' ')))).toBe(phrase)
    fc.assert(fc.property(phrases, check), { ...seeded(25), examples: [[PHRASE]] })
  })

  it('gives the same account for a capitalised phrase', () => {
    const { address } = mnemonicToAccount(parsePhrase(`Test TEST ${tests(9)}junk`))
    expect(address).toBe('0xf39Fd6e51aad88F6F4ce6aB8827279cffFb92266')
  })

  it.each([
    ['checksum', tests(12)],
    ['11 words', `${tests(10)}junk`],
    ['Word 6 is not in the word list', PHRASE.replace('sausage', 'suasage')],
    ['Words 2, 6 are not', PHRASE.replace('winner', 'wi').replace('sausage', 'sausages')],
    ['word 3 is missing', numbered(PHRASE.split(' ')).join(' ').replace('3.', '2.')],
    ['English', 'あいこくしん　'.repeat(12)],
    ['a private key, not a phrase', ALICE_KEY],
  ])('refuses with "%s", and repeats no word', (cause, text) => {
    const message = refusal(() => parsePhrase(text))
    expect(message).toContain(cause)
    expect(message).not.toMatch(/test|legal|s..sage|59c6/)
  })
})

describeVectors('BIP-39', 'bip39.json', (cases) => {
  it.each(cases.filter(({ language }) => language === 'english'))('$entropy', ({ mnemonic }) => {
    expect(parsePhrase(mnemonic)).toBe(mnemonic)
    expect(parsePhrase(layouts['cut to four letters'](mnemonic.split(' ')))).toBe(mnemonic)
  })
})

describe('parsePrivateKey', () => {
  const order = 0xfffffffffffffffffffffffffffffffebaaedce6af48a03bbfd25e8cd0364141n

  it.each([
    ['as it is', ALICE_KEY],
    ['in capitals without 0x', ALICE_KEY.slice(2).toUpperCase()],
    ['in quotes', ` "${ALICE_KEY}"\n`],
    ['on two lines', `${ALICE_KEY.slice(0, 34)}\n${ALICE_KEY.slice(34)}`],
  ])('reads a key %s', (_, text) => expect(parsePrivateKey(text)).toBe(ALICE_KEY))

  it('takes the largest key', () => expect(BigInt(parsePrivateKey((order - 1n).toString(16)))).toBe(order - 1n))

  it.each([
    ['too short', ALICE_KEY.slice(0, -1)],
    ['out of range', order.toString(16)],
    ['out of range', '0'.repeat(64)],
    ['an address, not a private key', ALICE],
    ['a recovery phrase, not a private key', PHRASE],
  ])('refuses with "%s"', (cause, text) => expect(refusal(() => parsePrivateKey(text))).toContain(cause))
})

describe('parseKeyBytes', () => {
  it.each(Object.entries(savedAsUtf16))('does not take hex saved as %s for a raw key', (_, save) => {
    expect(refusal(() => parseKeyBytes(save(ALICE_KEY)))).toMatch(NOT_UTF8)
  })

  it.each(Object.entries(savedAs))('reads wrapped hex saved as %s', (_, save) => {
    expect(parseKeyBytes(save(ALICE_KEY.replace(/.{20}/g, '$&\n')))).toEqual(hexToBytes(ALICE_KEY))
  })

  it('gives the same bytes from a raw file, a hex file and pasted hex', () => {
    const check = (key) => {
      for (const form of [key, bytesToHex(key), utf8(bytesToHex(key))]) expect(parseKeyBytes(form)).toEqual(key)
    }
    fc.assert(fc.property(fc.noBias(fc.uint8Array({ minLength: 32, maxLength: 200 })), check), seeded(100))
  })

  it.each([
    ['odd number', ALICE_KEY.slice(0, -1)],
    ['not a hex character', utf8(`${ALICE_KEY}zz`)],
    ['JSON file', utf8('{"version":3}')],
    ['empty', new Uint8Array()],
    ['too large', new Uint8Array(2 ** 20 + 1)],
  ])('refuses with "%s"', (cause, input) => expect(refusal(() => parseKeyBytes(input))).toContain(cause))
})
