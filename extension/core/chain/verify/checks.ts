/** The lines of a verdict, in the order in which they are shown. Only an Express operation has `registration`. */
export const CHECK_NAMES = {
  transaction: 'Transaction',
  account: 'Account',
  keyChanges: 'Key changes',
  registration: 'Device key',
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
  /** Set on a failure that the chain lets through: a false post-quantum signature beside a true ECDSA one. */
  forgery?: true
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

export function named(findings: Partial<Record<CheckId, Finding>>): Check[] {
  return (Object.keys(CHECK_NAMES) as CheckId[]).flatMap((id) => {
    const finding = findings[id]
    return finding ? { id, name: CHECK_NAMES[id], ...finding } : []
  })
}

/** The worst of some checks, with its name in its words. */
export function flawAmong(findings: Partial<Record<CheckId, Finding>>): Finding | undefined {
  const flaw = worst(named(findings))
  if (!flaw) return undefined
  const { status, name, detail, forgery } = flaw
  return { status, detail: `${name}: ${detail}`, ...(forgery && { forgery }) }
}

/** Says of `subject` that it was not validly signed `by` someone, or could not be checked, and why. */
export function blamed(subject: string, by: string, flaw: Finding | undefined): Finding | undefined {
  const outcome = flaw?.status === 'failed' ? `was not validly signed by ${by}` : 'could not be checked'
  return flaw && { ...flaw, detail: `${subject} ${outcome}. ${flaw.detail}` }
}
