// The tuned LMS verifier beside its reference and the WebAssembly.
import fc from 'fast-check'
import { bytesToHex, concatHex, keccak256, numberToHex, size, slice } from 'viem'
import { describe, expect, it } from 'vitest'
import { loadLms, verifyLmsPlainly } from '../../../wasm/index.ts'
import { flipBit, seeded } from '../../../wasm/test/bytes.ts'
import { damagedSignatures, keySeeds, withWord } from '../../../wasm/test/lms-cases.ts'
import { useLmsVerifiers } from './support/lms-chain.ts'
import { lmsCall, signOnce } from './support/lms.ts'

const chain = useLmsVerifiers()
const lms = await loadLms()
const { publicKey: key, secretKey } = lms.keygen(keySeeds('chain'))
const message = seeded('message')
const valid = { key, message, signature: lms.sign(message, secretKey, 341, { randomiser: seeded('C', 24) }) }

async function expectAll(expected, signed, label = '') {
  const { key, message, signature } = signed
  const [tuned, reference] = await Promise.all(['tuned', 'reference'].map((it) => chain.verdict(it, lmsCall(signed))))
  const [wasm, plain] = [lms.verify, verifyLmsPlainly].map((verify) => verify(message, signature, key))
  expect({ tuned, reference, wasm, plain }, `${label}`).toEqual({
    tuned: expected,
    reference: expected,
    wasm: expected,
    plain: expected,
  })
}

describe('all four verifiers', () => {
  it('accept what the wallet signs, search included', async () => {
    await expectAll(true, valid)
    for (const leaf of [0, 1023]) await expectAll(true, { key, message, signature: lms.sign(message, secretKey, leaf) })
  })

  it('accept a leaf with any one bit set or clear', async () => {
    for (let bit = 1; bit < 1024; bit *= 2)
      for (const leaf of [bit, 1023 - bit]) await expectAll(true, signOnce(leaf, { leaf }), leaf)
  })

  it('accept any key and leaf, and no flipped bit', async () => {
    const property = fc.asyncProperty(fc.nat(), fc.nat(1023), fc.nat(8 * 1500 - 1), async (seed, leaf, bit) => {
      const signed = signOnce(seed, { leaf })
      await expectAll(true, signed)
      await expectAll(false, { ...signed, signature: flipBit(signed.signature, bit) })
    })
    await fc.assert(property, { seed: 1, numRuns: 25 })
  })

  it('refuse a signature with any field damaged', async () => {
    for (const [index, signature] of damagedSignatures(valid.signature).entries())
      await expectAll(false, { ...valid, signature }, index)
  })

  it('refuse a key with any byte damaged, and a message with either end damaged', async () => {
    for (let at = 0; at < key.length; at++)
      await expectAll(false, { ...valid, key: flipBit(key, 8 * at + (at % 8)) }, at)
    for (const bit of [7, 248]) await expectAll(false, { ...valid, message: flipBit(message, bit) })
  })

  it('refuse a leaf above 1,023, though the rest was made for it', async () => {
    for (let bit = 10; bit < 32; bit++) await expectAll(false, signOnce(bit, { leaf: 2 ** bit + 5 }), bit)
  })

  it('refuse other lengths, the prefix of HSS, and another set named in both key and signature', async () => {
    const { signature } = valid
    // The ABI pads with zeros, so one more zero changes nothing but the length.
    const misshapen = (bytes) => [bytes.subarray(0, -1), Uint8Array.of(...bytes, 0), new Uint8Array()]
    const cases = [
      ...misshapen(key).map((key) => ({ key })),
      ...misshapen(signature).map((signature) => ({ signature })),
      { key: Uint8Array.of(0, 0, 0, 1, ...key), signature: Uint8Array.of(0, 0, 0, 0, ...signature) },
      { key: withWord(key, 4, 8), signature: withWord(signature, 4, 8) },
      { key: withWord(key, 0, 12), signature: withWord(signature, 1256, 12) },
    ]
    for (const [index, changed] of cases.entries()) await expectAll(false, { ...valid, ...changed }, index)
  })
})

describe('the tuned verifier', () => {
  const data = lmsCall(valid)
  const verdict = (data, options) => chain.verdict('tuned', data, options)
  const word = (value) => numberToHex(value, { size: 32 })
  const replace = (at, bytes) => concatHex([slice(data, 0, at), bytes, slice(data, at + size(bytes))])
  const junk = (length) => bytesToHex(new Uint8Array(length).fill(255))

  // Accounts commit to its address, which follows from its code. Once released, it must never change.
  it('has the recorded code', async () => {
    const code = await chain.client.getCode({ address: chain.addresses.tuned })
    expect([size(code), keccak256(code)]).toEqual([
      3643,
      '0x97ba033d2b6287fd8241a1e2c852365c231adbafd8de0b8222bdaaf80d109f3a',
    ])
  })

  it('ignores the padding of the key, and whatever follows the signature', async () => {
    const unpadded = slice(data, 0, -4)
    for (const odd of [replace(180, junk(16)), unpadded, concatHex([unpadded, junk(100)])])
      expect(await verdict(odd)).toBe(true)
  })

  it('refuses calldata that is cut short, even of a zero', async () => {
    const signed = signOnce(201)
    const whole = lmsCall(signed)
    expect(signed.signature.at(-1)).toBe(0)
    expect(await verdict(whole)).toBe(true)
    for (const length of [4, 100, 228, size(whole) - 5]) expect(await verdict(slice(whole, 0, length))).toBe(false)
  })

  it('refuses any other offset or length, whichever of its bytes differs', async () => {
    for (const at of [4, 68, 100, 196])
      for (const bit of [0n, 5n, 16n, 64n, 191n, 192n, 255n]) {
        const other = BigInt(slice(data, at, at + 32)) ^ (1n << bit)
        expect(await verdict(replace(at, word(other))), `bit ${bit} at ${at}`).toBe(false)
      }
  })

  it('refuses arguments in another order, which the reference reads', async () => {
    const swapped = concatHex([
      slice(data, 0, 4),
      word(1632),
      slice(data, 36, 68),
      word(96),
      slice(data, 196),
      slice(data, 100, 196),
    ])
    expect([await verdict(swapped), await chain.verdict('reference', swapped)]).toEqual([false, true])
  })

  it('reverts on an unknown function and on ether', async () => {
    for (const call of ['0x', slice(data, 0, 3), concatHex(['0x024ad319', slice(data, 4)])])
      await expect(verdict(call)).rejects.toThrow(/revert/)
    await expect(verdict(data, { value: 1n })).rejects.toThrow(/revert/)
  })
})
