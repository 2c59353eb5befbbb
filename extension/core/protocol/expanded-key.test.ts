import { ml_dsa44, ml_dsa65, ml_dsa87 } from '@noble/post-quantum/ml-dsa.js'
import { bytesToHex, keccak256, size } from 'viem'
import { describe, expect, it } from 'vitest'
import { TwofoldError } from '../base/errors.ts'
import { expandPublicKey } from './expanded-key.ts'

// That the expansion is right shows on chain: see contracts/verifiers/test/. An account commits to its hash, so it must
// also never change.
describe.each([
  ['ML-DSA-44', ml_dsa44, 13408, '0x11d240d82cc33c5f4a66891fb459724505bda80fcd79c3ec11dd8529aed95839'],
  ['ML-DSA-65', ml_dsa65, 24256, '0x09d9663bcd0ca5f4a7b58eccdbfcb9f5190b7438a982d05b4b91adf6904cef3e'],
  ['ML-DSA-87', ml_dsa87, 45312, '0xe13d6f5c3dadf4c2284d011e487c7f6aa1071e68780d755f8e3823ba01147b4a'],
])('%s', (name, scheme, length, hash) => {
  const { publicKey } = scheme.keygen(new Uint8Array(32))

  it('expands to the released bytes, from bytes, a view or hex in either case', async () => {
    const key = await expandPublicKey(name, publicKey)
    expect([size(key), keccak256(key)]).toEqual([length, hash])
    const view = Uint8Array.of(1, ...publicKey, 1).subarray(1, -1)
    const upperCase = `0x${bytesToHex(publicKey).slice(2).toUpperCase()}`
    for (const form of [view, bytesToHex(publicKey), upperCase]) expect(await expandPublicKey(name, form)).toBe(key)
  })

  it('names both lengths when the key has the wrong one', async () => {
    const { length } = publicKey
    await expect(expandPublicKey(name, publicKey.subarray(1))).rejects.toThrow(
      `${length} bytes, but this one has ${length - 1}`,
    )
  })
})

it.each([
  ['Falcon-512', '0x00', /not Falcon-512/],
  ['ML-DSA-44', '0x0', /even number of hex digits/],
  ['ML-DSA-44', '0xzz', /hex digits/],
  ['ML-DSA-44', '0x', /this one has 0/],
])('refuses %s with the key %s', async (name, publicKey, message) => {
  const expansion = expandPublicKey(name, publicKey)
  await expect(expansion).rejects.toThrow(message)
  await expect(expansion).rejects.toBeInstanceOf(TwofoldError)
})
