import { InputError } from '../input/errors.ts'
import { decodeTextFile, requireSize } from '../input/file-text.ts'
import { HEX_LIMIT, parseHexBytes } from '../input/hex.ts'
import { isAccountKey } from './account-key.ts'
import { isTlv } from './tlv.ts'

const FILE = { limit: 2 * HEX_LIMIT, what: 'key file' }

/**
 * A key file holds raw bytes or hex. Zeros count as text, so that hex in UTF-16 is refused with its cause and not taken
 * for a raw key. Of random bytes 39% count, so the chance that the shortest raw key, of 32 bytes, passes for text is
 * below 10^-9; it would then be refused, not misread.
 */
function isText(bytes: Uint8Array): boolean {
  const ascii = bytes.filter((byte) => (byte >= 0x20 && byte < 0x7f) || [0, 9, 10, 13].includes(byte)).length
  return ascii >= bytes.length * 0.9
}

/** The bytes of a key that was pasted as hex, or saved as hex text or raw bytes. The caller decodes them. */
export function parseKeyBytes(input: string | Uint8Array): Uint8Array {
  if (typeof input === 'string') return parseHexBytes(input, 'key')
  requireSize(input.length, FILE)
  if (isTlv(input) || isAccountKey(input) || !isText(input)) return Uint8Array.from(input)
  const text = decodeTextFile(input, FILE)
  if (text.trimStart().startsWith('{')) {
    throw new InputError('This is a JSON file, not a key file. Import it as a keystore or restore it as a backup.')
  }
  return parseHexBytes(text, 'key')
}
