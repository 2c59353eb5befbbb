import { KeyReuseError } from '../../qds/protocol.ts'

// The fingerprints of imported keys that have signed. They outlive the page, as the files do.

const STORAGE_KEY = 'twofold/qds-used-keys'
const remembered = new Set<string>()

export function usedKeys(): string[] {
  try {
    for (const fingerprint of localStorage.getItem(STORAGE_KEY)?.match(/\w+/g) ?? []) remembered.add(fingerprint)
  } catch {
    // Storage is switched off, which `spendKeys` reports.
  }
  return [...remembered]
}

/** Call before a signature is shown. Returns false if the keys will be remembered only until the page is closed. */
export function spendKeys(fingerprints: string[]): boolean {
  const used = new Set(usedKeys())
  if (fingerprints.some((fingerprint) => used.has(fingerprint))) {
    throw new KeyReuseError('Another tab has just signed with these keys, and a key signs once. Sign again.')
  }
  for (const fingerprint of fingerprints) remembered.add(fingerprint)
  try {
    localStorage.setItem(STORAGE_KEY, [...remembered].join(' '))
    return true
  } catch {
    return false
  }
}
