import { createHash } from 'node:crypto'

export const mlDsaNames = ['ML-DSA-44', 'ML-DSA-65', 'ML-DSA-87']

export const fromHex = (text) => new Uint8Array(Buffer.from(text, 'hex'))
export const toHex = (bytes) => Buffer.from(bytes).toString('hex')

/** OpenSSL's SHAKE256. */
export function shake256(input, outputLength) {
  return new Uint8Array(createHash('shake256', { outputLength }).update(input).digest())
}

/** The same bytes for the same label, on every run. */
export const seeded = (label, length = 32) => shake256(String(label), length)

export function flipBit(bytes, bit) {
  const copy = new Uint8Array(bytes)
  copy[bit >> 3] ^= 1 << (bit & 7)
  return copy
}
