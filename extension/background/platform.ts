import { clear, createStore, delMany, get, getMany, promisifyRequest, setMany, update, type UseStore } from 'idb-keyval'
import browser from 'webextension-polyfill'
import type { Platform } from './accounts/context.ts'
import type { Progress } from './api/messages.ts'
import type { DurableArea } from './vault/device-store.ts'
import type { StorageArea } from './vault/vault.ts'

export const ALARMS = { outbox: 'outbox', lock: 'lock', recovery: 'recovery' }

/** A recovery takes at least a week. */
const RECOVERY_LOOK_MINUTES = 30
const PROGRESS_EVERY_MS = 100
/** The shortest period that browsers allow. */
const WAKE_EVERY_MINUTES = 0.5

function indexedDbArea(): StorageArea {
  const store = createStore('twofold', 'bulk')
  return {
    async get(keys) {
      const wanted = [keys].flat()
      const values = await getMany<unknown>(wanted, store)
      return Object.fromEntries(wanted.map((key, i) => [key, values[i]]))
    },
    set: (items) => setMany(Object.entries(items), store),
    remove: (keys) => delMany([keys].flat(), store),
  }
}

/** Without `strict`, a browser reports a write as done before the disk has it, and a power cut would undo it. */
function durableArea(): DurableArea {
  const store: UseStore = async (mode, callback) => {
    const request = indexedDB.open('twofold-devices')
    request.onupgradeneeded = () => request.result.createObjectStore('keys')
    const database = await promisifyRequest(request)
    try {
      return await callback(database.transaction('keys', mode, { durability: 'strict' }).objectStore('keys'))
    } finally {
      database.close()
    }
  }
  return {
    get: (key) => get(key, store),
    update: (key, change) => update(key, change, store),
    clear: () => clear(store),
  }
}

export function browserPlatform(): Platform {
  let progressAt = 0
  let waking: boolean | undefined
  return {
    local: browser.storage.local,
    session: browser.storage.session,
    bulk: indexedDbArea(),
    durable: durableArea(),
    now: () => Date.now(),

    progress(message, fraction) {
      if (Date.now() - progressAt < PROGRESS_EVERY_MS) return
      progressAt = Date.now()
      // It fails if no page is open to hear it.
      browser.runtime.sendMessage({ progress: { message, fraction } } satisfies Progress).catch(() => {})
    },

    showRecoveries({ isWatching, needsUser }) {
      void browser.action.setBadgeText({ text: needsUser ? '!' : '' })
      void browser.action.setBadgeBackgroundColor({ color: '#c62828' })
      void browser.action.setTitle({ title: needsUser ? 'Twofold: a recovery needs you' : 'Twofold' })
      if (!isWatching) return void browser.alarms.clear(ALARMS.recovery)
      // Making it anew would put it off each time.
      void browser.alarms
        .get(ALARMS.recovery)
        .then(
          (alarm) => void (alarm ?? browser.alarms.create(ALARMS.recovery, { periodInMinutes: RECOVERY_LOOK_MINUTES })),
        )
    },

    keepWaking(wanted) {
      if (wanted === waking) return
      waking = wanted
      if (wanted) void browser.alarms.create(ALARMS.outbox, { periodInMinutes: WAKE_EVERY_MINUTES })
      else void browser.alarms.clear(ALARMS.outbox)
    },
  }
}

/** Content scripts share the extension's id, but have the URL of their web page. */
export function isOwnPage(sender: browser.Runtime.MessageSender): boolean {
  return sender.id === browser.runtime.id && !!sender.url?.startsWith(browser.runtime.getURL(''))
}
