// The second opinion on LMS: RFC 8554's Algorithms 4b and 6a as they are written. It shares no code with c/lms.
import { sha256 } from '@noble/hashes/sha2.js'
import { concatBytes } from '@noble/hashes/utils.js'
import { isBytes } from './checked.ts'

/** A pair of type codes, and what the RFCs' tables say of them. The hash is SHA-256, cut to `n` bytes. */
export interface LmsParameters {
  lmsType: number
  otsType: number
  n: number
  /** The height of the tree. */
  h: number
  /** The bits of a digit. */
  w: number
  /** The number of chains. */
  p: number
  /** The checksum's left shift. */
  ls: number
}

/** LMS_SHA256_M24_H10 with LMOTS_SHA256_N24_W4, from RFC 9858. */
const ours: LmsParameters = { lmsType: 11, otsType: 7, n: 24, h: 10, w: 4, p: 51, ls: 4 }

const D_PBLC = 0x8080
const D_MESG = 0x8181
const D_LEAF = 0x8282
const D_INTR = 0x8383

const u16 = (value: number): Uint8Array => Uint8Array.of(value >>> 8, value)
const u32 = (value: number): Uint8Array => Uint8Array.of(value >>> 24, value >>> 16, value >>> 8, value)
const readU32 = (bytes: Uint8Array, at: number): number => new DataView(bytes.buffer, bytes.byteOffset).getUint32(at)

function digitsOf(bytes: Uint8Array, w: number): number[] {
  const shifts = Array.from({ length: 8 / w }, (_, index) => 8 - w * (index + 1))
  return [...bytes].flatMap((byte) => shifts.map((shift) => (byte >> shift) % 2 ** w))
}

/** For any set over SHA-256, so that the RFCs' cases can check this code. */
export function verifyLmsUnder(
  { lmsType, otsType, n, h, w, p, ls }: LmsParameters,
  message: Uint8Array,
  signature: Uint8Array,
  publicKey: Uint8Array,
): boolean {
  const chainsAt = 8 + n
  const pathAt = chainsAt + p * n + 4
  if (publicKey.length !== 24 + n || signature.length !== pathAt + h * n) return false
  if (readU32(publicKey, 0) !== lmsType || readU32(signature, pathAt - 4) !== lmsType) return false
  if (readU32(publicKey, 4) !== otsType || readU32(signature, 4) !== otsType) return false
  const q = readU32(signature, 0)
  if (q >= 2 ** h) return false

  const id = publicKey.subarray(8, 24)
  const hash = (...parts: Uint8Array[]): Uint8Array => sha256(concatBytes(id, ...parts)).subarray(0, n)
  const field = (at: number): Uint8Array => signature.subarray(at, at + n)

  const last = 2 ** w - 1
  const digits = digitsOf(hash(u32(q), u16(D_MESG), field(8), message), w)
  const checksum = digits.reduce((sum, digit) => sum + last - digit, 0)
  const ends = [...digits, ...digitsOf(u16(checksum << ls), w)].slice(0, p).map((digit, i) => {
    let value = field(chainsAt + i * n)
    for (let j = digit; j < last; j++) value = hash(u32(q), u16(i), Uint8Array.of(j), value)
    return value
  })

  let number = 2 ** h + q
  let node = hash(u32(number), u16(D_LEAF), hash(u32(q), u16(D_PBLC), ...ends))
  for (let level = 0; level < h; level++) {
    const sibling = field(pathAt + level * n)
    const children = number % 2 === 1 ? [sibling, node] : [node, sibling]
    number >>>= 1
    node = hash(u32(number), u16(D_INTR), ...children)
  }
  return node.every((byte, index) => byte === publicKey[24 + index])
}

/** Accepts LMS-SHA256-192 alone. False, not an error, for anything malformed. */
export function verifyLmsPlainly(message: Uint8Array, signature: Uint8Array, publicKey: Uint8Array): boolean {
  return [message, signature, publicKey].every(isBytes) && verifyLmsUnder(ours, message, signature, publicKey)
}
