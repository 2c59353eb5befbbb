/** The eight lines of a verdict, in the order in which they are shown. */
export const CHECK_NAMES = {
  transaction: 'Transaction',
  account: 'Account',
  keyChanges: 'Key changes',
  publicKey: 'Given public key',
  hash: 'Signed hash',
  ecdsa: 'ECDSA signature',
  postQuantum: 'Post-quantum signature',
  anchor: 'Anchor',
} as const

export type CheckId = keyof typeof CHECK_NAMES

/** `unknown`: it should have been checked and could not be. `skipped`: it does not apply, and `detail` says why. */
export interface Finding {
  status: 'passed' | 'failed' | 'unknown' | 'skipped'
  detail: string
}

export type Check = Finding & { id: CheckId; name: string }

export const passed = (detail: string): Finding => ({ status: 'passed', detail })
export const failed = (detail: string): Finding => ({ status: 'failed', detail })
export const unknown = (detail: string): Finding => ({ status: 'unknown', detail })
export const skipped = (detail: string): Finding => ({ status: 'skipped', detail })

/** A failure outweighs any doubt. Undefined if there is neither. */
export function worst<T extends Finding>(findings: readonly T[]): T | undefined {
  return findings.find(({ status }) => status === 'failed') ?? findings.find(({ status }) => status === 'unknown')
}

export function verdictOf(findings: readonly Finding[]): 'valid' | 'invalid' | 'unknown' {
  const finding = worst(findings)
  return !finding ? 'valid' : finding.status === 'failed' ? 'invalid' : 'unknown'
}

export function named(findings: Record<CheckId, Finding>): Check[] {
  return (Object.keys(CHECK_NAMES) as CheckId[]).map((id) => ({ id, name: CHECK_NAMES[id], ...findings[id] }))
}
