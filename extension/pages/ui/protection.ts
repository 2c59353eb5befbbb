import type { KeyChoice, Protection } from '../../core/protocol/choice.ts'
import type { OwnerKind } from '../../core/protocol/keys.ts'

/** The words for each protection, the same on every screen. */
export const PROTECTIONS: Record<Protection, { name: string; meaning: string }> = {
  enforced: {
    name: 'Enforced',
    meaning:
      'The chain itself checks the post-quantum signature. The account sends nothing without it, but a spender that you have approved needs no signature.',
  },
  anchored: {
    name: 'Anchored',
    meaning:
      'The chain records the post-quantum signature but does not check it. The ECDSA key alone can move the funds, and the verifier exposes that afterwards.',
  },
  classical: {
    name: 'Classical',
    meaning: 'The chain checks ECDSA only, as for an ordinary address.',
  },
}

/** The words for the owner's half of a signature, by the owner's kind. */
export const OWNER_NAMES: Record<OwnerKind, string> = { key: 'ECDSA', passkey: 'passkey', hardware: 'hardware wallet' }

/** "ML-DSA-65 + ECDSA" or "ML-DSA-65 + passkey" in hybrid mode, else the one algorithm. */
export function algorithmsOf(
  { algorithm, mode }: Pick<KeyChoice, 'algorithm' | 'mode'>,
  owner: OwnerKind = 'key',
): string {
  return mode === 'hybrid' ? `${algorithm} + ${OWNER_NAMES[owner]}` : algorithm
}
