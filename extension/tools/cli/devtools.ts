import type { Readable, Writable } from 'node:stream'
import { setTimeout as sleep } from 'node:timers/promises'

export type Send = <Result>(method: string, params?: object, sessionId?: string) => Promise<Result>

const ATTEMPTS = 300
const PAUSE_MS = 200

/** Chromium's --remote-debugging-pipe: JSON messages, each ended by a zero byte. No other program can reach it. */
export function connect(toBrowser: Writable, fromBrowser: Readable): Send {
  const waiting = new Map<number, (reply: { result?: unknown }) => void>()
  let lastId = 0
  let unread = ''
  // A browser that has gone is noticed by its exit.
  for (const pipe of [toBrowser, fromBrowser]) pipe.on('error', () => {})
  fromBrowser.setEncoding('utf8').on('data', (chunk: string) => {
    const messages = `${unread}${chunk}`.split('\0')
    unread = messages.pop()!
    for (const reply of messages.map((message) => JSON.parse(message))) waiting.get(reply.id)?.(reply)
  })
  return <Result>(method: string, params = {}, sessionId?: string) =>
    new Promise<Result>((resolve, reject) => {
      waiting.set(++lastId, ({ result }) =>
        result ? resolve(result as Result) : reject(new Error(`${method} failed.`)),
      )
      toBrowser.write(`${JSON.stringify({ id: lastId, method, params, sessionId })}\0`)
    })
}

/**
 * Without developer mode, Chromium disables an unpacked extension that reloads. The browser's own page sets it, because
 * on macOS and Windows a value written into the profile is taken for tampering and undone.
 */
export async function turnOnDeveloperMode(send: Send): Promise<void> {
  const { targetId } = await send<{ targetId: string }>('Target.createTarget', { url: '', background: true })
  try {
    const sessionId = await attach(send, targetId)
    await send('Page.navigate', { url: 'chrome://extensions' }, sessionId)
    const expression = 'chrome.developerPrivate.updateProfileConfiguration({ inDeveloperMode: true })'
    const reply = await send<object>('Runtime.evaluate', { expression, awaitPromise: true }, sessionId)
    if ('exceptionDetails' in reply) throw new Error('Developer mode was refused.')
  } finally {
    await send('Target.closeTarget', { targetId })
  }
}

/**
 * Shows an extension's page in the browser's blank tab. Given on the command line, the page would be asked for before
 * the extension has loaded, and stay blocked.
 */
export async function showWhenLoaded(send: Send, url: string): Promise<void> {
  let sessionId: string | undefined
  for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
    sessionId ??= await attachToBlankTab(send)
    if (sessionId && !(await send<{ errorText?: string }>('Page.navigate', { url }, sessionId)).errorText) {
      return send('Target.detachFromTarget', { sessionId })
    }
    await sleep(PAUSE_MS, undefined, { ref: false })
  }
  throw new Error('The extension did not load.')
}

async function attachToBlankTab(send: Send): Promise<string | undefined> {
  const { targetInfos } = await send<{ targetInfos: { targetId: string; type: string; url: string }[] }>(
    'Target.getTargets',
  )
  const tab = targetInfos.find(({ type, url }) => type === 'page' && url === 'about:blank')
  return tab && attach(send, tab.targetId)
}

async function attach(send: Send, targetId: string): Promise<string> {
  return (await send<{ sessionId: string }>('Target.attachToTarget', { targetId, flatten: true })).sessionId
}
