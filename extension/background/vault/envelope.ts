import { isJsonObject, parseJson } from '../../core/input/json-object.ts'
import { aesGcm, deriveKey, fromBase64, randomBase64, toBase64, type Kdf } from './cipher.ts'
import { WrongPasswordError } from './errors.ts'

const VERSION = 1

type Header = { format: 'twofold-vault' | 'twofold-backup'; version: number; revision: number; kdf: Kdf; iv: string }
export type Envelope = Header & { data: string; checksum: string }

/** Why something is no envelope that this version can open. */
export type Fault = 'damaged' | 'newer' | 'excessive'

/** JSON with sorted keys, so that reformatting a file changes neither its checksum nor its authenticated header. */
function canonical(value: object): string {
  return JSON.stringify(value, (_key, inner: unknown) =>
    isJsonObject(inner) ? Object.fromEntries(Object.entries(inner).sort(([a], [b]) => (a < b ? -1 : 1))) : inner,
  )
}

/** Needs no password, and so tells damage from a wrong one. Every version must keep this definition. */
async function checksumOf(fields: object): Promise<string> {
  return toBase64(new Uint8Array(await crypto.subtle.digest('SHA-256', new TextEncoder().encode(canonical(fields)))))
}

export async function sealEnvelope(
  contents: unknown,
  { format, revision, kdf, key }: Pick<Header, 'format' | 'revision' | 'kdf'> & { key: string },
): Promise<Envelope> {
  const json = JSON.stringify(contents)
  if (json === undefined) throw new TypeError('The contents to seal are not JSON.')
  const header: Header = { format, version: VERSION, revision, kdf, iv: randomBase64(12) }
  const plain = new TextEncoder().encode(json)
  const data = toBase64(await aesGcm('encrypt', { key, iv: header.iv, header: canonical(header) }, plain))
  plain.fill(0)
  return { ...header, data, checksum: await checksumOf({ ...header, data }) }
}

const within = (value: unknown, min: number, max: number) =>
  Number.isInteger(value) && (value as number) >= min && (value as number) <= max
const isBase64 = (value: unknown, min: number, max = Infinity) =>
  typeof value === 'string' &&
  within(value.length, min, max) &&
  value.length % 4 === 0 &&
  /^[A-Za-z\d+/]+={0,2}$/.test(value)

/** Checks an envelope, given as JSON text or parsed, without any password. */
export async function readEnvelope(stored: unknown): Promise<Envelope | Fault> {
  const value = typeof stored === 'string' ? parseJson(stored) : stored
  if (!isJsonObject(value)) return 'damaged'
  const { checksum, ...fields } = value
  if (checksum !== (await checksumOf(fields).catch(() => NaN))) return 'damaged'
  if (within(value.version, VERSION + 1, Infinity)) return 'newer'

  const { format, version, revision, kdf, iv, data } = value
  if ((format !== 'twofold-vault' && format !== 'twofold-backup') || version !== VERSION) return 'damaged'
  if (!isJsonObject(kdf) || kdf.name !== 'argon2id' || !isBase64(kdf.salt, 24, 88)) return 'damaged'
  if (!within(revision, 0, Number.MAX_SAFE_INTEGER) || !isBase64(iv, 16, 16) || !isBase64(data, 24)) return 'damaged'
  if (!within(kdf.kib, 64, Infinity) || !within(kdf.passes, 1, Infinity) || !within(kdf.lanes, 1, 8)) return 'damaged'
  // A file chooses these, so they are bounded before any memory is taken.
  if (!within(kdf.kib, 64, 256 * 1024) || !within(kdf.passes, 1, 10)) return 'excessive'
  return value as Envelope
}

/** The newest intact copy. A copy from a later version bars the others, since writing would destroy it. */
export function newestEnvelope(copies: (Envelope | Fault)[]): Envelope | Fault {
  if (copies.includes('newer')) return 'newer'
  const intact = copies.filter((copy) => typeof copy !== 'string').sort((a, b) => b.revision - a.revision)
  return intact[0] ?? (copies.includes('excessive') ? 'excessive' : 'damaged')
}

/** The contents, or undefined if `key` does not open the envelope. */
export async function openEnvelope(envelope: Envelope, key: string): Promise<unknown> {
  const { data, checksum, ...header } = envelope
  try {
    const plain = await aesGcm('decrypt', { key, iv: header.iv, header: canonical(header) }, fromBase64(data))
    const json = new TextDecoder().decode(plain)
    plain.fill(0)
    return JSON.parse(json)
  } catch {
    return undefined
  }
}

export async function openWithPassword(
  envelope: Envelope,
  password: string,
): Promise<{ contents: unknown; key: string }> {
  if (!password) throw new WrongPasswordError()
  const key = await deriveKey(password, envelope.kdf)
  const contents = await openEnvelope(envelope, key)
  if (contents === undefined) throw new WrongPasswordError()
  return { contents, key }
}
