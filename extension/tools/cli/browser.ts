import { createHash } from 'node:crypto'
import { existsSync } from 'node:fs'
import { isAbsolute } from 'node:path'
import manifest from '../../../manifest.json' with { type: 'json' }
import { findProgram } from '../../../wasm/build/system.ts'

/** Chromium's rule: the first half of the key's SHA-256, with the letters a to p as hexadecimal digits. */
export const EXTENSION_ID: string = createHash('sha256')
  .update(Buffer.from(manifest.key, 'base64'))
  .digest('hex')
  .slice(0, 32)
  .replace(/./g, (digit) => 'abcdefghijklmnop'.charAt(parseInt(digit, 16)))

// Branded Chrome comes last: it ignores --load-extension.
const CHROMIUMS = [
  'chromium',
  'chromium-browser',
  '/Applications/Chromium.app/Contents/MacOS/Chromium',
  'brave-browser',
  '/Applications/Brave Browser.app/Contents/MacOS/Brave Browser',
  'google-chrome',
  'google-chrome-stable',
  '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
]

/** The first of `programs` that is there. Each is a name on PATH or an absolute path. */
export function firstInstalled(programs: readonly string[]): string | undefined {
  return programs
    .map((program) => (isAbsolute(program) ? program : findProgram(program)))
    .find((path) => path && existsSync(path))
}

export function findChromium(): string | undefined {
  return process.env.TWOFOLD_CHROMIUM || firstInstalled(CHROMIUMS)
}

/** Keeps the browser itself off the network. */
export const QUIET_FLAGS: readonly string[] = [
  '--no-first-run',
  '--no-default-browser-check',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
  '--disable-quic',
]
