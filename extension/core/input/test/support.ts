import fc from 'fast-check'
import { expect } from 'vitest'
import { attempt, InputError } from '../errors.ts'

// Anvil's public development accounts.
export const ALICE = '0x70997970C51812dc3A010C7d01b50e0d17dc79C8'
export const BOB = '0x3C44CdDdB6a900fa2b585dd299e03d12FA4293BC'
export const ALICE_KEY = '0x59c6995e998f97a5a0044966f0945389dc9e86dae88c7a8412f4603b6b78690d'

export const seeded = (numRuns = 300) => ({ seed: 2031, numRuns })
export const utf8 = (text) => new TextEncoder().encode(text)

/** The message of the `InputError` that `parse` must throw. */
export function refusal(parse) {
  const result = attempt(parse)
  expect(result).toBeInstanceOf(InputError)
  return result.message
}

/** The ways in which editors, mail and other systems save one text. */
export const savedAs = {
  'UTF-8': utf8,
  'UTF-8 with a BOM and CRLF': (text) => utf8(`\ufeff${text.replace(/\r?\n/g, '\r\n')}\r\n`),
  'UTF-8 with CR line ends': (text) => utf8(text.replace(/\r?\n/g, '\r')),
}

/** Encodings that are not read, and the cause and cure that each must be refused with. */
export const savedAsUtf16 = {
  'UTF-16LE with a BOM': (text) => Buffer.from(`\ufeff${text}`, 'utf16le'),
  'UTF-16LE without a BOM': (text) => Buffer.from(text, 'utf16le'),
  'UTF-16BE with a BOM': (text) => Buffer.from(`\ufeff${text}`, 'utf16le').swap16(),
}
export const NOT_UTF8 = /is not UTF-8 text.*UTF-16.*Save it as plain text in UTF-8/
export const NOT_JSON = /is not valid JSON.*Use the file as it was first saved/

const SPLINTERS = [...'019afeExX.,;:\'"+-=@/?&#%$ \t\n\0\\(){}\u202e\u200b\u00a0١５²\ud800', '0x', 'e999999999', 'ETH']

/** One of `samples` after a few random edits, which reaches deeper into a parser than noise does. */
export function mutations(samples) {
  const insert = fc.oneof(fc.constantFrom('', ...SPLINTERS), fc.string({ unit: 'binary', maxLength: 3 }))
  const edits = fc.array(fc.tuple(fc.nat(), fc.nat(3), insert), { maxLength: 4 })
  return fc.tuple(fc.constantFrom(...samples), edits).map(([sample, list]) =>
    list.reduce((text, [place, cut, added]) => {
      const at = place % (text.length + 1)
      return text.slice(0, at) + added + text.slice(at + cut)
    }, sample),
  )
}
