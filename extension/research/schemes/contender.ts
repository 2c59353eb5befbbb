export const OPERATIONS = ['keygen', 'sign', 'verify'] as const
export type Operation = (typeof OPERATIONS)[number]

type Eventually<T> = T | Promise<T>

/** One implementation of one scheme, in the shape that is timed. `Key` is its key pair, in whatever form it likes. */
export type Signer<Key = unknown> = {
  keygen(): Eventually<Key>
  sign(message: Uint8Array, key: Key): Eventually<Uint8Array>
  verify(message: Uint8Array, signature: Uint8Array, key: Key): Eventually<boolean>
  publicKeyBytes(key: Key): Eventually<number>
  /** The signatures inside an envelope, which are what a transaction would carry. Default: the signature itself. */
  unwrap?(signature: Uint8Array): Uint8Array[]
}

/** Whose code runs. `twofold` is whatever `loadScheme` gives; `prepared` and `checked` are two ways to use it. */
export type Engine =
  'twofold' | 'prepared' | 'checked' | 'liboqs' | 'liboqs-js' | 'noble' | 'noble-curves' | 'webcrypto'

/** A row that the benchmark can measure. */
export type Contender = {
  /** The algorithm's name; for a further implementation of it, `@` and the engine follow. */
  id: string
  algorithm: string
  family: string
  engine: Engine
  implementation: string
  /** For a hybrid, the post-quantum scheme that is paired with ECDSA. */
  hybridOf?: string
  /** NIST's post-quantum security category, or null if a quantum computer breaks the scheme. */
  level: number | null
  /** The operations that are timed. Default: all three. */
  timed?: readonly Operation[]
  /** All calls share one key. Default: each call has another key than the one before. */
  oneKey?: boolean
  /** Set where a key takes minutes: no preset picks such a row, and estimates use this figure, not a trial. */
  keygenSeconds?: number
  /** Caps the digest of a digest-and-sign plan. */
  maxDigestBytes?: number
}

export type KeyPair = { publicKey: Uint8Array; secretKey: Uint8Array }

/** The shape of this project's own schemes, which the peers are adapted to. */
export type ByteScheme = {
  keygen(): KeyPair
  sign(message: Uint8Array, secretKey: Uint8Array): Uint8Array
  verify(message: Uint8Array, signature: Uint8Array, publicKey: Uint8Array): boolean
}

export function signerOf(scheme: ByteScheme): Signer<KeyPair> {
  return {
    keygen: () => scheme.keygen(),
    sign: (message, key) => scheme.sign(message, key.secretKey),
    verify: (message, signature, key) => scheme.verify(message, signature, key.publicKey),
    publicKeyBytes: (key) => key.publicKey.length,
  }
}

/** The noble libraries take the signature first. */
export function fromNoble(noble: ByteScheme): ByteScheme {
  return {
    keygen: () => noble.keygen(),
    sign: (message, secretKey) => noble.sign(message, secretKey),
    verify: (message, signature, publicKey) => noble.verify(signature, message, publicKey),
  }
}
