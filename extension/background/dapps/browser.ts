import browser from 'webextension-polyfill'
import { createQueue } from '../../core/base/queue.ts'
import { CHANGED, CODES, PORT_NAME, type PortReply, type PortRequest } from '../../provider/wire.ts'
import type { DappsContext } from './context.ts'
import { windowClosed } from './desk.ts'
import { failure } from './errors.ts'
import { serve } from './serve.ts'
import type { ApprovalWindow, Caller } from './state.ts'

// All that the dapp code needs from the browser.

const SIZE = { width: 420, height: 700 }
const NO_ORIGIN = failure(
  CODES.unauthorized,
  'Twofold does not answer pages without an origin, such as sandboxed frames.',
)

export function approvalWindow(): ApprovalWindow {
  const showing = createQueue()
  let entryTab: number | undefined
  return {
    async open() {
      const options = { url: browser.runtime.getURL('approval/index.html'), type: 'popup', ...SIZE } as const
      const {
        left = 0,
        top = 0,
        width = 0,
      } = await browser.windows.getLastFocused().catch(() => ({}) as browser.Windows.Window)
      // Chromium refuses a place that is mostly off the screen.
      const opened = await browser.windows
        .create({ ...options, top, left: left + Math.max(0, width - SIZE.width) })
        .catch(() => browser.windows.create(options))
      return opened.id!
    },
    show: (id, focused) =>
      (focused ? browser.windows.update(id, { focused }) : browser.windows.get(id)).then(Boolean, () => false),
    close: (id) => browser.windows.remove(id).catch(() => {}),
    showEntry: (entryId) =>
      showing(async () => {
        if (entryTab !== undefined) await browser.tabs.remove(entryTab).catch(() => {})
        entryTab = (
          await browser.tabs.create({ url: browser.runtime.getURL(`popup/index.html#result?ids=${entryId}`) })
        ).id
      }),
  }
}

function webOrigin(url: string | undefined): string | null {
  return url && /^https?:\/\//.test(url) ? new URL(url).origin : null
}

/** A sandboxed frame has the URL of its site, but not its origin. */
function callerOf({ origin, url, tab }: browser.Runtime.MessageSender & { origin?: string }): Caller | null {
  if (!origin || origin !== webOrigin(url) || tab?.id === undefined) return null
  const top = webOrigin(tab.url) ?? 'another page'
  return { origin, embedder: top === origin ? null : top, tabId: tab.id }
}

function servePort(wallet: DappsContext, port: browser.Runtime.Port): void {
  const caller = callerOf(port.sender ?? {})
  const gone = new AbortController()
  const reply = (message: PortReply): void => {
    try {
      port.postMessage(message)
    } catch {
      gone.abort()
    }
  }
  port.onDisconnect.addListener(() => (void browser.runtime.lastError, gone.abort()))
  port.onMessage.addListener(async function once(message) {
    port.onMessage.removeListener(once)
    const line = { signal: gone.signal, waiting: () => reply({ waiting: true }) }
    reply({ answer: JSON.stringify(caller ? await serve(wallet, caller, message as PortRequest, line) : NO_ORIGIN) })
  })
}

/** Each frame that has used the provider then asks for its own state, so no state can reach the wrong origin. */
async function hintAtChange(): Promise<void> {
  for (const { id } of await browser.tabs.query({ url: ['http://*/*', 'https://*/*'], discarded: false })) {
    browser.tabs.sendMessage(id!, CHANGED).catch(() => {})
  }
}

/** By default, content scripts can read local storage, which holds the encrypted vault and the node's URL. */
async function hideStorage(): Promise<void> {
  const local = browser.storage.local as { setAccessLevel?(options: { accessLevel: string }): Promise<void> }
  await local.setAccessLevel?.({ accessLevel: 'TRUSTED_CONTEXTS' })
}

export function serveDapps(wallet: DappsContext): void {
  browser.runtime.onConnect.addListener((port) =>
    port.name === PORT_NAME ? servePort(wallet, port) : port.disconnect(),
  )
  browser.windows.onRemoved.addListener((id) => void windowClosed(wallet, id))
  browser.storage.onChanged.addListener(({ sites, settings, 'vault.session': session }) => {
    const lockChanged = session && !(session.oldValue && session.newValue)
    if (sites || settings || lockChanged) void hintAtChange()
  })
  // Firefox and older versions of Chromium cannot do this.
  hideStorage().catch(() => {})
}
