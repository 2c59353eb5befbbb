import { secp256k1 } from '@noble/curves/secp256k1.js'
import { bytesToHex, hexToBytes, numberToBytes } from 'viem'
import { privateKeyToAccount } from 'viem/accounts'
import { expect, it } from 'vitest'
import { loadScheme, SchemeArgumentError } from '../index.ts'
import { seeded, toHex } from './bytes.ts'

const ecdsa = await loadScheme('ECDSA')
const order = secp256k1.Point.Fn.ORDER
const word = (value) => numberToBytes(value, { size: 32 })
const hash = seeded('hash')
const { publicKey, secretKey } = ecdsa.keygen(seeded('key'))
const signature = ecdsa.sign(hash, secretKey)
const [r, s] = [0, 32].map((start) => BigInt(bytesToHex(signature.subarray(start, start + 32))))
const v = signature[64]
const verifies = (r, s, v) => ecdsa.verify(hash, Uint8Array.of(...word(r), ...word(s), v), publicKey)

it("gives viem's keys and signatures", async () => {
  const edges = [
    [word(1n), word(0n)],
    [word(order - 1n), word(2n ** 256n - 1n)],
  ]
  const cases = Array.from({ length: 200 }, (_, index) => [seeded(`key ${index}`), seeded(`hash ${index}`)])
  for (const [key, hash] of [...edges, ...cases]) {
    const account = privateKeyToAccount(bytesToHex(key))
    const expected = await account.sign({ hash: bytesToHex(hash) })
    expect(bytesToHex(ecdsa.keygen(key).publicKey)).toBe(account.publicKey)
    expect(bytesToHex(ecdsa.sign(hash, key))).toBe(expected)
    expect(ecdsa.verify(hash, hexToBytes(expected), hexToBytes(account.publicKey))).toBe(true)
  }
})

it('refuses the high-s twin of a signature', () => {
  expect(verifies(r, s, v)).toBe(true)
  expect([27, 28].map((v) => verifies(r, order - s, v))).toEqual([false, false])
})

it('accepts one v only', () => {
  expect([...Array(256).keys()].filter((other) => verifies(r, s, other))).toEqual([v])
})

it('refuses r or s out of range', () => {
  for (const bad of [0n, order, 2n ** 256n - 1n]) expect([verifies(bad, s, v), verifies(r, bad, v)]).not.toContain(true)
})

it("refuses X9.62's hybrid form of the right key", () => {
  const hybrid = Uint8Array.of(6 + (publicKey[64] & 1), ...publicKey.subarray(1))
  expect(ecdsa.verify(hash, signature, hybrid)).toBe(false)
})

it.each([0n, order, 2n ** 256n - 1n])('refuses the secret key %d without quoting it', (value) => {
  for (const call of [() => ecdsa.keygen(word(value)), () => ecdsa.sign(hash, word(value))]) {
    expect(call).toThrow(SchemeArgumentError)
    expect(call).not.toThrow(toHex(word(value)))
  }
})
