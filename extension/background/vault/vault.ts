import { TwofoldError } from '../../core/base/errors.ts'
import { createQueue } from '../../core/base/queue.ts'
import { newKey, type Kdf } from './cipher.ts'
import { openEnvelope, openWithPassword, sealEnvelope } from './envelope.ts'
import { DamagedVaultError, LockedError } from './errors.ts'
import { endSession, readAutoLock, readSession, writeAutoLock, writeGlance, writeSession } from './session.ts'
import {
  copiesSetAside,
  loadVault,
  mirrorVault,
  rawCopy,
  saveVault,
  setVaultAside,
  type StorageArea,
  type Stored,
} from './store.ts'

export { DamagedVaultError, LockedError, VaultWriteError, WrongPasswordError } from './errors.ts'
export type { StorageArea } from './store.ts'

export type VaultStatus = 'empty' | 'locked' | 'unlocked' | 'damaged'

export type Vault<T> = {
  /** Checks the stored copies and the deadline, and decrypts nothing. */
  status(): Promise<VaultStatus>
  /** Leaves the vault unlocked. Refuses if anything is stored, even if it is damaged. */
  create(password: string, contents: T): Promise<void>
  unlock(password: string): Promise<void>
  lock(): Promise<void>
  /** A fresh copy of the contents. Reading is not activity. */
  read(): Promise<T>
  /** Changes run one at a time, and are stored before they resolve. `change` may read, but not await another change. */
  update(change: (contents: T) => T | Promise<T>): Promise<T>
  /** Throws `WrongPasswordError` unless the password is right. */
  checkPassword(password: string): Promise<void>
  changePassword(old: string, next: string): Promise<void>
  /** User activity: moves the deadline, unless it has passed. */
  touch(): Promise<void>
  setAutoLockMinutes(minutes: number): Promise<void>
  autoLockMinutes(): Promise<number>
  /** When the vault locks, in milliseconds since 1970; null if it is locked. Asking after that time drops the key. */
  deadline(): Promise<number | null>
  /** Leaves `json` for the popup until the vault locks. Does nothing if it is locked already. */
  leaveGlance(json: string): Promise<void>
  /** The stored copies, still encrypted, as the text of a file that `openBackup` takes. */
  rawCopy(): Promise<string>
  /** Moves the vault to another storage key, so that a new one can be created. Nothing is deleted. */
  setAside(): Promise<void>
  /** The raw copies of the vaults that were set aside, oldest first. */
  copiesSetAside(): Promise<string[]>
}

/** Between the contents and what is encrypted. Each way may throw, and nothing is then changed. */
export interface Codec<T> {
  open(stored: unknown): T
  close(contents: T): unknown
}

/** Holds no state but its queues, so the worker may die at any time. Make one per storage area. */
export function createVault<T>(
  options: { local: StorageArea; session: StorageArea; now?: () => number },
  codec: Codec<T> = { open: (stored) => stored as T, close: (contents) => contents },
): Vault<T> {
  const { local, session, now = () => Date.now() } = options
  // `changing` spans a whole change, with its key derivation or callback. `storing` spans only storage calls, so that
  // locking and reading never wait for those, and never see a change half written.
  const changing = createQueue()
  const storing = createQueue()

  async function load(): Promise<Stored> {
    const stored = await loadVault(local)
    if (!stored) throw new TwofoldError('There is no wallet here yet. Create or restore one first.')
    return stored
  }

  async function keyFor({ envelope }: Stored): Promise<string | null> {
    const open = await readSession(session, now())
    return open?.salt === envelope.kdf.salt ? open.key : null
  }

  async function startSession(key: string, salt: string): Promise<void> {
    await writeSession(session, { key, salt }, now(), await readAutoLock(local))
  }

  async function touch(): Promise<void> {
    const open = await readSession(session, now())
    if (open) await startSession(open.key, open.salt)
  }

  async function openUnlocked() {
    const { stored, key } = await storing(async () => {
      const stored = await load()
      return { stored, key: await keyFor(stored) }
    })
    if (!key) throw new LockedError()
    const contents = await openEnvelope(stored.envelope, key)
    if (contents === undefined) throw new DamagedVaultError()
    return { stored, key, contents: codec.open(contents) }
  }

  async function openWith(password: string) {
    const stored = await storing(load)
    const { key, contents } = await openWithPassword(stored.envelope, password)
    return { stored, key, contents: codec.open(contents) }
  }

  async function save(contents: T, secret: { kdf: Kdf; key: string }, previous: Stored | null): Promise<void> {
    const revision = (previous?.envelope.revision ?? 0) + 1
    const envelope = await sealEnvelope(codec.close(contents), { format: 'twofold-vault', revision, ...secret })
    await saveVault(local, envelope, previous)
  }

  return {
    status: () =>
      storing(async () => {
        try {
          const stored = await loadVault(local)
          return !stored ? 'empty' : (await keyFor(stored)) ? 'unlocked' : 'locked'
        } catch (error) {
          if (error instanceof DamagedVaultError) return 'damaged'
          throw error
        }
      }),

    create: (password, contents) =>
      changing(async () => {
        if (await storing(() => loadVault(local))) {
          throw new TwofoldError('A wallet already exists here, and it was not overwritten. Unlock it instead.')
        }
        const secret = await newKey(password)
        await storing(async () => {
          await save(contents, secret, null)
          await startSession(secret.key, secret.kdf.salt)
        })
      }),

    unlock: (password) =>
      changing(async () => {
        const { stored, key } = await openWith(password)
        await storing(async () => {
          await mirrorVault(local, stored)
          await startSession(key, stored.envelope.kdf.salt)
        })
      }),

    update: (change) =>
      changing(async () => {
        const { stored, key, contents } = await openUnlocked()
        const next = await change(contents)
        await storing(() => save(next, { kdf: stored.envelope.kdf, key }, stored))
        return next
      }),

    changePassword: (old, next) =>
      changing(async () => {
        const { stored, contents } = await openWith(old)
        const secret = await newKey(next)
        await storing(async () => {
          const wasUnlocked = await keyFor(stored)
          await save(contents, secret, stored)
          if (wasUnlocked) await startSession(secret.key, secret.kdf.salt)
        })
      }),

    setAutoLockMinutes: (minutes) =>
      storing(async () => {
        await writeAutoLock(local, minutes)
        await touch()
      }),

    setAside: () =>
      changing(() =>
        storing(async () => {
          await setVaultAside(local)
          await endSession(session)
        }),
      ),

    lock: () => storing(() => endSession(session)),
    read: async () => (await openUnlocked()).contents,
    checkPassword: async (password) => void (await openWith(password)),
    touch: () => storing(touch),
    autoLockMinutes: () => readAutoLock(local),
    deadline: () => storing(async () => (await readSession(session, now()))?.deadline ?? null),
    leaveGlance: (json) => storing(() => writeGlance(session, json, now())),
    rawCopy: () => storing(() => rawCopy(local)),
    copiesSetAside: () => storing(() => copiesSetAside(local)),
  }
}
