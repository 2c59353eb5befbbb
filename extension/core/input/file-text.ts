import { InputError } from './errors.ts'

export const KIB = 1024
export const MIB = 1024 * KIB

const CONTAINERS: [RegExp, string][] = [
  [/^504b0304|^d0cf11e0/, 'a workbook, a document or a ZIP archive'],
  [/^25504446/, 'a PDF'],
  [/^7b5c7274/, 'rich text (RTF)'],
]

export function requireSize(size: number, { limit, what }: { limit: number; what: string }): void {
  if (size <= limit) return
  const most = limit % MIB === 0 ? `${limit / MIB} MiB` : limit % KIB === 0 ? `${limit / KIB} KiB` : `${limit} bytes`
  throw new InputError(`The ${what} is too large: the limit is ${most}. Check that you chose the right file.`)
}

/** Without a byte order mark, UTF-16 shows by the zero half of its ASCII characters. */
function findUtf16(bytes: Uint8Array): 'utf-16le' | 'utf-16be' | null {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return 'utf-16le'
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return 'utf-16be'
  const sample = bytes.subarray(0, 512)
  const zeros = (parity: number) => sample.filter((byte, index) => byte === 0 && index % 2 === parity).length
  if (zeros(1) > sample.length / 4) return 'utf-16le'
  return zeros(0) > sample.length / 4 ? 'utf-16be' : null
}

function decode(bytes: Uint8Array): string {
  const utf16 = findUtf16(bytes)
  if (utf16) return new TextDecoder(utf16).decode(bytes)
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes)
  } catch {
    if (bytes[0] === 0xef && bytes[1] === 0xbb) return new TextDecoder().decode(bytes)
    // Streaming keeps some Node versions from taking Windows-1252 for Latin-1, which has no € or curly quotes.
    return new TextDecoder('windows-1252').decode(bytes, { stream: true })
  }
}

/** The text of a file in UTF-8, UTF-16 or Windows-1252. `limit` is in bytes; `what` is a noun: "keystore file". */
export function decodeTextFile(bytes: Uint8Array, options: { limit: number; what: string }): string {
  const { what } = options
  requireSize(bytes.length, options)
  const magic = [...bytes.subarray(0, 4)].map((byte) => byte.toString(16).padStart(2, '0')).join('')
  const container = CONTAINERS.find(([pattern]) => pattern.test(magic))?.[1]
  if (container) throw new InputError(`This is not a ${what}: it is ${container}. Save it as plain text or CSV.`)

  const decoded = decode(bytes)
  let end = decoded.length
  // Some tools pad a file with zeros, or end it with Ctrl-Z.
  while (decoded[end - 1] === '\0' || decoded[end - 1] === '\x1a') end--
  const text = decoded.slice(0, end).replace(/^\ufeff+/, '')
  // One stray control character may come from a database; a binary file has many.
  const controls = text.slice(0, 1024).match(/(?![\s\x80-\x9f])\p{Cc}/gu)?.length ?? 0
  if (controls > Math.min(text.length, 1024) / 20) throw new InputError(`This is not a ${what}: it does not hold text.`)
  if (!text.trim()) throw new InputError(`The ${what} is empty.`)
  return text
}
