import { secp256k1 } from '@noble/curves/secp256k1.js'
import { bytesToBigInt, numberToBytes } from 'viem'
import { expect, it } from 'vitest'
import { loadRecover, loadScheme } from '../index.ts'
import { seeded } from './bytes.ts'

const [recover, ecdsa] = [await loadRecover(), await loadScheme('ECDSA')]
const { BASE, Fn } = secp256k1.Point
const n = Fn.ORDER
const word = (value) => numberToBytes(value, { size: 32 })
const signatureOf = (r, s, v) => Uint8Array.of(...word(r), ...word(s), v)

function byNoble(hash, r, s, v) {
  try {
    const signature = new secp256k1.Signature(r, s, v - 27)
    return signature.hasHighS() || v > 28 ? null : signature.recoverPublicKey(hash).toBytes(false)
  } catch {
    return null
  }
}

it('gives the key of each signature by libsecp256k1', () => {
  for (let index = 0; index < 1000; index++) {
    const [{ publicKey, secretKey }, hash] = [ecdsa.keygen(seeded(`key ${index}`)), seeded(`hash ${index}`)]
    expect(recover(hash, ecdsa.sign(hash, secretKey))).toEqual(publicKey)
  }
})

it('agrees with noble on made-up signatures, with numbers at the edges of limbs and of their range', () => {
  const edges = [0n, 1n, 2n ** 29n - 1n, 2n ** 232n - 1n, 2n ** 255n - 1n, n / 2n, n / 2n + 1n, n - 2n, n, BASE.x]
  const random = Array.from({ length: 4 }, (_, index) => bytesToBigInt(seeded(index)) / 2n)
  const numbers = [...edges, ...random]
  let recovered = 0
  for (const [i, r] of numbers.entries()) {
    for (const [j, s] of numbers.entries()) {
      for (const v of [27, 28, 29]) {
        const hash = word([...numbers, 2n ** 256n - 1n][(i + 2 * j) % 15])
        const key = recover(hash, signatureOf(r, s, v))
        expect(key, `${r} ${s} ${v}`).toEqual(byNoble(hash, r, s, v))
        if (key) recovered++
      }
    }
  }
  expect(recovered).toBeGreaterThan(100)
})

it('adds a point to itself and to its negation, and refuses other lengths', () => {
  const hash = word(5n)
  // With R = G the two halves of the sum cancel, and with R = -G they are equal.
  expect(recover(hash, signatureOf(BASE.x, 5n, 27))).toBeNull()
  const doubled = signatureOf(BASE.x, 5n, 28)
  expect(recover(hash, doubled)).toEqual(BASE.multiply(Fn.div(n - 10n, BASE.x)).toBytes(false))
  expect([recover(hash.subarray(1), doubled), recover(hash, Uint8Array.of(...doubled, 0))]).toEqual([null, null])
})
