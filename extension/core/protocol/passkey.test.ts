import { p256 } from '@noble/curves/nist.js'
import fc from 'fast-check'
import { bytesToHex, concat, keccak256, numberToHex, slice } from 'viem'
import { expect, test } from 'vitest'
import { newPasskey } from '../../tools/testing/v2-owners.ts'
import { passkeySigner } from './passkey.ts'

const hash = keccak256('0x01')
const { address, sign } = newPasskey()

test('an assertion counts only for its challenge and type, with a low s and a verified user', () => {
  const signature = sign(hash)
  expect(passkeySigner(hash, signature)).toBe(address)
  expect(passkeySigner(hash, sign(hash, { flags: 0x1d }))).toBe(address)
  const highS = numberToHex(p256.Point.Fn.ORDER - BigInt(slice(signature, 96, 128)), { size: 32 })
  for (const refused of [
    sign(keccak256('0x02')),
    sign(hash, { type: 'webauthn.create' }),
    ...[0x01, 0x04, 0x15].map((flags) => sign(hash, { flags })),
    concat([slice(signature, 0, 96), highS, slice(signature, 128)]),
  ])
    expect(passkeySigner(hash, refused)).toBeNull()
})

test('any point, numbers or length give null, and no error', () => {
  const signature = sign(hash)
  const head = fc.oneof(fc.uint8Array({ minLength: 1, maxLength: 140, size: 'max' }), fc.constant(new Uint8Array(128)))
  const property = fc.property(head, fc.boolean(), (bytes, isCut) => {
    const damaged = concat([bytesToHex(bytes), isCut ? '0x' : slice(signature, bytes.length)])
    fc.pre(damaged !== signature)
    expect(passkeySigner(hash, damaged)).toBeNull()
  })
  fc.assert(property, { seed: 256, numRuns: 100 })
})
