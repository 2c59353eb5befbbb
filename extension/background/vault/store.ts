import { TwofoldError } from '../../core/base/errors.ts'
import { newestEnvelope, readEnvelope, type Envelope, type Fault } from './envelope.ts'
import { DamagedVaultError, VaultWriteError } from './errors.ts'

/** The part of `browser.storage.local` and `.session` that the vault uses. */
export type StorageArea = {
  get(keys: string | string[]): Promise<Record<string, unknown>>
  set(items: Record<string, unknown>): Promise<void>
  remove(keys: string | string[]): Promise<void>
}

export const COPY_KEYS = ['vault.a', 'vault.b']

/** The newest intact envelope, the key it is stored under, and whether the other copy equals it. */
export type Stored = { envelope: Envelope; key: string; mirrored: boolean }

const unreadable = (cause: unknown) =>
  new DamagedVaultError(
    "The stored wallet cannot be read: the browser's storage is damaged. Nothing was overwritten, and no funds moved. Restart the browser, or restore from your phrase or backup in a new profile.",
    { cause },
  )

async function readCopies(local: StorageArea): Promise<unknown[]> {
  try {
    const items = await local.get(COPY_KEYS)
    return COPY_KEYS.map((key) => items[key])
  } catch (cause) {
    throw unreadable(cause)
  }
}

/** Every request asks for the status, and the stored text seldom changes, so its last check is kept. */
let checked: { copy: unknown; result: Promise<Envelope | Fault> } | undefined

function checkCopy(copy: unknown): Promise<Envelope | Fault> {
  if (typeof copy !== 'string') return readEnvelope(copy)
  if (checked?.copy !== copy) checked = { copy, result: readEnvelope(copy) }
  return checked.result
}

/** Null only if neither copy exists. */
export async function loadVault(local: StorageArea): Promise<Stored | null> {
  const copies = await readCopies(local)
  if (copies.every((copy) => copy === undefined)) return null
  const mirrored = copies[0] === copies[1]
  const envelopes = await Promise.all((mirrored ? [copies[0]] : copies).map(checkCopy))
  const envelope = newestEnvelope(envelopes)
  if (envelope === 'newer') {
    throw new DamagedVaultError('The stored wallet is from a newer version of Twofold. Update Twofold to open it.')
  }
  if (typeof envelope === 'string') throw new DamagedVaultError()
  return { envelope, key: COPY_KEYS[envelopes.indexOf(envelope)]!, mirrored }
}

/** What is read back decides, since a write can fail silently or land in spite of an error. */
async function write(local: StorageArea, key: string, text: string): Promise<void> {
  let failure: { cause: unknown } | undefined
  try {
    await local.set({ [key]: text })
  } catch (cause) {
    failure = { cause }
  }
  const landed = await local.get(key).then(
    (items) => items[key] === text,
    () => !failure,
  )
  if (!landed) throw new VaultWriteError(failure?.cause)
}

/**
 * Writes one copy after the other, the one in force last, so that an intact copy exists at every instant. The change
 * holds once the first is written; a second that stays behind is mended at the next unlock or change.
 */
export async function saveVault(local: StorageArea, envelope: Envelope, previous: Stored | null): Promise<void> {
  const [first, second] = (previous?.key === COPY_KEYS[0] ? COPY_KEYS.toReversed() : COPY_KEYS) as [string, string]
  const text = JSON.stringify(envelope)
  await write(local, first, text)
  try {
    await write(local, second, text)
  } catch {
    if (!previous || previous.envelope.kdf.salt === envelope.kdf.salt) return
    await local.remove(second).catch((cause: unknown) => {
      throw new TwofoldError(
        'The new password is set, but a copy under the old one could not be removed. Unlock with the new password to replace it.',
        { cause },
      )
    })
  }
}

/** Brings a damaged or stale copy up to date. A failure leaves the intact one alone. */
export async function mirrorVault(local: StorageArea, { envelope, key, mirrored }: Stored): Promise<void> {
  const other = COPY_KEYS.find((candidate) => candidate !== key)!
  if (!mirrored) await write(local, other, JSON.stringify(envelope)).catch(() => {})
}

const rawCopyText = (copies: unknown[]) =>
  `${JSON.stringify({ format: 'twofold-raw-copy', copies: copies.filter((copy) => copy !== undefined) }, null, 2)}\n`

const asideKey = (index: number) => `vault.aside.${index + 1}`

/** Every copy that can still be read, exactly as stored and so still encrypted. */
export async function rawCopy(local: StorageArea): Promise<string> {
  const reads = await Promise.allSettled(COPY_KEYS.map(async (key) => (await local.get(key))[key]))
  const copies = reads.map((read) => (read.status === 'fulfilled' ? read.value : undefined))
  if (copies.some((copy) => copy !== undefined)) return rawCopyText(copies)
  const failed = reads.find((read) => read.status === 'rejected')
  throw failed ? unreadable(failed.reason) : new TwofoldError('There is no stored wallet to copy.')
}

/** The raw copies of the vaults that were set aside, oldest first. */
export async function copiesSetAside(local: StorageArea): Promise<string[]> {
  const texts: string[] = []
  for (;;) {
    const key = asideKey(texts.length)
    const text = (await local.get(key).catch((cause: unknown) => Promise.reject(unreadable(cause))))[key]
    if (text === undefined) return texts
    texts.push(String(text))
  }
}

/** The copies are removed only after their raw copy has been written under the next free key. */
export async function setVaultAside(local: StorageArea): Promise<void> {
  const copies = await readCopies(local)
  if (copies.every((copy) => copy === undefined)) return
  await write(local, asideKey((await copiesSetAside(local)).length), rawCopyText([...new Set(copies)]))
  await local.remove(COPY_KEYS).catch((cause: unknown) => {
    throw new VaultWriteError(cause)
  })
}
