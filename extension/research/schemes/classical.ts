// The pre-quantum schemes that the papers compare with. The wallet uses none of this.
import { ed25519 } from '@noble/curves/ed25519.js'
import { brainpoolP256r1, brainpoolP512r1 } from '@noble/curves/misc.js'
import { p256, p384, p521 } from '@noble/curves/nist.js'
import { schnorr, secp256k1 } from '@noble/curves/secp256k1.js'
import type { ByteScheme, Signer } from './contender.ts'
import { generateRsaKey } from './rsa-key.ts'

/** The browser's native code. Each call is asynchronous, and its time includes the trip to another thread. */
export function webCryptoSigner(
  key: EcKeyGenParams | Algorithm,
  signing: EcdsaParams | Algorithm,
  format = 'raw',
): Signer<CryptoKeyPair> {
  const bytes = (data: Uint8Array) => data as Uint8Array<ArrayBuffer>
  return {
    keygen: () => crypto.subtle.generateKey(key, false, ['sign', 'verify']) as Promise<CryptoKeyPair>,
    sign: async (message, { privateKey }) =>
      new Uint8Array(await crypto.subtle.sign(signing, privateKey, bytes(message))),
    verify: (message, signature, { publicKey }) =>
      crypto.subtle.verify(signing, publicKey, bytes(signature), bytes(message)),
    publicKeyBytes: async ({ publicKey }) => (await crypto.subtle.exportKey(format as 'raw', publicKey)).byteLength,
  }
}

export function rsaSigner(modulusBits: number): Signer<CryptoKeyPair> {
  const algorithm = { name: 'RSASSA-PKCS1-v1_5', hash: 'SHA-512' }
  return {
    ...webCryptoSigner(algorithm, algorithm),
    async keygen() {
      const key = generateRsaKey(modulusBits)
      const { kty, n, e } = key
      return {
        privateKey: await crypto.subtle.importKey('jwk', key, algorithm, false, ['sign']),
        publicKey: await crypto.subtle.importKey('jwk', { kty, n, e }, algorithm, true, ['verify']),
      }
    },
    publicKeyBytes: () => modulusBits / 8,
  }
}

function nativeEcdsa(namedCurve: string, hash: string): Signer {
  return webCryptoSigner({ name: 'ECDSA', namedCurve }, { name: 'ECDSA', hash })
}

export const NATIVE_SIGNERS: Record<string, Signer> = {
  'P-256': nativeEcdsa('P-256', 'SHA-256'),
  'P-384': nativeEcdsa('P-384', 'SHA-384'),
  'P-521': nativeEcdsa('P-521', 'SHA-512'),
  Ed25519: webCryptoSigner({ name: 'Ed25519' }, { name: 'Ed25519' }),
  'RSA-15360': rsaSigner(15_360),
}

/** Each hashes the message itself, with the SHA-2 function that matches its curve. */
export const NOBLE_CURVES: Record<string, ByteScheme> = {
  ECDSA: secp256k1,
  'P-256': p256,
  'P-384': p384,
  'P-521': p521,
  brainpoolP256r1,
  brainpoolP512r1,
  Ed25519: ed25519,
  'BIP-340': schnorr,
}
