import * as z from 'zod/mini'
import { InputError } from '../../core/input/errors.ts'
import { VaultWriteError } from './errors.ts'
import { decodeObject, stamp, type Format } from './format.ts'
import { GLANCE_KEY, type StoredGlance } from './glance.ts'
import type { StorageArea } from './store.ts'

const SESSION_KEY = 'vault.session'
const MINUTES_KEY = 'vault.autoLockMinutes'
const DEFAULT_MINUTES = 15
const MAX_MINUTES = 24 * 60
const MINUTE = 60_000

/** `salt` ties the key to the password in force; `since` is the last user activity. Times are in milliseconds. */
export type Session = { key: string; salt: string; since: number; deadline: number }

const SESSION: Format<Session> = {
  what: 'the unlocked key',
  version: 2,
  schema: z.object({ key: z.string(), salt: z.string(), since: z.number(), deadline: z.number() }),
  whenDamaged: 'rebuild',
}

const AUTO_LOCK: Format<{ minutes: number }> = {
  what: 'the auto-lock time',
  version: 2,
  schema: z.object({ minutes: z.int().check(z.gte(1), z.lte(MAX_MINUTES)) }),
  whenDamaged: 'rebuild',
}

async function storedAutoLock(local: StorageArea): Promise<number | undefined> {
  const stored = (await local.get(MINUTES_KEY).catch(() => null))?.[MINUTES_KEY]
  // Version 1 stored the bare number.
  return decodeObject(AUTO_LOCK, typeof stored === 'number' ? { minutes: stored } : stored)?.minutes
}

/** Every unlock reads this, so not even a newer format is an error here. */
export async function readAutoLock(local: StorageArea): Promise<number> {
  return (await storedAutoLock(local).catch(() => undefined)) ?? DEFAULT_MINUTES
}

export async function writeAutoLock(local: StorageArea, minutes: number): Promise<void> {
  if (!AUTO_LOCK.schema.safeParse({ minutes }).success) {
    throw new InputError(`Auto-lock takes a whole number of minutes from 1 to ${MAX_MINUTES}.`)
  }
  // The read refuses a newer format.
  await storedAutoLock(local)
  await local.set({ [MINUTES_KEY]: stamp(AUTO_LOCK, { minutes }) }).catch((cause: unknown) => {
    throw new VaultWriteError(cause)
  })
}

export function endSession(area: StorageArea): Promise<void> {
  return area.remove([SESSION_KEY, GLANCE_KEY])
}

/** Ends a session whose time is up. A clock set back ends it too, since that would otherwise prolong it. */
export async function readSession(area: StorageArea, now: number): Promise<Session | null> {
  const session = decodeObject(SESSION, (await area.get(SESSION_KEY))[SESSION_KEY])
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
  return area.set({ [SESSION_KEY]: stamp(SESSION, { key, salt, since: now, deadline: now + minutes * MINUTE }) })
}
