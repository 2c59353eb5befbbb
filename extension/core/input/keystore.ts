import { scryptAsync } from '@noble/hashes/scrypt.js'
import { keccak_256 } from '@noble/hashes/sha3.js'
import { bytesToHex, concatBytes, hexToBytes, utf8ToBytes } from '@noble/hashes/utils.js'
import type { Hex } from 'viem'
import { privateKeyToAddress } from 'viem/accounts'
import { InputError } from './errors.ts'
import { decodeTextFile, KIB, MIB } from './file-text.ts'
import { isJsonObject, notJson, parseJson, withLowerCaseKeys, type JsonObject } from './json-object.ts'
import { parsePrivateKey } from './private-key.ts'

const FILE = { limit: 64 * KIB, what: 'keystore file' }
// geth's standard setting takes 256 MiB and N·r·p = 2^21, or 262,144 rounds of PBKDF2.
const MAX_SCRYPT_MEMORY = 512 * MIB
const MAX_SCRYPT_WORK = 2 ** 24
const MAX_SCRYPT_BLOCKS = 4096
const MAX_PBKDF2_ROUNDS = 10_000_000

type Bytes = Uint8Array<ArrayBuffer>
type Progress = (fraction: number) => void
type Derive = (password: Bytes, onProgress: Progress) => Promise<Bytes>

const damaged = (fault: string) => new InputError(`The keystore file is damaged: ${fault}. Use another copy of it.`)
const excessive = (demand: string) =>
  new InputError(`The keystore asks for ${demand}. Export it again with standard settings.`)

function hexField(object: JsonObject, name: string, min: number, max: number): Bytes {
  const value = object[name]
  const digits = typeof value === 'string' ? value.replace(/^0x/i, '') : '?'
  if (!/^[\da-f]*$/i.test(digits) || digits.length % 2 || digits.length < 2 * min || digits.length > 2 * max) {
    throw damaged(`its "${name}" is missing or malformed`)
  }
  return Uint8Array.from(hexToBytes(digits))
}

function countField(object: JsonObject, name: string): number {
  const value = object[name]
  const count = typeof value === 'string' || typeof value === 'number' ? Number(value) : NaN
  if (!Number.isInteger(count) || count < 1) throw damaged(`its "${name}" is missing or malformed`)
  return count
}

function section(object: JsonObject, name: string): JsonObject {
  const value = object[name]
  if (!isJsonObject(value)) throw damaged(`its "${name}" is missing or malformed`)
  return withLowerCaseKeys(value)
}

const lowerCase = (value: unknown) => (typeof value === 'string' ? value.toLowerCase() : '')

function scryptOf(params: JsonObject, salt: Bytes): Derive {
  const [N, r, p] = [countField(params, 'n'), countField(params, 'r'), countField(params, 'p')]
  if (128 * N * r > MAX_SCRYPT_MEMORY) throw excessive(`more than ${MAX_SCRYPT_MEMORY / MIB} MiB of scrypt memory`)
  if (N * r * p > MAX_SCRYPT_WORK || r * p > MAX_SCRYPT_BLOCKS) throw excessive('far more scrypt work than wallets use')
  if (N < 2 || N & (N - 1)) throw damaged('its "n" is not a power of two')
  return async (password, onProgress) =>
    (await scryptAsync(password, salt, { N, r, p, dkLen: 32, onProgress })) as Bytes
}

function pbkdf2Of(params: JsonObject, salt: Bytes): Derive {
  const iterations = countField(params, 'c')
  if (iterations > MAX_PBKDF2_ROUNDS) throw excessive('more than 10 million PBKDF2 iterations')
  if (lowerCase(params.prf) !== 'hmac-sha256') throw new InputError('The keystore uses a hash other than HMAC-SHA256.')
  return async (password) => {
    const key = await crypto.subtle.importKey('raw', password, 'PBKDF2', false, ['deriveBits'])
    return new Uint8Array(
      await crypto.subtle.deriveBits({ name: 'PBKDF2', hash: 'SHA-256', salt, iterations }, key, 256),
    )
  }
}

/** Checks every field, so that no fault of the file is found only after the slow derivation. */
function readKeystore(file: Uint8Array) {
  const text = decodeTextFile(file, FILE)
  const parsed = parseJson(text)
  // Some wallets write "Crypto", and geth and ethers read field names in any case.
  const json = isJsonObject(parsed) ? withLowerCaseKeys(parsed) : null
  if (!json && /\b(crypto|ciphertext|kdf)\b|"(address|version)"/i.test(text)) {
    throw new InputError(`This is not a keystore that can be read. ${notJson('file')}`)
  }
  if (/"twofold-/.test(text)) throw new InputError('This is a Twofold backup, not a keystore. Restore it as a backup.')
  if (!json || !isJsonObject(json.crypto)) throw new InputError('This is not a keystore file. Choose another file.')
  if (json.version !== 3 && json.version !== '3') {
    throw new InputError('This is not a keystore of version 3, the kind that holds an Ethereum account key.')
  }
  const sealed = section(json, 'crypto')
  if (lowerCase(sealed.cipher) !== 'aes-128-ctr')
    throw new InputError('The keystore uses a cipher other than AES-128-CTR.')
  const kdf = lowerCase(sealed.kdf)
  if (kdf !== 'scrypt' && kdf !== 'pbkdf2') throw new InputError('The keystore uses neither scrypt nor PBKDF2.')
  const params = section(sealed, 'kdfparams')
  // Both functions give the same first 32 bytes whatever the length, and only those are used.
  if (countField(params, 'dklen') < 32) throw damaged('its "dklen" is below 32')
  return {
    derive: (kdf === 'scrypt' ? scryptOf : pbkdf2Of)(params, hexField(params, 'salt', 1, 1024)),
    iv: hexField(section(sealed, 'cipherparams'), 'iv', 16, 16),
    // Early geth dropped a key's leading zero bytes.
    ciphertext: hexField(sealed, 'ciphertext', 30, 32),
    mac: bytesToHex(hexField(sealed, 'mac', 32, 32)),
    address: /^(?:0x)?([\da-f]{40})$/.exec(lowerCase(json.address))?.[1],
  }
}

/** The private key in a Web3 Secret Storage (version 3) file. `onProgress` gets rising fractions from 0 to 1. */
export async function openKeystore(file: Uint8Array, password: string, onProgress?: Progress): Promise<Hex> {
  const { derive, iv, ciphertext, mac, address } = readKeystore(file)
  // geth takes a password as typed, ethers normalises it, and systems differ in how they compose accents.
  const spellings = [...new Set([password, ...['NFKC', 'NFC', 'NFD'].map((form) => password.normalize(form))])]
  let reported = -1
  const report = (fraction: number) => {
    const percent = Math.floor(fraction * 100)
    if (percent > reported) onProgress?.((reported = percent) / 100)
  }

  for (const [index, spelling] of spellings.entries()) {
    report(index / spellings.length)
    const derived = await derive(utf8ToBytes(spelling) as Bytes, (done) => report((index + done) / spellings.length))
    if (bytesToHex(keccak_256(concatBytes(derived.subarray(16), ciphertext))) !== mac) continue
    const aes = await crypto.subtle.importKey('raw', derived.subarray(0, 16), 'AES-CTR', false, ['decrypt'])
    derived.fill(0)
    const plain = await crypto.subtle.decrypt({ name: 'AES-CTR', counter: iv, length: 128 }, aes, ciphertext)
    const key = parsePrivateKey(bytesToHex(new Uint8Array(plain)).padStart(64, '0'))
    // The MAC does not cover the IV, so only the address shows damage there.
    if (address && privateKeyToAddress(key).toLowerCase() !== `0x${address}`) {
      throw damaged('its key does not belong to the address it names')
    }
    report(1)
    return key
  }
  throw new InputError('Wrong password for this keystore. Nothing was imported.')
}
