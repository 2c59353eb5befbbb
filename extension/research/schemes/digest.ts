import { keccak_256 } from '@noble/hashes/sha3.js'
import { loadShake256 } from '../../../wasm/index.ts'
import type { Signer } from './contender.ts'

function hashing<Key>(signer: Signer<Key>, hash: (message: Uint8Array) => Uint8Array): Signer<Key> {
  return {
    ...signer,
    sign: (message, key) => signer.sign(hash(message), key),
    verify: (message, signature, key) => signer.verify(hash(message), signature, key),
  }
}

/** Ethereum signs 32-byte hashes. A message of that size stands for one; any other goes through Keccak-256 first. */
export function overHash<Key>(signer: Signer<Key>): Signer<Key> {
  return hashing(signer, (message) => (message.length === 32 ? message : keccak_256(message)))
}

/** Digest and sign: every call, signing or verifying, first hashes the message with SHAKE256. */
export async function digestFirst<Key>(signer: Signer<Key>, digestBytes: number): Promise<Signer<Key>> {
  const shake256 = await loadShake256()
  return hashing(signer, (message) => shake256(message, digestBytes))
}
