import { decodeTlv, encodeTlv } from '../../core/protocol/tlv.ts'
import type { ByteScheme, KeyPair, Signer } from './contender.ts'
import { overHash } from './digest.ts'

type Both<T> = { ecdsa: T; pq: T }

/** Two signatures of one hash in a TLV envelope; both must verify. Encoding and decoding it are part of the time. */
export function hybridSigner(algorithm: string, { ecdsa, pq }: Both<ByteScheme>): Signer<Both<KeyPair>> {
  return overHash({
    keygen: () => ({ ecdsa: ecdsa.keygen(), pq: pq.keygen() }),
    sign: (hash, key) =>
      encodeTlv({
        algorithm,
        ecdsaSignature: ecdsa.sign(hash, key.ecdsa.secretKey),
        pqSignature: pq.sign(hash, key.pq.secretKey),
      }),
    verify(hash, signature, key) {
      const { ecdsaSignature, pqSignature } = decodeTlv(signature)
      return ecdsa.verify(hash, ecdsaSignature!, key.ecdsa.publicKey) && pq.verify(hash, pqSignature!, key.pq.publicKey)
    },
    publicKeyBytes: (key) =>
      encodeTlv({ algorithm, ecdsaPublicKey: key.ecdsa.publicKey, pqPublicKey: key.pq.publicKey }).length,
    unwrap(signature) {
      const { ecdsaSignature, pqSignature } = decodeTlv(signature)
      return [ecdsaSignature!, pqSignature!]
    },
  })
}

/**
 * Signing as the wallet does it: a second implementation verifies each signature before it is released. `verify` is
 * that check alone.
 */
export function checkedAfterSigning(
  algorithm: string,
  first: Both<ByteScheme>,
  second: Both<ByteScheme>,
): Signer<Both<KeyPair>> {
  const signer = hybridSigner(algorithm, first)
  const { verify } = hybridSigner(algorithm, second)
  return {
    ...signer,
    verify,
    sign(message, key) {
      const signature = signer.sign(message, key) as Uint8Array
      if (!verify(message, signature, key)) throw new Error('The second implementation refused a signature.')
      return signature
    },
  }
}
