import fc from 'fast-check'
import { describe, expect, it } from 'vitest'
import { InputError } from '../../core/input/errors.ts'
import { MAX_KEY_CONTAINER_BYTES, readKeyContainer, writeKeyContainer } from './key-container.ts'

const keys = [0xfb, 0x3e].map((fill, index) => ({
  id: `0000000${index}-7d60-487f-adc1-4ddcc177c139`,
  bytes: new Uint8Array(32).fill(fill),
}))
const entries = keys.map(({ id, bytes }) => ({ key_ID: id, key: Buffer.from(bytes).toString('base64') }))
const json = (value) => JSON.stringify(value, null, 2)
const clean = json({ keys: entries })
const withKey = (change) => json({ keys: [entries[0], { ...entries[1], ...change }] })

describe('a key container', () => {
  it.each([
    ['as the standard gives it', clean],
    [
      'with extensions',
      json({ keys: entries.map((entry) => ({ ...entry, key_extension: { a: [1] } })), key_container_extension: {} }),
    ],
    ['with a byte order mark and CRLF', Buffer.from(`\ufeff${clean.replaceAll('\n', '\r\n')}`)],
    ['with escaped slashes', clean.replaceAll('/', '\\/')],
    ['in base64url without padding', clean.replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '')],
    ['with key_id in lower case', clean.replaceAll('key_ID', 'key_id')],
    ['as a list of answers', json(entries.map((entry) => ({ keys: [entry] })))],
  ])('is read %s', (_, file) => expect(readKeyContainer(file)).toEqual(keys))

  it.each([
    [new Uint8Array(), 'is empty'],
    ['key_ID,key', 'not JSON'],
    [Buffer.from(`\ufeff${clean}`, 'utf16le'), 'not UTF-8 text'],
    [`HTTP/1.1 200 OK\r\nContent-Type: application/json\r\n\r\n${clean}`, 'without HTTP headers'],
    [entries.map((entry) => json({ keys: [entry] })).join('\n'), 'Put several answers in a list'],
    [clean.slice(0, -10), 'cut short'],
    [`${clean}\n{"keys": [`, 'cut short'],
    [`[${clean},`, 'cut short'],
    [`{"keys":${'['.repeat(100_000)}}`, 'not valid JSON'],
    [json({}), 'no "keys" list'],
    [json({ keys: [] }), 'holds no keys'],
    [json({ keys: [1] }), 'Key 1 is not an object'],
    [json({ key_IDs: [{ key_ID: 'a' }] }), 'key IDs, but not the keys'],
    [json({ stored_key_count: 3 }), 'status'],
    [json({ message: 'no keys' }), 'error message'],
    [withKey({ key_ID: undefined }), 'Key 2 needs a "key_ID"'],
    [withKey({ key: 5 }), 'Key 2 needs a "key"'],
    [withKey({ key: 'secret!' }), 'Key 2 is not valid base64'],
    [withKey({ key: '3e'.repeat(32) }), 'Key 2 looks like hex'],
    [withKey({ key_ID: entries[0].key_ID.toUpperCase() }), 'Keys 1 and 2 have the same key_ID'],
    [withKey({ key: entries[0].key }), 'Keys 1 and 2 have the same bytes'],
    [new Uint8Array(MAX_KEY_CONTAINER_BYTES + 1), 'the limit is 4 MiB'],
  ])('is refused with the cause (%#)', (file, cause) => expect(() => readKeyContainer(file)).toThrow(cause))

  it('reads back what was written', () => {
    const distinct = fc.uniqueArray(fc.uint8Array({ minLength: 1, maxLength: 20 }), { minLength: 1, selector: String })
    const property = fc.property(distinct, (list) => {
      const written = list.map((bytes, index) => ({ id: `key-${index}`, bytes }))
      expect(readKeyContainer(writeKeyContainer(written))).toEqual(written)
    })
    fc.assert(property, { seed: 1 })
  })

  it('never quotes a key when it is damaged', () => {
    const property = fc.property(fc.nat(clean.length), fc.nat(8), fc.string(), (at, cut, inserted) => {
      try {
        expect(readKeyContainer(clean.slice(0, at) + inserted + clean.slice(at + cut)).length).toBeGreaterThan(0)
      } catch (error) {
        expect(error).toBeInstanceOf(InputError)
        expect(error.message).not.toMatch(/\+\/v7|Pj4\+/)
      }
    })
    fc.assert(property, { seed: 1, numRuns: 1000 })
  })
})
