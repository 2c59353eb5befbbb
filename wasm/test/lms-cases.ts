import { createHash } from 'node:crypto'
import { flipBit, seeded } from './bytes.ts'

export const keySeeds = (label) => ({ id: seeded(`id ${label}`, 16), seed: seeded(`seed ${label}`, 24) })

export function withWord(bytes, at, value) {
  const copy = new Uint8Array(bytes)
  new DataView(copy.buffer).setUint32(at, value)
  return copy
}

/** One of full length for each field of a signature, and for each type code and leaf that is nearly right. */
export function damagedSignatures(signature) {
  const leaf = Buffer.from(signature).readUint32BE(0)
  const chains = Array.from({ length: 51 }, (_, index) => 32 + 24 * index + (index % 24))
  const path = Array.from({ length: 10 }, (_, index) => 1260 + 24 * index + 23 - index)
  return [
    ...[8, 31, ...chains, ...path].map((at) => flipBit(signature, 8 * at + (at % 8))),
    ...[leaf ^ 1, leaf ^ 512, 1024, leaf + 1024, leaf + 2 ** 31, 2 ** 32 - 1].map((to) => withWord(signature, 0, to)),
    ...[0, 3, 6, 8, 0x0f, 0x01000007].map((type) => withWord(signature, 4, type)),
    ...[0, 6, 10, 12, 0x15, 0x0100000b].map((type) => withWord(signature, 1256, type)),
  ]
}

/** The chain steps that a verifier has to take, by OpenSSL's SHA-256. */
export function stepsLeft(message, id, leaf, randomiser) {
  const input = Buffer.concat([
    id,
    withWord(new Uint8Array(4), 0, leaf),
    Uint8Array.of(0x81, 0x81),
    randomiser,
    message,
  ])
  const toEnds = (digits) => [...digits].reduce((sum, digit) => sum + 15 - parseInt(digit, 16), 0)
  const checksum = toEnds(createHash('sha256').update(input).digest('hex').slice(0, 48))
  return checksum + toEnds(checksum.toString(16).padStart(3, '0'))
}
