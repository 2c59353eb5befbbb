import { InputError } from '../../core/input/errors.ts'
import { decodeTextFile, MIB } from '../../core/input/file-text.ts'
import { isJsonObject, notJson, parseJson } from '../../core/input/json-object.ts'
import { newKey } from './cipher.ts'
import { newestEnvelope, openWithPassword, readEnvelope, sealEnvelope, type Fault } from './envelope.ts'

/** Well above the browser's 10 MB of storage, which a raw copy holds whole. */
export const BACKUP_LIMIT = 24 * MIB
/** A backup has a few dozen values. The bound keeps a huge or deep structure from being built. */
const MAX_VALUES = 1000

export const REFUSALS: Record<Fault, string> = {
  damaged: 'The backup is damaged: it was cut short or changed. Use another copy, or restore from your phrase.',
  newer: 'The backup is from a newer version of Twofold. Update Twofold, then try again.',
  excessive: 'The backup asks for more memory or time than Twofold ever uses, so it was not opened.',
}

/** The text of a backup file. */
export async function sealBackup(contents: unknown, password: string): Promise<string> {
  const envelope = await sealEnvelope(contents, { format: 'twofold-backup', revision: 0, ...(await newKey(password)) })
  return `${JSON.stringify(envelope, null, 2)}\n`
}

/** The contents of a backup file or of a vault's raw copy. The caller checks their shape. */
export async function openBackup(file: Uint8Array, password: string): Promise<unknown> {
  const text = decodeTextFile(file, { limit: BACKUP_LIMIT, what: 'backup file' })
  if (!/twofold-(backup|vault|raw-copy)|argon2id/i.test(text)) {
    const hint = /"ciphertext"/i.test(text) ? 'It looks like a keystore: import it as one.' : 'Choose another file.'
    throw new InputError(`This is not a backup made by Twofold. ${hint}`)
  }
  if (text.split(/[{[,]/, MAX_VALUES + 1).length > MAX_VALUES) throw new InputError(REFUSALS.damaged)
  const json = parseJson(text)
  if (!isJsonObject(json)) throw new InputError(`${notJson('backup')} Or restore from your phrase.`)
  const copies = json.format === 'twofold-raw-copy' && Array.isArray(json.copies) ? json.copies.slice(0, 2) : [json]
  const envelope = newestEnvelope(await Promise.all(copies.map(readEnvelope)))
  if (typeof envelope !== 'string') return (await openWithPassword(envelope, password)).contents
  const isNewer = typeof json.version === 'number' && json.version > 1
  throw new InputError(REFUSALS[isNewer ? 'newer' : envelope])
}
