import fc from 'fast-check'
import { createCipheriv, pbkdf2Sync, scryptSync } from 'node:crypto'
import { hexToBytes, keccak256 } from 'viem'
import { describe, expect, it } from 'vitest'
import { describeVectors } from '../../tools/testing/vectors.ts'
import { InputError } from './errors.ts'
import { openKeystore } from './keystore.ts'
import { ALICE, ALICE_KEY, mutations, NOT_JSON, savedAs, seeded, utf8 } from './test/support.ts'

/** Written with OpenSSL's primitives, and cheap settings. */
function keystore(kdf, { password = 'sesame', params = {} } = {}) {
  const [salt, iv] = [Buffer.alloc(32, 1), Buffer.alloc(16, 2)]
  const derived =
    kdf === 'scrypt' ? scryptSync(password, salt, 32, { N: 64 }) : pbkdf2Sync(password, salt, 16, 32, 'sha256')
  const ciphertext = createCipheriv('aes-128-ctr', derived.subarray(0, 16), iv).update(hexToBytes(ALICE_KEY))
  const costs = kdf === 'scrypt' ? { n: 64, r: 8, p: 1 } : { c: 16, prf: 'hmac-sha256' }
  const crypto = {
    cipher: 'aes-128-ctr',
    cipherparams: { iv: iv.toString('hex') },
    ciphertext: ciphertext.toString('hex'),
    kdf,
    kdfparams: { dklen: 32, salt: salt.toString('hex'), ...costs, ...params },
    mac: keccak256(Buffer.concat([derived.subarray(16), ciphertext])).slice(2),
  }
  return JSON.stringify({ version: 3, address: ALICE.slice(2), crypto }, null, 2)
}

describe('F1: openKeystore', () => {
  const file = keystore('scrypt')

  it.each(['scrypt', 'pbkdf2'])('opens %s, with rising progress', async (kdf) => {
    const steps = []
    expect(await openKeystore(utf8(keystore(kdf)), 'sesame', (step) => steps.push(step))).toBe(ALICE_KEY)
    expect([steps[0], steps.at(-1)]).toEqual([0, 1])
    expect(steps).toEqual([...new Set(steps)].sort((a, b) => a - b))
  })

  it.each(Object.entries(savedAs))('opens a file saved as %s', async (_, save) => {
    expect(await openKeystore(save(file), 'sesame')).toBe(ALICE_KEY)
  })

  it.each([
    ['Crypto for crypto', file.replace('crypto', 'Crypto')],
    ['capitals', file.toUpperCase()],
    ['0x and numbers as text', file.replace('"mac": "', '"mac": "0x').replace(/: (\d+)/g, ': "$1"')],
  ])('opens a file with %s', async (_, text) => expect(await openKeystore(utf8(text), 'sesame')).toBe(ALICE_KEY))

  it.each([
    ['curly quotes under a note', `My key:\n${file.replace(/"(.*?)"/g, '“$1”')}`],
    ['a second layer of JSON', JSON.stringify(file)],
  ])('refuses a file with %s', (_, text) => expect(openKeystore(utf8(text), 'sesame')).rejects.toThrow(NOT_JSON))

  it.each(['', 'café'.normalize('NFC'), 'café'.normalize('NFD')])('opens with the password %j', async (password) => {
    expect(await openKeystore(utf8(keystore('pbkdf2', { password })), password.normalize('NFC'))).toBe(ALICE_KEY)
  })

  it('tells a wrong password', () => expect(openKeystore(utf8(file), 'Sesame')).rejects.toThrow('Wrong password'))

  it.each([
    ['not a keystore file', '{"name":"x"}'],
    ['not a keystore file', ALICE_KEY],
    ['cut short', file.slice(0, 300)],
    ['version 3', file.replace('"version": 3', '"version": 4')],
    ['Twofold backup', '{"format":"twofold-backup","version":1}'],
    ['"mac" is missing', file.replace('"mac"', '"other"')],
    ['does not belong to the address', file.replace('0202', '0203')],
    ['scrypt memory', keystore('scrypt', { params: { n: 2 ** 30 } })],
    ['scrypt work', keystore('scrypt', { params: { n: 2 ** 18, p: 500 } })],
    ['power of two', keystore('scrypt', { params: { n: 100 } })],
    ['PBKDF2 iterations', keystore('pbkdf2', { params: { c: 2 ** 31 } })],
    ['too large', file + ' '.repeat(2 ** 16)],
  ])('refuses with %s', (cause, text) => expect(openKeystore(utf8(text), 'sesame')).rejects.toThrow(cause))

  it('gives the right key or an InputError after any small damage', async () => {
    const check = (text) =>
      openKeystore(utf8(text), 'sesame').then(
        (key) => void expect(key).toBe(ALICE_KEY),
        (error) => void expect(error).toBeInstanceOf(InputError),
      )
    await fc.assert(fc.asyncProperty(mutations([file, keystore('pbkdf2')]), check), seeded(400))
  })
})

describeVectors('Web3 Secret Storage', 'keystore-v3.json', (cases) => {
  it.each(cases)('$name', async ({ keystore, password, privateKey }) => {
    expect(await openKeystore(utf8(JSON.stringify(keystore)), password)).toBe(`0x${privateKey}`)
  })
})
