import { shake128, shake256 } from '@noble/hashes/sha3.js'
import { bytesToHex, concatBytes, hexToBytes, type Hex } from 'viem'
const Q = 8380417
const sets: Record<string, [number, number]> = { 'ML-DSA-44': [4, 4], 'ML-DSA-65': [6, 5], 'ML-DSA-87': [8, 7] }
const powers = [1]
for (let i = 1; i < 256; i++) powers.push((powers[i - 1]! * 1753) % Q)
const zetas = powers.map((_, i) => powers[parseInt([...i.toString(2).padStart(8, '0')].reverse().join(''), 2)]!)

/** The `key` argument of the on-chain verifier. */
export async function expandPublicKey(name: string, publicKey: Uint8Array | Hex): Promise<Hex> {
  const pk = typeof publicKey === 'string' ? hexToBytes(publicKey) : publicKey
  if (!sets[name]) throw new Error(`No on-chain verifier exists for ${name}.`)
  const [k, l] = sets[name]
  if (pk.length !== 32 + 320 * k) throw new Error(`An ${name} public key has ${32 + 320 * k} bytes.`)
  const all: number[] = []
  for (let i = 0; i < k * l; i++) {
    const xof = shake128.create().update(concatBytes([pk.subarray(0, 32), Uint8Array.of(i % l, Math.floor(i / l))]))
    while (all.length < 256 * (i + 1)) {
      const b = xof.xof(3)
      const value = b[0]! | (b[1]! << 8) | ((b[2]! & 127) << 16)
      if (value < Q) all.push(value)
    }
  }
  for (let i = 0; i < k; i++) {
    const w = Array.from({ length: 256 }, (_, n) => {
      const bit = 256 + 10 * (256 * i + n)
      return (((pk[bit >> 3]! | (pk[(bit >> 3) + 1]! << 8)) >> (bit & 7)) & 1023) << 13
    })
    for (let len = 128, m = 1; len >= 1; len /= 2)
      for (let start = 0; start < 256; start += 2 * len, m++)
        for (let j = start; j < start + len; j++) {
          const t = (zetas[m]! * w[j + len]!) % Q
          w[j + len] = (w[j]! + Q - t) % Q
          w[j] = (w[j]! + t) % Q
        }
    all.push(...w)
  }
  return bytesToHex(
    concatBytes([shake256(pk, { dkLen: 64 }), Uint8Array.from(all.flatMap((v) => [v, v >> 8, v >> 16]))]),
  )
}
