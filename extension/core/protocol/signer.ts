import { bytesToHex, hexToBytes, type Hex, type TypedDataDefinition } from 'viem'
import { loadLms, loadScheme } from '../../../wasm/index.ts'
import { pqSecretKey, type SigningKeys } from './derive.ts'
import type { Keys } from './keys.ts'

/**
 * Whatever holds one of an account's two keys. It need not check its own work: signatures.ts checks every signature,
 * and is the only caller of `sign`.
 */
export interface HalfSigner {
  /**
   * It may wait for the user, and rejects if the user declines. An ECDSA signature is r‖s‖v with a low s. A `unique`
   * one differs from every other of the same hash, as post-quantum ones always do. That tells two equal payments apart
   * on the chain. A hardware wallet signs `typed`, whose hash is then `hash`.
   */
  sign(hash: Hex, options: { unique: boolean; typed?: TypedDataDefinition }): Promise<Hex>
}

/** Keys, and who signs for each half. A half that the keys lack is never asked. */
export interface Signer {
  keys: Keys
  owner: HalfSigner
  postQuantum: HalfSigner
}

/** Signs with libsecp256k1. */
export function ecdsaKeySigner(key: Hex): HalfSigner {
  return {
    async sign(hash, { unique }) {
      const scheme = await loadScheme('ECDSA')
      const secretKey = hexToBytes(key)
      try {
        const extraEntropy = unique ? crypto.getRandomValues(new Uint8Array(32)) : undefined
        return bytesToHex(scheme.sign(hexToBytes(hash), secretKey, { extraEntropy }))
      } finally {
        secretKey.fill(0)
      }
    },
  }
}

/** Signs with the fastest code that there is for the scheme. */
function postQuantumKeySigner(secrets: SigningKeys): HalfSigner {
  return {
    async sign(hash) {
      const scheme = await loadScheme(secrets.keys.algorithm)
      const secretKey = await pqSecretKey(secrets)
      try {
        return bytesToHex(scheme.sign(hexToBytes(hash), secretKey))
      } finally {
        secretKey.fill(0)
      }
    },
  }
}

/** Signs with one leaf of an LMS key, which it then wipes. The caller must have made sure that the leaf is unused. */
export function leafSigner(secretKey: Uint8Array, leaf: number): HalfSigner {
  return {
    async sign(hash) {
      const lms = await loadLms()
      try {
        return bytesToHex(lms.sign(hexToBytes(hash), secretKey, leaf))
      } finally {
        secretKey.fill(0)
      }
    },
  }
}

/** The signer for keys whose secrets are both at hand. */
export function signerOf(secrets: SigningKeys): Signer {
  return { keys: secrets.keys, owner: ecdsaKeySigner(secrets.ownerKey), postQuantum: postQuantumKeySigner(secrets) }
}
