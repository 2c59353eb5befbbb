import { checked } from './checked.ts'
import { UnknownSchemeError } from './errors.ts'
import { loadLiboqs } from './liboqs.ts'
import { loadMlDsa } from './ml-dsa.ts'
import { remembered } from './modules.ts'
import { findScheme, schemes, type SchemeInfo } from './schemes.ts'
import { loadSecp256k1 } from './secp256k1.ts'
import type { Scheme } from './types.ts'

export { maxMessageLength } from './checked.ts'
export * from './errors.ts'
export * from './schemes.ts'
export { loadShake256 } from './shake.ts'
export type { KeyPair, PreparedVerifier, Scheme, Shake256, SignOptions, VerifyOptions } from './types.ts'

function infoOf(name: string): SchemeInfo {
  const info = findScheme(name)
  if (info) return info
  const known = schemes.map((scheme) => scheme.name).join(', ')
  throw new UnknownSchemeError(`Unknown signature scheme "${String(name).slice(0, 64)}". Choose one of: ${known}.`)
}

/** The fastest implementation of a liboqs name, or of `ECDSA`: secp256k1 over a 32-byte hash, as r‖s‖v with low s. */
export const loadScheme: (name: string) => Promise<Scheme> = remembered(async (name) => {
  const info = infoOf(name)
  if (info.implementation === 'libsecp256k1') return checked(info, await loadSecp256k1())
  if (info.implementation === 'twofold-simd') return checked(info, await loadMlDsa(info))
  return loadStockScheme(name)
})

/** Unmodified third-party code. It differs from `loadScheme` for ML-DSA only, where it is the second opinion. */
export const loadStockScheme: (name: string) => Promise<Scheme> = remembered(async (name) => {
  const info = infoOf(name)
  if (info.implementation === 'libsecp256k1') return loadScheme(name)
  const implementation = info.implementation === 'twofold-simd' ? 'liboqs' : info.implementation
  return checked({ ...info, implementation }, await loadLiboqs(info))
})
