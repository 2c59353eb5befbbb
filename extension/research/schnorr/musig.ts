import { schnorr } from '@noble/curves/secp256k1.js'
import {
  IndividualPubkey,
  keyAggExport,
  keyAggregate,
  nonceAggregate,
  nonceGen,
  Session,
} from '@scure/btc-signer/musig2.js'
import { requireInteger } from '../base/parameters.ts'

export const mostSigners = 1000

/** All that the signers publish in one MuSig2 (BIP-327) session. The lists are in the order of the signers. */
export type MusigTranscript = {
  publicKeys: Uint8Array[]
  /** 32 bytes: an ordinary BIP-340 public key. */
  aggregateKey: Uint8Array
  publicNonces: Uint8Array[]
  aggregateNonce: Uint8Array
  partialSignatures: Uint8Array[]
  /** 64 bytes: an ordinary BIP-340 signature. */
  signature: Uint8Array
}

/** The order of the 33-byte keys matters, as in BIP-327. */
export function musigAggregateKey(publicKeys: Uint8Array[]): Uint8Array {
  requireInteger('The number of signers', publicKeys.length, 1, mostSigners)
  return keyAggExport(keyAggregate(publicKeys))
}

/** Plays both rounds for every signer. Nonces are fresh and never leave this call, so none can be used twice. */
export function musigSign(message: Uint8Array, secretKeys: Uint8Array[]): MusigTranscript {
  const publicKeys = secretKeys.map((secretKey) => IndividualPubkey(secretKey))
  const aggregateKey = musigAggregateKey(publicKeys)

  const nonces = secretKeys.map((secretKey, signer) => nonceGen(publicKeys[signer]!, secretKey, aggregateKey, message))
  const publicNonces = nonces.map((nonce) => nonce.public)
  const aggregateNonce = nonceAggregate(publicNonces)

  // `sign` verifies each partial signature before it returns it.
  const session = new Session(aggregateNonce, publicKeys, message)
  const partialSignatures = secretKeys.map((secretKey, signer) => session.sign(nonces[signer]!.secret, secretKey))
  const signature = session.partialSigAgg(partialSignatures)
  return { publicKeys, aggregateKey, publicNonces, aggregateNonce, partialSignatures, signature }
}

/** Plain BIP-340 verification: the verifier cannot tell how many signed. */
export function musigVerify(message: Uint8Array, signature: Uint8Array, aggregateKey: Uint8Array): boolean {
  return signature.length === 64 && aggregateKey.length === 32 && schnorr.verify(signature, message, aggregateKey)
}
