import { argon2id } from 'hash-wasm'
import { parseNewPassword } from '../../core/input/password.ts'

export type Kdf = { name: 'argon2id'; kib: number; passes: number; lanes: number; salt: string }

export function toBase64(bytes: Uint8Array): string {
  let binary = ''
  for (let at = 0; at < bytes.length; at += 8192) binary += String.fromCharCode(...bytes.subarray(at, at + 8192))
  return btoa(binary)
}

export function fromBase64(text: string): Uint8Array<ArrayBuffer> {
  const binary = atob(text)
  const bytes = new Uint8Array(binary.length)
  for (let at = 0; at < bytes.length; at++) bytes[at] = binary.charCodeAt(at)
  return bytes
}

export const randomBase64 = (length: number): string => toBase64(crypto.getRandomValues(new Uint8Array(length)))

/** The 32-byte key, in base64 since session storage holds JSON. */
export async function deriveKey(password: string, kdf: Kdf): Promise<string> {
  const key = await argon2id({
    // Keyboards and systems spell the same accented or wide character in different ways.
    password: password.normalize('NFKC'),
    salt: fromBase64(kdf.salt),
    memorySize: kdf.kib,
    iterations: kdf.passes,
    parallelism: kdf.lanes,
    hashLength: 32,
    outputType: 'binary',
  })
  const encoded = toBase64(key)
  key.fill(0)
  return encoded
}

/** A key for a newly chosen password, under a fresh salt. */
export async function newKey(password: string): Promise<{ kdf: Kdf; key: string }> {
  const kdf: Kdf = { name: 'argon2id', kib: 64 * 1024, passes: 3, lanes: 1, salt: randomBase64(16) }
  return { kdf, key: await deriveKey(parseNewPassword(password), kdf) }
}

/** AES-256-GCM in either direction. Decryption rejects if the key, the header or the data is not the sealed one. */
export async function aesGcm(
  direction: 'encrypt' | 'decrypt',
  { key, iv, header }: { key: string; iv: string; header: string },
  data: Uint8Array<ArrayBuffer>,
): Promise<Uint8Array> {
  const aes = await crypto.subtle.importKey('raw', fromBase64(key), 'AES-GCM', false, [direction])
  const params = { name: 'AES-GCM', iv: fromBase64(iv), additionalData: new TextEncoder().encode(header) }
  return new Uint8Array(await crypto.subtle[direction](params, aes, data))
}
