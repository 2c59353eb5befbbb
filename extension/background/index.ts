import browser from 'webextension-polyfill'
import { lookForRecoveries } from './accounts/recovery-watch.ts'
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

const watchRecoveries = (): void => void lookForRecoveries(wallet).catch(() => {})

browser.alarms.onAlarm.addListener(({ name }) => {
  if (name === ALARMS.recovery) watchRecoveries()
  else void (name === ALARMS.lock ? scheduleLock() : wallet.tracker.resume())
})

// The browser forgets the icon's badge, and may forget alarms, when it restarts or updates the extension.
browser.runtime.onStartup.addListener(watchRecoveries)
browser.runtime.onInstalled.addListener(watchRecoveries)
// Every start of the worker takes up the open payments.
void wallet.tracker.resume()
