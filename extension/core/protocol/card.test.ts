import fc from 'fast-check'
import { getAddress } from 'viem'
import { expect, it } from 'vitest'
import { attempt, InputError } from '../input/errors.ts'
import { refusal, savedAs, seeded } from '../input/test/support.ts'
import { readCard, writeCard } from './card.ts'

const [SEED, OTHER_SEED] = [1, 2].map((byte) => new Uint8Array(64).fill(byte))

const hex = (bytes) => fc.stringMatching(new RegExp(`^[0-9a-f]{${2 * bytes}}$`)).map((digits) => `0x${digits}`)
const address = hex(20).map((it) => getAddress(it))
const plain = { noNullPrototype: true }
const cards = fc.record(
  {
    address,
    index: fc.nat(2 ** 31 - 1),
    algorithm: fc.constantFrom('ML-DSA-44', 'ML-DSA-65', 'ML-DSA-87'),
    owner: fc.oneof(
      fc.record({ kind: fc.constant('passkey'), point: hex(64), credentialId: hex(16) }, plain),
      fc.record(
        { kind: fc.constant('hardware'), address, path: fc.constant("m/44'/60'/0'/0/0"), fingerprint: hex(4) },
        plain,
      ),
    ),
    recovery: fc.record({ keysHash: hex(32), delay: fc.integer({ min: 7 * 86_400, max: 3650 * 86_400 }) }, plain),
    standsFor: hex(32),
  },
  { requiredKeys: ['address', 'index', 'algorithm'], ...plain },
)

it('gives back the card and the seed that made it, however the file was saved', () =>
  fc.assert(
    fc.property(cards, fc.constantFrom(...Object.values(savedAs)), (card, save) => {
      const file = writeCard(SEED, card)
      for (const copy of [file, save(file), JSON.stringify(JSON.parse(file))]) {
        expect(readCard(copy, [OTHER_SEED, SEED])).toEqual({ card, seed: 1 })
      }
    }),
    seeded(25),
  ))

it('refuses a card with any one character changed, unless it still says the same', () =>
  fc.assert(
    fc.property(cards, fc.infiniteStream(fc.constantFrom(...'0123456789abcdefABxz"{:, ')), (card, characters) => {
      const file = [...writeCard(SEED, card)]
      for (const i of file.keys()) {
        const read = attempt(() => readCard(file.with(i, characters.next().value).join(''), [SEED]))
        if (!(read instanceof InputError))
          expect(JSON.stringify(read.card).toLowerCase()).toBe(JSON.stringify(card).toLowerCase())
      }
    }),
    seeded(4),
  ))

it('says why it cannot use a file', () => {
  const file = writeCard(SEED, fc.sample(cards, seeded(1))[0])
  const why = (text, seed = SEED) => refusal(() => readCard(text, [seed]))
  expect(why(file, OTHER_SEED)).toContain('not made with a phrase of this wallet')
  expect(why(file.replace('"version": 1', '"version": 2'))).toContain('newer version')
  expect(why(file.replace('"index"', '"place"'))).toContain('damaged at index')
  expect(why(file.slice(0, -20))).toContain('account card')
  expect(why('{"format":"twofold-backup"}')).toContain('not an account card')
})
