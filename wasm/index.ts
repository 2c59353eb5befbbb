import { checked } from './checked.ts'
import { UnknownSchemeError } from './errors.ts'
import { loadLiboqs } from './liboqs.ts'
import { verifyLmsPlainly } from './lms-plain.ts'
import { loadCountingLms } from './lms.ts'
import { loadMlDsa } from './ml-dsa.ts'
import { remembered } from './modules.ts'
import { findScheme, schemes, type SchemeInfo } from './schemes.ts'
import { loadSecp256k1 } from './secp256k1.ts'
import type { Scheme } from './types.ts'

export { maxMessageLength } from './checked.ts'
export * from './errors.ts'
export { verifyLmsPlainly } from './lms-plain.ts'
export { leafOf, loadLms } from './lms.ts'
export { loadRecover, type Recover } from './recover.ts'
export * from './schemes.ts'
export { loadShake256 } from './shake.ts'
export type {
  KeyPair,
  Lms,
  LmsSignOptions,
  PreparedSigner,
  PreparedVerifier,
  Scheme,
  Shake256,
  SignOptions,
  VerifyOptions,
} from './types.ts'

function infoOf(name: string): SchemeInfo {
  const info = findScheme(name)
  if (info) return info
  const known = schemes.map((scheme) => scheme.name).join(', ')
  throw new UnknownSchemeError(`Unknown signature scheme "${String(name).slice(0, 64)}". Choose one of: ${known}.`)
}

/** The fastest implementation of a scheme. `ECDSA` is secp256k1 over a 32-byte hash, as r‖s‖v with low s. */
export const loadScheme: (name: string) => Promise<Scheme> = remembered(async (name) => {
  const info = infoOf(name)
  if (info.implementation === 'libsecp256k1') return checked(info, await loadSecp256k1())
  if (info.family === 'LMS') return checked(info, await loadCountingLms())
  if (info.implementation === 'twofold-simd') return checked(info, await loadMlDsa(info))
  return loadStockScheme(name)
})

/**
 * The second opinion on our own C: liboqs for ML-DSA, and for LMS a plain verifier beside the same signer.
 * For every other family it is the same unmodified third-party code as `loadScheme`.
 */
export const loadStockScheme: (name: string) => Promise<Scheme> = remembered(async (name) => {
  const info = infoOf(name)
  if (info.implementation === 'libsecp256k1') return loadScheme(name)
  if (info.family === 'LMS') {
    const engine = { ...(await loadCountingLms()), verify: verifyLmsPlainly }
    return checked({ ...info, implementation: 'twofold-plain' }, engine)
  }
  const implementation = info.implementation === 'twofold-simd' ? 'liboqs' : info.implementation
  return checked({ ...info, implementation }, await loadLiboqs(info))
})
