import { sha256, sha384, sha512 } from '@noble/hashes/sha2.js'
import { sha3_256, sha3_512, shake128 } from '@noble/hashes/sha3.js'
import { loadShake256 } from '../../../wasm/index.ts'

export type Hash = (input: Uint8Array, outputBytes: number) => Uint8Array

type HashInfo = {
  /** Absent for an extendable-output function. */
  digestBytes?: number
  /** Resistance in bits at full output length, from FIPS 202, Table 4. */
  collision: number
  preimage: number
  load(): Hash | Promise<Hash>
}

const fixed = (hash: ((input: Uint8Array) => Uint8Array) & { outputLen: number }): HashInfo => ({
  digestBytes: hash.outputLen,
  collision: hash.outputLen * 4,
  preimage: hash.outputLen * 8,
  load: () => (input) => hash(input),
})

const table = {
  SHAKE256: { collision: 256, preimage: 256, load: loadShake256 },
  SHAKE128: { collision: 128, preimage: 128, load: () => (input, dkLen) => shake128(input, { dkLen }) },
  'SHA-256': fixed(sha256),
  'SHA-384': fixed(sha384),
  'SHA-512': fixed(sha512),
  'SHA3-256': fixed(sha3_256),
  'SHA3-512': fixed(sha3_512),
} satisfies Record<string, HashInfo>

export type QdsHashName = keyof typeof table

/** SHAKE256, the paper's choice, runs in WebAssembly. The others are JavaScript, and slower for that reason alone. */
export const qdsHashes: Record<QdsHashName, HashInfo> = table
