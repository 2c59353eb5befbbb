import { findScheme } from '../../../wasm/schemes.ts'
import { isMlDsa, type KeyChoice } from './choice.ts'

const PROTECTION_ORDER = ['classical', 'anchored', 'enforced']

/** Each way in which `next` protects less than `present`, as the end of a sentence. Empty if there is none. */
export function weakenings(present: KeyChoice, next: KeyChoice): string[] {
  const losses: string[] = []
  if (PROTECTION_ORDER.indexOf(next.protection) < PROTECTION_ORDER.indexOf(present.protection)) {
    losses.push(
      present.protection === 'enforced'
        ? 'the ECDSA key alone will be able to move the funds'
        : 'no post-quantum signature will be recorded, so the verifier cannot expose a theft',
    )
  }
  if (present.protection === 'classical' || next.protection === 'classical') return losses

  if (present.mode === 'hybrid' && next.mode === 'single') {
    losses.push(
      next.protection === 'enforced'
        ? `without ECDSA beside it, the ${next.algorithm} key alone, or a flaw in that algorithm, will be able to move the funds`
        : `operations will carry one signature, of ${next.algorithm}, in place of two`,
    )
  }
  const before = findScheme(present.algorithm)?.level ?? 0
  const after = findScheme(next.algorithm)?.level ?? 0
  if (after < before) losses.push(`the NIST security category falls from ${before} to ${after}`)
  if (isMlDsa(present.algorithm) && !isMlDsa(next.algorithm)) {
    losses.push(`${next.algorithm} is not a finished standard, as ML-DSA is`)
  }
  return losses
}

/** The same as one sentence, or null. */
export function weakeningWarning(present: KeyChoice, next: KeyChoice): string | null {
  const losses = weakenings(present, next)
  return losses.length > 0 ? `The new keys protect less than the present ones: ${losses.join('; ')}.` : null
}

/** Where keys that have ruled before came from, which says who else may have them. */
export const KEY_ORIGINS = {
  phrase: 'Derived from your recovery phrase',
  here: 'Made in this wallet earlier',
  file: 'From a file or an earlier version, so whoever made that file may have them',
}
