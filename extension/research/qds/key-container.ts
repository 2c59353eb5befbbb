import { InputError } from '../../core/input/errors.ts'
import { decodeTextFile, MIB } from '../../core/input/file-text.ts'
import { isJsonObject, parseJson, withLowerCaseKeys, type JsonObject } from '../../core/input/json-object.ts'
import type { QkdKey } from './keys.ts'

// The key container of ETSI GS QKD 014: {"keys": [{"key_ID": "<UUID>", "key": "<base64>"}]}. Extensions are ignored.
// No message here quotes the file, since any part of it may be a key.

/** Room for about 30,000 keys of 256 bits. */
export const MAX_KEY_CONTAINER_BYTES = 4 * MIB
const FILE = { limit: MAX_KEY_CONTAINER_BYTES, what: 'key container' }
const EXPECTED = 'A key container is the JSON answer to “Get key”: {"keys": [{"key_ID": …, "key": …}]}.'

/** One container or a list of them. Field names come back in lower case. */
function containersIn(text: string): JsonObject[] {
  if (!text.includes('{')) throw new InputError(`The file is not JSON. ${EXPECTED}`)
  const all = [parseJson(text)].flat()
  if (all.every(isJsonObject)) return all.map(withLowerCaseKeys)
  throw new InputError(
    'The file is cut short or is not valid JSON. Save the answer alone, without HTTP headers. ' +
      'Put several answers in a list: [{…}, {…}].',
  )
}

function entriesOf(container: JsonObject): unknown[] {
  if (Array.isArray(container.keys)) return container.keys
  if ('key_ids' in container) throw new InputError(`The file lists key IDs, but not the keys. ${EXPECTED}`)
  if ('stored_key_count' in container) throw new InputError(`The file is a key manager’s status. ${EXPECTED}`)
  if ('message' in container) throw new InputError(`The file is a key manager’s error message. ${EXPECTED}`)
  throw new InputError(`The file has no "keys" list. ${EXPECTED}`)
}

function decodeKey(text: string, place: string): Uint8Array {
  // Hex is valid base64 too, and would be read as other bytes. Real base64 of this length has other letters.
  if (/^(0x)?[\da-f]{32,}$/i.test(text))
    throw new InputError(`${place} looks like hex. ETSI GS QKD 014 asks for base64.`)
  try {
    return Uint8Array.from(atob(text.replaceAll('-', '+').replaceAll('_', '/')), (character) => character.charCodeAt(0))
  } catch {
    throw new InputError(`${place} is not valid base64.`)
  }
}

function readKey(entry: unknown, place: string): QkdKey {
  if (!isJsonObject(entry)) throw new InputError(`${place} is not an object with "key_ID" and "key".`)
  const { key_id: id, key } = withLowerCaseKeys(entry)
  if (typeof id !== 'string' || !/^[!-~]{1,128}$/.test(id))
    throw new InputError(`${place} needs a "key_ID", such as a UUID.`)
  if (typeof key !== 'string' || key === '') throw new InputError(`${place} needs a "key" in base64.`)
  return { id, bytes: decodeKey(key, place) }
}

/** The keys of a file, in its order. Throws an `InputError` that names the cause. */
export function readKeyContainer(file: Uint8Array | string): QkdKey[] {
  const entries = containersIn(decodeTextFile(file, FILE)).flatMap(entriesOf)
  if (entries.length === 0) throw new InputError('The key container holds no keys.')
  const seen = new Map<string, number>()
  return entries.map((entry, index) => {
    const key = readKey(entry, `Key ${index + 1}`)
    for (const [field, value] of Object.entries({ key_ID: key.id.toLowerCase(), bytes: key.bytes.join() })) {
      const earlier = seen.get(`${field} ${value}`)
      if (earlier)
        throw new InputError(`Keys ${earlier} and ${index + 1} have the same ${field}, and a key signs once.`)
      seen.set(`${field} ${value}`, index + 1)
    }
    return key
  })
}

/** Keys as a container, for a sample file. */
export function writeKeyContainer(keys: QkdKey[]): string {
  const base64 = (bytes: Uint8Array) => btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(''))
  return `${JSON.stringify({ keys: keys.map(({ id, bytes }) => ({ key_ID: id, key: base64(bytes) })) }, null, 2)}\n`
}
