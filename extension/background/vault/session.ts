import { InputError } from '../../core/input/errors.ts'
import { VaultWriteError } from './errors.ts'
import { GLANCE_KEY, type StoredGlance } from './glance.ts'
import type { StorageArea } from './store.ts'

const SESSION_KEY = 'vault.session'
const MINUTES_KEY = 'vault.autoLockMinutes'
const DEFAULT_MINUTES = 15
const MAX_MINUTES = 24 * 60
const MINUTE = 60_000

/** `salt` ties the key to the password in force; `since` is the last user activity. Times are in milliseconds. */
export type Session = { key: string; salt: string; since: number; deadline: number }

const isMinutes = (value: unknown): value is number =>
  Number.isInteger(value) && (value as number) >= 1 && (value as number) <= MAX_MINUTES

export async function readAutoLock(local: StorageArea): Promise<number> {
  const items = await local.get(MINUTES_KEY).catch(() => null)
  return isMinutes(items?.[MINUTES_KEY]) ? items[MINUTES_KEY] : DEFAULT_MINUTES
}

export async function writeAutoLock(local: StorageArea, minutes: number): Promise<void> {
  if (!isMinutes(minutes)) throw new InputError(`Auto-lock takes a whole number of minutes from 1 to ${MAX_MINUTES}.`)
  await local.set({ [MINUTES_KEY]: minutes }).catch((cause: unknown) => {
    throw new VaultWriteError(cause)
  })
}

export function endSession(area: StorageArea): Promise<void> {
  return area.remove([SESSION_KEY, GLANCE_KEY])
}

/** Ends a session whose time is up. A clock set back ends it too, since that would otherwise prolong it. */
export async function readSession(area: StorageArea, now: number): Promise<Session | null> {
  const session = (await area.get(SESSION_KEY))[SESSION_KEY] as Session | undefined
  if (!session) return null
  if (now < session.deadline && now > session.since - MINUTE) return session
  await endSession(area)
  return null
}

export async function writeGlance(area: StorageArea, json: string, now: number): Promise<void> {
  const session = await readSession(area, now)
  if (session) await area.set({ [GLANCE_KEY]: { json, deadline: session.deadline } satisfies StoredGlance })
}

export function writeSession(
  area: StorageArea,
  { key, salt }: Pick<Session, 'key' | 'salt'>,
  now: number,
  minutes: number,
): Promise<void> {
  return area.set({ [SESSION_KEY]: { key, salt, since: now, deadline: now + minutes * MINUTE } satisfies Session })
}
