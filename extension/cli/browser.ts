import { createHash } from 'node:crypto'
import { accessSync, constants } from 'node:fs'
import { delimiter, resolve } from 'node:path'
import manifest from '../../manifest.json' with { type: 'json' }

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

/** The first of `programs` that can be run. Each is a name on PATH or an absolute path. */
export function findProgram(programs: readonly string[]): string | undefined {
  const folders = (process.env.PATH ?? '').split(delimiter).filter(Boolean)
  const suffix = process.platform === 'win32' ? '.exe' : ''
  return programs
    .flatMap((program) => folders.map((folder) => resolve(folder, program + suffix)))
    .find((path) => {
      try {
        accessSync(path, constants.X_OK)
        return true
      } catch {
        return false
      }
    })
}

export function findChromium(): string | undefined {
  return process.env.TWOFOLD_CHROMIUM || findProgram(CHROMIUMS)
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
