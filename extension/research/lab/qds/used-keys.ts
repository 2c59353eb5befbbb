import * as z from 'zod/mini'
import { KeyReuseError } from '../../qds/protocol.ts'

// The fingerprints of imported keys that have signed. They outlive the page, as the files do.

const STORAGE_KEY = 'twofold/qds-used-keys'
const FORMAT = 2
const formatShape = z.object({ format: z.int() })
const remembered = new Set<string>()

function storedText(): string {
  try {
    return localStorage.getItem(STORAGE_KEY) ?? ''
  } catch {
    // Storage is switched off, which `spendKeys` reports.
    return ''
  }
}

function isNewer(text: string): boolean {
  try {
    return formatShape.parse(JSON.parse(text)).format > FORMAT
  } catch {
    return false
  }
}

/** Fingerprints are read by their look. That serves version 1's plain list too, and damage loses none that is whole. */
export function usedKeys(): string[] {
  for (const fingerprint of storedText().match(/\b[0-9a-f]{32}\b/g) ?? []) remembered.add(fingerprint)
  return [...remembered]
}

/** Call before a signature is shown. Returns false if the keys will be remembered only until the page is closed. */
export function spendKeys(fingerprints: string[]): boolean {
  if (isNewer(storedText())) {
    if (fingerprints.length === 0) return true
    throw new KeyReuseError('A newer version of Twofold stored which keys have signed. Update Twofold to sign again.')
  }
  const used = new Set(usedKeys())
  if (fingerprints.some((fingerprint) => used.has(fingerprint))) {
    throw new KeyReuseError('Another tab has just signed with these keys, and a key signs once. Sign again.')
  }
  for (const fingerprint of fingerprints) remembered.add(fingerprint)
  try {
    localStorage.setItem(STORAGE_KEY, JSON.stringify({ format: FORMAT, items: [...remembered] }))
    return true
  } catch {
    return false
  }
}
