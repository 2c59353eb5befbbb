import { validateMnemonic } from '@scure/bip39'
import { wordlist } from '@scure/bip39/wordlists/english.js'
import { InputError } from './errors.ts'
import { cleanField } from './field.ts'

const WORD_COUNTS = [12, 15, 18, 21, 24]
const PASSPHRASE_LIMIT = 1024
const OWN_FIELD = 'If it ends in a passphrase, enter that in the field for the passphrase.'
const HEADING = /^(?:(?:my|your|wallet|secret|recovery|seed|backup|mnemonic|phrase|words) ?)+: ?(?=.)/

/** The nth number belongs to the nth word, wherever it stands: columns copy across, not down. */
function inNumberedOrder(tokens: string[]): string[] {
  const isNumber = (token: string) => /^\d/.test(token)
  const words = tokens.filter((token) => !isNumber(token))
  const numbers = tokens.filter(isNumber).map(Number)
  if (numbers.length === 0) return words
  // A selection often starts just after the "1.".
  if (!isNumber(tokens[0]!) && !numbers.includes(1)) numbers.unshift(1)
  const ordered = words.map((_, index) => words[numbers.indexOf(index + 1)])
  const missing = ordered.indexOf(undefined)
  if (missing >= 0) throw new InputError(`The words are numbered, but word ${missing + 1} is missing.`)
  if (numbers.length !== words.length) throw new InputError('The words are numbered, but a number has no word.')
  return ordered as string[]
}

/** A number that comes only after a whole phrase is seldom part of a numbering. */
function wordsOf(tokens: string[]): string[] {
  try {
    return inNumberedOrder(tokens)
  } catch (error) {
    if (tokens.findIndex((token) => /^\d/.test(token)) < WORD_COUNTS[0]!) throw error
    throw new InputError(`The phrase has digits after its words. ${OWN_FIELD}`)
  }
}

/** A BIP-39 passphrase is never tidied: every text is a valid one, and gives its own wallet. */
export function parsePassphrase(text: string): string {
  if (typeof text !== 'string') throw new InputError('The passphrase must be text.')
  if (text.length > PASSPHRASE_LIMIT)
    throw new InputError(`The passphrase is too long: over ${PASSPHRASE_LIMIT} characters.`)
  return text
}

/** The list's words differ in their first four letters, which is all that metal backups keep. */
function completeWord(typed: string): string | undefined {
  return wordlist.find((word) => (typed.length < 4 ? word === typed : word.startsWith(typed)))
}

/** An English BIP-39 phrase in its one canonical form. Messages give a word's position, never the word. */
export function parsePhrase(text: string): string {
  const clean = cleanField(text, 'recovery phrase').normalize('NFKC').toLowerCase().replace(HEADING, '')
  const compact = clean.replaceAll(' ', '')
  if (/^(0x)?[\da-f]{64}$/.test(compact))
    throw new InputError('This is a private key, not a phrase. Import it as a key.')
  if (/^(0x)?[\da-f]{40}$/.test(compact)) throw new InputError('This is an address, not a phrase.')

  const tokens = clean.match(/\d+|[\p{L}\p{M}]+/gu) ?? []
  const typed = wordsOf(tokens)
  if (!WORD_COUNTS.includes(typed.length)) {
    const count = `${typed.length} ${typed.length === 1 ? 'word' : 'words'}`
    const hint = WORD_COUNTS.includes(typed.length - 1) || typed.length > 24 ? ` ${OWN_FIELD}` : ''
    throw new InputError(`The phrase has ${count}. A recovery phrase has 12, 15, 18, 21 or 24.${hint}`)
  }
  const words = typed.map(completeWord)
  const unknown = words.flatMap((word, index) => (word ? [] : [index + 1]))
  if (unknown.length > words.length / 2) {
    throw new InputError('Most words are not in the word list. Twofold reads English BIP-39 phrases only.')
  }
  if (unknown.length) {
    const subject = unknown.length === 1 ? `Word ${unknown[0]} is` : `Words ${unknown.join(', ')} are`
    throw new InputError(`${subject} not in the word list. Check the spelling.`)
  }
  const phrase = words.join(' ')
  if (!validateMnemonic(phrase, wordlist)) {
    throw new InputError('The phrase fails its checksum: a word is wrong or out of order.')
  }
  return phrase
}
