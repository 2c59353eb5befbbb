import { spawnSync } from 'node:child_process'
import { rmSync } from 'node:fs'
import { join } from 'node:path'
import { EXTENSION_ID, findChromium, QUIET_FLAGS } from './browser.ts'
import { startChild, type Child } from './child.ts'
import { connect, showWhenLoaded, turnOnDeveloperMode } from './devtools.ts'

/** `shown` settles when the wallet's page is in view, or cannot be. */
export type DemoBrowser = Child & { shown: Promise<void> }

/** Opens the wallet in a browser with a profile of its own, or says why that cannot be done here. */
export function openBrowser(extension: string, profile: string): DemoBrowser | { obstacle: string } {
  const needsDisplay = process.platform !== 'darwin' && process.platform !== 'win32'
  if (needsDisplay && !process.env.DISPLAY && !process.env.WAYLAND_DISPLAY) return { obstacle: 'There is no display.' }
  const program = findChromium()
  if (!program) return { obstacle: 'No Chromium was found on PATH or in TWOFOLD_CHROMIUM.' }
  const version = spawnSync(program, ['--version'], { encoding: 'utf8' }).stdout
  if (/^Google Chrome \d/.test(version ?? '')) {
    return { obstacle: 'Google Chrome does not let a command load an extension (Chromium does).' }
  }
  // Chromium keeps running its stored copy of a service worker after a rebuild. The wallet's data is elsewhere.
  rmSync(join(profile, 'Default', 'Service Worker'), { recursive: true, force: true })
  const args = [
    ...QUIET_FLAGS,
    // Chromium refuses to start as root with its sandbox.
    ...(process.getuid?.() === 0 ? ['--no-sandbox'] : []),
    '--hide-crash-restore-bubble',
    `--user-data-dir=${profile}`,
    `--load-extension=${extension}`,
    '--remote-debugging-pipe',
    'about:blank',
  ]
  const browser = startChild(program, args, 2)
  const [toBrowser, fromBrowser] = browser.pipes
  const send = connect(toBrowser!, fromBrowser!)
  const shown = showWhenLoaded(send, `chrome-extension://${EXTENSION_ID}/popup/index.html`).then(() =>
    turnOnDeveloperMode(send).catch(() =>
      console.log('Turn on Developer mode at chrome://extensions, or a reload will disable the wallet.'),
    ),
  )
  return { ...browser, shown }
}
