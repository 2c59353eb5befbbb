import { InputError } from './errors.ts'

export const KIB = 1024
export const MIB = 1024 * KIB

export function requireSize(size: number, { limit, what }: { limit: number; what: string }): void {
  if (size <= limit) return
  const most = limit % MIB === 0 ? `${limit / MIB} MiB` : limit % KIB === 0 ? `${limit / KIB} KiB` : `${limit} bytes`
  throw new InputError(`The ${what} is too large: the limit is ${most}. Check that you chose the right file.`)
}

function notUtf8(what: string, sign = ''): InputError {
  return new InputError(
    `The ${what} is not UTF-8 text${sign}. It may be in another encoding, such as UTF-16, or be a workbook or a PDF. ` +
      'Save it as plain text in UTF-8 (in a spreadsheet, as "CSV UTF-8").',
  )
}

/** The text of a UTF-8 file, without its byte order mark. `limit` is in bytes; `what` is a noun: "keystore file". */
export function decodeTextFile(file: Uint8Array | string, options: { limit: number; what: string }): string {
  requireSize(file.length, options)
  const bytes = typeof file === 'string' ? new TextEncoder().encode(file) : file
  let text: string
  try {
    text = new TextDecoder('utf-8', { fatal: true }).decode(bytes)
  } catch {
    throw notUtf8(options.what)
  }
  // UTF-16 without a byte order mark can be valid UTF-8, with a zero beside each letter.
  if (text.includes('\0')) throw notUtf8(options.what, ': it holds zero bytes')
  // A PDF that is not compressed can be valid UTF-8 too.
  if (text.startsWith('%PDF-')) throw new InputError(`The ${options.what} is a PDF. Choose a file of plain text.`)
  if (!text.trim()) throw new InputError(`The ${options.what} is empty.`)
  return text
}
