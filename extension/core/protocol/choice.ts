import { walletSchemes } from '../../../wasm/schemes.ts'
import { TwofoldError } from '../base/errors.ts'
import { verifierFor } from './verifiers.ts'

export type Mode = 'single' | 'hybrid'
export type Protection = 'enforced' | 'anchored' | 'classical'

/** What a user picks when making keys. `algorithm` is `ECDSA` or a liboqs name. */
export interface KeyChoice {
  protection: Protection
  algorithm: string
  mode: Mode
}

export const DEFAULT_CHOICE: KeyChoice = { protection: 'enforced', algorithm: 'ML-DSA-65', mode: 'hybrid' }
export const CLASSICAL_CHOICE: KeyChoice = { protection: 'classical', algorithm: 'ECDSA', mode: 'single' }

/** ML-DSA alone is a finished standard, and alone has a standard way from a seed to keys. */
export function isMlDsa(algorithm: string): boolean {
  return algorithm.startsWith('ML-DSA-')
}

/** Whether the recovery phrase alone can bring back keys of this choice. */
export function isDerivable({ algorithm }: Pick<KeyChoice, 'algorithm'>): boolean {
  return algorithm === 'ECDSA' || isMlDsa(algorithm)
}

/** Every configuration that an account can have. */
export const KEY_CHOICES: readonly KeyChoice[] = [
  ...(['enforced', 'anchored'] as const).flatMap((protection) =>
    walletSchemes
      .filter(({ name }) => protection === 'anchored' || verifierFor(name))
      .flatMap(({ name }) => (['hybrid', 'single'] as const).map((mode) => ({ protection, algorithm: name, mode }))),
  ),
  CLASSICAL_CHOICE,
]

/** Whether an account of contract version 2 can have it. */
export function isRootChoice({ protection, mode }: KeyChoice): boolean {
  return protection === 'enforced' && mode === 'hybrid'
}

/** For example `enforced/hybrid/ML-DSA-65`. */
export function choiceId({ protection, mode, algorithm }: KeyChoice): string {
  return `${protection}/${mode}/${algorithm}`
}

export function assertChoice(choice: KeyChoice): void {
  if (KEY_CHOICES.some((known) => choiceId(known) === choiceId(choice))) return
  throw new TwofoldError(
    `There is no ${choice.protection} account with ${choice.algorithm} in ${choice.mode} mode. Enforced takes ML-DSA, ` +
      'Anchored any post-quantum algorithm of the wallet, and Classical only ECDSA in single mode.',
  )
}

export const HYBRID_PREFIX = 'Hybrid-Secp256k1-'

/** The algorithm as it is signed: `ECDSA`, a liboqs name, or `Hybrid-Secp256k1-` and a liboqs name. */
export function signedAlgorithm(keys: Pick<KeyChoice, 'algorithm' | 'mode'> & { ownerKind?: string }): string {
  const { algorithm, mode, ownerKind } = keys
  if (ownerKind === 'passkey') return `Hybrid-P256-${algorithm}`
  return mode === 'hybrid' ? HYBRID_PREFIX + algorithm : algorithm
}
