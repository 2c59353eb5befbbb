import browser from 'webextension-polyfill'
import { createWallet } from './api/handlers/context.ts'
import { createHandlers, respond } from './api/handlers/router.ts'
import type { Request } from './api/messages.ts'
import { approvalWindow, serveDapps } from './dapps/browser.ts'
import { ALARMS, browserPlatform, isOwnPage } from './platform.ts'

const wallet = createWallet({ ...browserPlatform(), window: approvalWindow() })
const handlers = createHandlers(wallet)
serveDapps(wallet)

/** The vault refuses after its deadline in any case. The alarm also takes the key out of session storage on time. */
async function scheduleLock(): Promise<void> {
  const deadline = await wallet.vault.deadline()
  if (deadline !== null) await browser.alarms.create(ALARMS.lock, { when: deadline })
}

const MOVES_DEADLINE = /^(wallet\.(create|unlock|touch|setAutoLock|changePassword)|backup\.restore)$/

browser.runtime.onMessage.addListener((message: unknown, sender: browser.Runtime.MessageSender) => {
  const request = message as Request | null
  if (!isOwnPage(sender) || typeof request?.message !== 'string') return undefined
  return respond(handlers, request).finally(() => MOVES_DEADLINE.test(request.message) && void scheduleLock())
})

browser.alarms.onAlarm.addListener(({ name }) => void (name === ALARMS.lock ? scheduleLock() : wallet.tracker.resume()))

// The listener makes the browser start the worker with the browser. Every start takes up the open payments.
browser.runtime.onStartup.addListener(() => {})
void wallet.tracker.resume()
