import type { SchemeInfo } from './schemes.ts'

export interface KeyPair {
  publicKey: Uint8Array<ArrayBuffer>
  secretKey: Uint8Array<ArrayBuffer>
}

export interface VerifyOptions {
  /** FIPS 204's context string, at most 255 bytes. ML-DSA only. */
  context?: Uint8Array
}

export interface SignOptions extends VerifyOptions {
  /** FIPS 204's 32 random bytes; fresh by default, all zero for the deterministic variant. ML-DSA only. */
  rnd?: Uint8Array
  /** 32 bytes that make the signature differ from RFC 6979's deterministic one. ECDSA only. */
  extraEntropy?: Uint8Array
}

export interface PreparedVerifier {
  verify(message: Uint8Array, signature: Uint8Array, options?: VerifyOptions): boolean
}

export interface PreparedSigner {
  sign(message: Uint8Array, options?: SignOptions): Uint8Array<ArrayBuffer>
  /** Wipes its copy of the key. It signs no more. */
  destroy(): void
}

export interface Scheme {
  readonly info: SchemeInfo
  /** `seed` is 32 bytes: ξ for ML-DSA, the secret key itself for ECDSA. Other families refuse one. */
  keygen(seed?: Uint8Array): KeyPair
  /** LMS counts its signatures in `secretKey`, in place. Never sign with a copy or an older state of such a key. */
  sign(message: Uint8Array, secretKey: Uint8Array, options?: SignOptions): Uint8Array<ArrayBuffer>
  /** False, not an error, for a malformed signature, key or context. */
  verify(message: Uint8Array, signature: Uint8Array, publicKey: Uint8Array, options?: VerifyOptions): boolean
  /** For many signatures under one key. ML-DSA expands the key once; other families gain nothing. Nothing to free. */
  prepareVerifier(publicKey: Uint8Array): PreparedVerifier
  /** The same for signing. It holds a copy of the secret, so destroy it after use. LMS refuses. */
  prepareSigner(secretKey: Uint8Array): PreparedSigner
}

/** What an implementation provides. Its arguments have been checked against the scheme's row. */
export interface Engine {
  keygen(seed: Uint8Array | undefined): KeyPair
  sign(message: Uint8Array, secretKey: Uint8Array, context: Uint8Array, rnd?: Uint8Array): Uint8Array<ArrayBuffer>
  verify(message: Uint8Array, signature: Uint8Array, publicKey: Uint8Array, context: Uint8Array): boolean
  prepare?(publicKey: Uint8Array): (message: Uint8Array, signature: Uint8Array, context: Uint8Array) => boolean
  prepareSecret?(secretKey: Uint8Array): PreparedSecret
}

export interface PreparedSecret {
  /** All that it keeps of the key and that must be wiped. */
  secret: Uint8Array
  sign(message: Uint8Array, context: Uint8Array, rnd?: Uint8Array): Uint8Array<ArrayBuffer>
}

export type Shake256 = (input: Uint8Array, outputLength: number) => Uint8Array<ArrayBuffer>

export interface LmsSignOptions {
  /** How many randomisers to try. A message over 4,096 bytes gets one, whatever this says. */
  tries?: number
  /** Fixes the RFC's 24-byte C, for known-answer tests. */
  randomiser?: Uint8Array
}

/** LMS-SHA256-192 without state. Two signatures of one leaf, even of one message, let others forge. */
export interface Lms {
  /**
   * Fresh randomness, unless `from` gives the RFC's 16-byte I and 24-byte SEED (Appendix A). `secretKey` holds those,
   * the root and 64 inner nodes, in 1,600 bytes. It holds no count of leaves.
   */
  keygen(from?: { id: Uint8Array; seed: Uint8Array }): KeyPair
  /** The caller must never pass one leaf twice. Keeps the randomiser that leaves a verifier the fewest chain steps. */
  sign(message: Uint8Array, secretKey: Uint8Array, leaf: number, options?: LmsSignOptions): Uint8Array<ArrayBuffer>
  /** False, not an error, for a malformed signature or key. */
  verify(message: Uint8Array, signature: Uint8Array, publicKey: Uint8Array): boolean
}
