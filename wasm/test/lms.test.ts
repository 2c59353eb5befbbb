import fc from 'fast-check'
import { afterEach, describe, expect, it, vi } from 'vitest'
import {
  KeyExhaustedError,
  leafOf,
  LMS,
  loadLms,
  loadScheme,
  loadStockScheme,
  SchemeArgumentError,
  verifyLmsPlainly,
} from '../index.ts'
import { flipBit, seeded, toHex } from './bytes.ts'
import { damagedSignatures, keySeeds, stepsLeft, withWord } from './lms-cases.ts'

const lms = await loadLms()
const { id, seed } = keySeeds('base')
const { publicKey, secretKey } = lms.keygen({ id, seed })
const message = seeded('message')
const randomiser = seeded('randomiser', 24)
const randomiserOf = (signature) => signature.subarray(8, 32)

afterEach(() => vi.restoreAllMocks())

describe.each([
  ['in WebAssembly', lms.verify],
  ['in plain TypeScript', verifyLmsPlainly],
])('the verifier %s', (_, verify) => {
  it.each([0, 1023])('accepts leaf %d, and refuses it with any field damaged', (leaf) => {
    const signature = lms.sign(message, secretKey, leaf, { randomiser })
    expect(leafOf(signature)).toBe(leaf)
    expect(verify(message, signature, publicKey)).toBe(true)
    expect(damagedSignatures(signature).findIndex((other) => verify(message, other, publicKey))).toBe(-1)
    for (let at = 0; at < publicKey.length; at++)
      expect(verify(message, signature, flipBit(publicKey, 8 * at)), `byte ${at} of the key`).toBe(false)
  })

  it('refuses other lengths, the prefix of HSS, and another set named in both key and signature', () => {
    const signature = lms.sign(message, secretKey, 7, { randomiser })
    const misshapen = (bytes) => [bytes.subarray(0, -1), Uint8Array.of(...bytes, 0), new Uint8Array(), [...bytes], null]
    for (const other of misshapen(signature)) expect(verify(message, other, publicKey)).toBe(false)
    for (const other of misshapen(publicKey)) expect(verify(message, signature, other)).toBe(false)
    expect(verify(message, Uint8Array.of(0, 0, 0, 0, ...signature), Uint8Array.of(0, 0, 0, 1, ...publicKey))).toBe(
      false,
    )
    expect(verify(message, withWord(signature, 4, 8), withWord(publicKey, 4, 8))).toBe(false)
    expect(verify(message, withWord(signature, 1256, 12), withWord(publicKey, 0, 12))).toBe(false)
  })

  it('accepts any message at any leaf, and no flipped bit', () => {
    const anyMessage = fc.uint8Array({ minLength: 1, maxLength: 300, size: 'max' })
    const anyRandomiser = fc.uint8Array({ minLength: 24, maxLength: 24 })
    const property = fc.property(
      anyMessage,
      fc.nat(1023),
      anyRandomiser,
      fc.nat(),
      (message, leaf, randomiser, bit) => {
        const signature = lms.sign(message, secretKey, leaf, { randomiser })
        // Arrays that start inside a buffer must read the same.
        const shifted = (bytes) => Uint8Array.of(9, ...bytes).subarray(1)
        expect(verify(shifted(message), shifted(signature), shifted(publicKey))).toBe(true)
        expect(verify(message, flipBit(signature, bit % (8 * signature.length)), publicKey)).toBe(false)
        expect(verify(flipBit(message, bit % (8 * message.length)), signature, publicKey)).toBe(false)
      },
    )
    fc.assert(property, { seed: 1, numRuns: 60 })
  })
})

describe('the search for a randomiser', () => {
  const startFrom = (start) => vi.spyOn(crypto, 'getRandomValues').mockImplementation((out) => (out.set(start), out))

  it.each([0, 9, 10, 18, 32, 73, 74, 4096])('keeps the first best candidate for a message of %d bytes', (length) => {
    const message = seeded('search', length)
    // The count passes 2^32 and starts again.
    const first = 2 ** 32 - 50
    startFrom(withWord(randomiser, 18, first))
    const candidates = Array.from({ length: 301 }, (_, index) => withWord(randomiser, 18, (first + index) % 2 ** 32))
    const steps = candidates.map((candidate) => stepsLeft(message, id, 5, candidate))
    for (const tries of [1, 2, 3, 5, 6, 7, 64, 301]) {
      const best = steps.indexOf(Math.min(...steps.slice(0, tries)))
      expect(randomiserOf(lms.sign(message, secretKey, 5, { tries })), `${tries} tries`).toEqual(candidates[best])
    }
  })

  it('by default leaves at most 255 steps, where any randomiser leaves about 390', () => {
    for (const leaf of [1, 2, 3]) {
      startFrom(seeded(leaf, 24))
      expect(stepsLeft(message, id, leaf, randomiserOf(lms.sign(message, secretKey, leaf)))).toBeLessThanOrEqual(255)
    }
  })

  it.each([32, 5000])('starts from fresh randomness for a message of %d bytes', (length) => {
    const sign = () => lms.sign(seeded('fresh', length), secretKey, 0, { tries: 1 })
    expect(toHex(randomiserOf(sign()).subarray(0, 16))).not.toBe(toHex(randomiserOf(sign()).subarray(0, 16)))
  })
})

it('draws both I and SEED afresh', () => {
  const [a, b] = [lms.keygen(), lms.keygen()].map(({ secretKey }) => toHex(secretKey))
  for (let at = 0; at < 80; at += 16) expect(a.slice(at, at + 16)).not.toBe(b.slice(at, at + 16))
})

it('signs nothing with a damaged secret key', () => {
  const subtrees = [0, 1, 63].map((index) => 64 + 24 * index)
  for (const at of [0, 15, 16, 39, 40, 63, ...subtrees, 1599])
    expect(() => lms.sign(message, flipBit(secretKey, 8 * at), 0, { tries: 1 })).toThrow('not a valid key')
})

it.each([
  ...[-1, 1024, 0.5, NaN, 2 ** 32, '1', undefined].map((leaf) => [
    () => lms.sign(message, secretKey, leaf),
    'leaf must be a whole number from 0 to 1023',
  ]),
  ...[0, 1.5, 2 ** 32].map((tries) => [() => lms.sign(message, secretKey, 0, { tries }), 'tries must be']),
  [() => lms.sign(message, secretKey, 0, { randomiser: seeded(0, 32) }), 'randomiser must be 24 bytes, got 32.'],
  [() => lms.sign(message, new Uint8Array(1604), 0), 'secretKey must be 1600 bytes, got 1604.'],
  [() => lms.sign('text', secretKey, 0), 'message must be a Uint8Array'],
  [() => lms.keygen({ id: seed, seed }), 'id must be 16 bytes, got 24.'],
  [() => lms.keygen({ id }), 'seed must be a Uint8Array of 24 bytes'],
  [() => lms.keygen(null), 'id must be a Uint8Array'],
  [() => leafOf(new Uint8Array(4)), 'signature must be 1500 bytes, got 4.'],
])('names the bad argument (%#)', (call, text) => {
  expect(call).toThrow(SchemeArgumentError)
  expect(call).toThrow(text)
})

describe('as an ordinary scheme', async () => {
  const [scheme, stock] = [await loadScheme(LMS.name), await loadStockScheme(LMS.name)]
  const keyAt = (leaf) => withWord(Uint8Array.of(0, 0, 0, 0, ...secretKey), 0, leaf)

  it('takes the next leaf for each signature, from 0 on', () => {
    const { publicKey, secretKey } = scheme.keygen()
    const signatures = [scheme, stock, scheme].map((signer) => signer.sign(message, secretKey))
    expect(signatures.map(leafOf)).toEqual([0, 1, 2])
    for (const signature of signatures) expect(stock.verify(message, signature, publicKey)).toBe(true)
  })

  it('signs with the last leaf, and never again', () => {
    const key = keyAt(1023)
    expect(scheme.verify(message, scheme.sign(message, key), publicKey)).toBe(true)
    for (const used of [key, key, keyAt(2 ** 32 - 1)])
      expect(() => scheme.sign(message, used)).toThrow(KeyExhaustedError)
  })

  it('spends the leaf of a signature that failed, but none on a bad argument', () => {
    const key = keyAt(5)
    expect(() => scheme.sign('text', key)).toThrow(SchemeArgumentError)
    vi.spyOn(crypto, 'getRandomValues').mockImplementationOnce(() => {
      throw new Error('No randomness.')
    })
    expect(() => scheme.sign(message, key)).toThrow('No randomness.')
    expect(leafOf(scheme.sign(message, key))).toBe(6)
  })

  it('gives the plain verifier as its second opinion', () => {
    const signature = lms.sign(message, secretKey, 0, { randomiser })
    vi.spyOn(lms, 'verify').mockReturnValue(false)
    expect([scheme, stock].map(({ verify }) => verify(message, signature, publicKey))).toEqual([false, true])
  })
})
