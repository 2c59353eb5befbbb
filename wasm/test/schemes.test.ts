import { slh_dsa_sha2_128f, slh_dsa_shake_128f } from '@noble/post-quantum/slh-dsa.js'
import { describe, expect, it } from 'vitest'
import {
  loadScheme,
  loadShake256,
  loadStockScheme,
  maxMessageLength,
  SchemeArgumentError,
  schemes,
  UnknownSchemeError,
  walletSchemes,
} from '../index.ts'
import { flipBit, seeded, shake256, toHex } from './bytes.ts'

const message = seeded('message')
const signsForSeconds = ({ name }) => /\d(S|s-simple)$/.test(name)

describe.each(schemes.filter((info) => !signsForSeconds(info)))('$name', (info) => {
  it('signs with the lengths of its row, and refuses anything altered or malformed', async () => {
    const scheme = await loadScheme(info.name)
    const { publicKey, secretKey } = scheme.keygen()
    const signature = scheme.sign(message, secretKey)
    expect([publicKey.length, secretKey.length]).toEqual([info.lengths.publicKey, info.lengths.secretKey])
    if (info.variableSignature) expect(signature.length).toBeLessThanOrEqual(info.lengths.signature)
    else expect(signature.length).toBe(info.lengths.signature)

    const damaged = (bytes) => [
      flipBit(bytes, 8 * (bytes.length >> 1)),
      bytes.subarray(0, -1),
      bytes.subarray(0, 1),
      Uint8Array.of(...bytes, 1),
      new Uint8Array(),
      new Uint8Array(bytes.length),
      new Uint8Array(bytes.length).fill(255),
      seeded('noise', bytes.length),
      toHex(bytes),
      undefined,
    ]
    for (const other of damaged(signature)) expect(scheme.verify(message, other, publicKey)).toBe(false)
    for (const other of damaged(publicKey)) expect(scheme.verify(message, signature, other)).toBe(false)
    expect(scheme.verify(flipBit(message, 0), signature, publicKey)).toBe(false)
    expect(scheme.verify(message, signature, publicKey, { context: Uint8Array.of(1) })).toBe(false)
    expect(scheme.verify(message, signature, publicKey)).toBe(true)
    expect(scheme.prepareVerifier(publicKey).verify(message, signature)).toBe(true)
    expect(scheme.prepareVerifier(publicKey.subarray(1)).verify(message, signature)).toBe(false)
  })
})

it.each(schemes.filter((info) => signsForSeconds(info) && info.family === 'SLH-DSA'))(
  '$name makes keys and refuses noise',
  async ({ name, lengths }) => {
    const scheme = await loadScheme(name)
    const { publicKey, secretKey } = scheme.keygen()
    expect(secretKey.subarray(-lengths.publicKey)).toEqual(publicKey)
    expect(scheme.verify(message, seeded(name, lengths.signature), publicKey)).toBe(false)
  },
)

it.each([
  ['SLH_DSA_PURE_SHA2_128F', slh_dsa_sha2_128f],
  ['SLH_DSA_PURE_SHAKE_128F', slh_dsa_shake_128f],
])('%s makes signatures that noble accepts', async (name, noble) => {
  const scheme = await loadScheme(name)
  const { publicKey, secretKey } = scheme.keygen()
  expect(noble.verify(scheme.sign(message, secretKey), message, publicKey)).toBe(true)
})

it('offers the wallet eleven post-quantum sets', () => expect(walletSchemes).toHaveLength(11))

it.each(['ML-DSA-65', 'Falcon-512', 'MAYO-1', 'SNOVA_24_5_4'])('%s signs 16 MiB, then nothing at all', async (name) => {
  const [scheme, stock] = [await loadScheme(name), await loadStockScheme(name)]
  const { publicKey, secretKey } = scheme.keygen()
  const large = new Uint8Array(2 ** 24).fill(7)
  const signature = scheme.sign(large, secretKey)
  expect(stock.verify(large, signature, publicKey)).toBe(true)
  large[large.length - 1] = 8
  expect(scheme.verify(large, signature, publicKey)).toBe(false)
  expect(stock.verify(new Uint8Array(), scheme.sign(new Uint8Array(), secretKey), publicKey)).toBe(true)
})

it.each(['ECDSA', 'ML-DSA-44', 'Falcon-512', 'MAYO-1', 'SNOVA_24_5_4'])('%s draws fresh keys', async (name) => {
  const scheme = await loadScheme(name)
  expect(scheme.keygen().secretKey).not.toEqual(scheme.keygen().secretKey)
})

describe('errors', () => {
  const bytes = (length) => new Uint8Array(length)

  it.each([
    ['ML-DSA-65', (s) => s.keygen(bytes(31)), 'ML-DSA-65: seed must be 32 bytes, got 31.'],
    ['ML-DSA-65', (s) => s.sign(message, bytes(2560)), 'ML-DSA-65: secretKey must be 4032 bytes, got 2560.'],
    ['ML-DSA-65', (s) => s.sign(message, bytes(4032), { rnd: bytes(0) }), 'rnd must be 32 bytes, got 0.'],
    ['ML-DSA-65', (s) => s.sign(message, bytes(4032), { context: bytes(256) }), 'at most 255 bytes, got 256.'],
    ['ML-DSA-65', (s) => s.sign('text', bytes(4032)), 'message must be a Uint8Array'],
    ['ML-DSA-65', (s) => s.verify(bytes(maxMessageLength + 1), bytes(3309), bytes(1952)), 'message must be at most'],
    ['ECDSA', (s) => s.sign(bytes(33), seeded('key')), 'ECDSA: message must be 32 bytes, got 33.'],
    ['Falcon-512', (s) => s.keygen(bytes(32)), 'Falcon-512 takes no seed.'],
    ['MAYO-1', (s) => s.sign(message, bytes(24), { context: bytes(1) }), 'MAYO-1 takes no context.'],
    ['MAYO-1', (s) => s.sign(message, bytes(24), { rnd: bytes(32) }), 'MAYO-1 takes no rnd.'],
  ])('%s names the bad argument (%#)', async (name, call, text) => {
    const scheme = await loadScheme(name)
    expect(() => call(scheme)).toThrow(SchemeArgumentError)
    expect(() => call(scheme)).toThrow(text)
  })

  it('refuses a malformed Falcon key, and works on afterwards', async () => {
    const scheme = await loadScheme('Falcon-512')
    expect(() => scheme.sign(message, bytes(1281))).toThrow('secretKey is not a valid key')
    const { publicKey, secretKey } = scheme.keygen()
    expect(scheme.verify(message, scheme.sign(message, secretKey), publicKey)).toBe(true)
  })

  it.each(['ml-dsa-65', '', 'constructor', undefined])('knows no scheme %j', async (name) => {
    await expect(loadScheme(name)).rejects.toThrow(UnknownSchemeError)
  })
})

describe('SHAKE256', () => {
  it("equals OpenSSL's across the edges of blocks and chunks", async () => {
    const shake = await loadShake256()
    const lengths = [0, 1, 7, 8, 135, 136, 137, 272, 32_767, 32_768, 32_769, 100_003]
    for (const inputLength of lengths)
      for (const outputLength of lengths) {
        const input = seeded('input', inputLength)
        expect(toHex(shake(input, outputLength))).toBe(toHex(shake256(input, outputLength)))
      }
  })

  it.each([-1, 0.5, NaN, 2 ** 31])('refuses an output length of %d', async (length) => {
    const shake = await loadShake256()
    expect(() => shake(message, length)).toThrow(SchemeArgumentError)
  })
})
