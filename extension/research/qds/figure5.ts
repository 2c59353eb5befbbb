import { paperLinkBitsPerSecond } from './keys.ts'

/** The paper's two groups, in bits of security. */
export type Strength = 128 | 256

export const RSA = 'RSA-15360'
export const QDS_KEY_BYTES: Record<Strength, number> = { 128: 256, 256: 512 }

function group(strength: Strength, ids: string[]) {
  const hashBased = ['SHA2', 'SHAKE'].flatMap((hash) => ['f', 's'].map((size) => ({ hash, size, slow: size === 's' })))
  return [
    ...ids.map((id) => ({ id, slow: id === RSA })),
    ...hashBased.map(({ hash, size, slow }) => ({ id: `SPHINCS+-${hash}-${strength}${size}-simple`, slow })),
    ...hashBased.map(({ hash, size, slow }) => ({ id: `SLH_DSA_PURE_${hash}_${strength}${size.toUpperCase()}`, slow })),
  ].map((scheme) => ({ ...scheme, strength }))
}

/** The paper's eighteen schemes and SLH-DSA, by their ids in the benchmark. A `slow` one takes seconds to sign. */
export const figure5Schemes: { id: string; strength: Strength; slow: boolean }[] = [
  ...group(128, ['brainpoolP256r1', 'P-256', 'Ed25519', 'Dilithium2', 'Falcon-512']),
  ...group(256, ['brainpoolP512r1', 'P-521', 'Dilithium5', 'Falcon-1024', RSA]),
]

export type ComparisonPlan = {
  /** Ids from `figure5Schemes`. Q-DS is always measured. */
  schemes: string[]
  messageBytes: number
  runs: number
  maxSecondsPerScheme: number
  linkBitsPerSecond: number
}

export const figure5Plan: ComparisonPlan = {
  schemes: figure5Schemes.map(({ id }) => id).filter((id) => id !== RSA),
  messageBytes: 10_000,
  runs: 1000,
  maxSecondsPerScheme: 1,
  linkBitsPerSecond: paperLinkBitsPerSecond,
}

/** Times are medians. A scheme that failed has `error` in their place. */
export type ComparisonRow = {
  id: string
  strength: Strength
  implementation: string
  keygenMs?: number
  signMs?: number
  verifyMs?: number
  runs?: number
  signatureBytes?: number
  error?: string
}
