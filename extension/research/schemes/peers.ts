import { hmac } from '@noble/hashes/hmac.js'
import { sha256 } from '@noble/hashes/sha2.js'
import * as secp from '@noble/secp256k1'
import { createMLDSA44, createMLDSA65, createMLDSA87 } from '@oqs/liboqs-js/sig'
import { webCryptoSigner } from './classical.ts'
import { fromNoble, type ByteScheme, type Signer } from './contender.ts'

/** Through the package's public interface, as any of its users would call it. */
export async function loadLiboqsJs(name: string): Promise<ByteScheme> {
  const peer = await { 'ML-DSA-44': createMLDSA44, 'ML-DSA-65': createMLDSA65, 'ML-DSA-87': createMLDSA87 }[name]!()
  return {
    keygen: () => peer.generateKeyPair(),
    sign: (message, secretKey) => peer.sign(message, secretKey),
    verify: (message, signature, publicKey) => peer.verify(message, signature, publicKey),
  }
}

/** It signs and verifies with the browser's own key objects, so no call imports a key. */
export async function loadNativeMlDsa(name: string): Promise<Signer> {
  const signer = webCryptoSigner({ name }, { name }, 'raw-public')
  try {
    await signer.keygen()
  } catch (cause) {
    throw new Error(`WebCrypto has no ${name} here.`, { cause })
  }
  return signer
}

export async function loadNobleMlDsa(name: string): Promise<ByteScheme> {
  const { ml_dsa44, ml_dsa65, ml_dsa87 } = await import('@noble/post-quantum/ml-dsa.js')
  return fromNoble({ 'ML-DSA-44': ml_dsa44, 'ML-DSA-65': ml_dsa65, 'ML-DSA-87': ml_dsa87 }[name]!)
}

/** Ethereum's form, r‖s‖v over a 32-byte hash. Keys are uncompressed, which spares the verifier a square root. */
export function nobleSecp256k1(): ByteScheme {
  secp.hashes.hmacSha256 ??= (key, message) => hmac(sha256, key, message)
  return {
    keygen() {
      const secretKey = secp.utils.randomSecretKey()
      return { secretKey, publicKey: secp.getPublicKey(secretKey, false) }
    },
    sign(hash, secretKey) {
      const signature = secp.sign(hash, secretKey, { prehash: false, format: 'recovered' })
      const v = 27 + signature[0]!
      signature.copyWithin(0, 1)[64] = v
      return signature
    },
    verify: (hash, signature, publicKey) => secp.verify(signature.subarray(0, 64), hash, publicKey, { prehash: false }),
  }
}
