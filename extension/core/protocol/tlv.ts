import { concatBytes, utf8ToBytes } from '@noble/hashes/utils.js'
import { checkTlvFields, TLV_FIELDS, TlvError, type TlvFields } from './tlv-fields.ts'

export { TlvError, type TlvFields } from './tlv-fields.ts'

const MAGIC = utf8ToBytes('HYBS')
const VERSION = 1
/** A tag, then a big-endian length. */
const FIELD_HEADER = 5
const FIELD_LIMIT = 64 * 1024

/** Whether `bytes` claim to be TLV, as against the raw bytes of single mode. */
export function isTlv(bytes: Uint8Array): boolean {
  return MAGIC.every((byte, index) => bytes[index] === byte)
}

/** Writes the fields in the order of their tags. */
export function encodeTlv(fields: TlvFields): Uint8Array {
  checkTlvFields(fields)
  const chunks = TLV_FIELDS.flatMap(({ name }, index) => {
    const value = name === 'algorithm' ? utf8ToBytes(fields.algorithm) : fields[name]
    if (!value) return []
    const header = Uint8Array.of(index + 1, 0, 0, 0, 0)
    new DataView(header.buffer).setUint32(1, value.length)
    return [header, value]
  })
  return concatBytes(MAGIC, Uint8Array.of(VERSION), ...chunks)
}

/** Takes the fields in any order, and returns copies of them. */
export function decodeTlv(bytes: Uint8Array): TlvFields {
  if (!isTlv(bytes)) throw new TlvError('it does not start with the magic bytes HYBS')
  const version = bytes[MAGIC.length]
  if (version === undefined) throw new TlvError('it is cut short')
  if (version !== VERSION) throw new TlvError(`it has version ${version}, and only version ${VERSION} is known`)

  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length)
  const fields: Partial<TlvFields> = {}
  for (let at = MAGIC.length + 1; at < bytes.length;) {
    if (bytes.length - at < FIELD_HEADER) throw new TlvError('it has trailing bytes, or is cut short')
    const tag = view.getUint8(at)
    const length = view.getUint32(at + 1)
    const field = TLV_FIELDS[tag - 1]
    if (!field) throw new TlvError('it has an unknown tag, or trailing bytes')
    if (field.name in fields) throw new TlvError(`tag ${tag}, the ${field.label}, is repeated`)
    if (length > FIELD_LIMIT) throw new TlvError(`the ${field.label} has a length over 64 KiB`)
    const start = at + FIELD_HEADER
    at = start + length
    if (at > bytes.length) throw new TlvError(`the ${field.label} is cut short`)
    const value = Uint8Array.from(bytes.subarray(start, at))
    if (field.name === 'algorithm') fields.algorithm = new TextDecoder('utf-8', { ignoreBOM: true }).decode(value)
    else fields[field.name] = value
  }
  checkTlvFields(fields)
  return fields
}
