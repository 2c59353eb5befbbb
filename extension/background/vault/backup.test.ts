import { argon2id } from '@noble/hashes/argon2.js'
import fc from 'fast-check'
import { createCipheriv, createHash } from 'node:crypto'
import { describe, expect, it } from 'vitest'
import { InputError } from '../../core/input/errors.ts'
import { mutations, NOT_JSON, savedAs, seeded, utf8 } from '../../core/input/test/support.ts'
import { BACKUP_LIMIT, openBackup, sealBackup } from './backup.ts'
import { createVault } from './vault.ts'

const PASSWORD = 'pässword'
const CONTENTS = { name: 'Zoë “1”, {a}', Keys: [1, 2] }

// A second implementation of docs/vault-format.md, on noble and OpenSSL. Keys are written in sorted order.
const [salt, iv] = [Buffer.alloc(16, 1), Buffer.alloc(12, 2)]
const kdf = { kib: 64, lanes: 2, name: 'argon2id', passes: 2, salt: salt.toString('base64') }
const header = { format: 'twofold-backup', iv: iv.toString('base64'), kdf, revision: 0, version: 1 }
const cipher = createCipheriv('aes-256-gcm', argon2id(PASSWORD, salt, { m: 64, t: 2, p: 2, dkLen: 32 }), iv)
cipher.setAAD(utf8(JSON.stringify(header)))
const data = Buffer.concat([cipher.update(JSON.stringify(CONTENTS)), cipher.final(), cipher.getAuthTag()])

function backupWith(changes) {
  const fields = { data: data.toString('base64'), ...header, ...changes }
  const checksum = createHash('sha256').update(JSON.stringify(fields)).digest('base64')
  return JSON.stringify({ ...fields, checksum }, null, 2)
}
const file = backupWith({})

describe('backup files', () => {
  it('opens what it seals, however accents are composed', async () => {
    const sealed = await sealBackup(CONTENTS, PASSWORD)
    expect(sealed).not.toContain('Zoë')
    expect(await openBackup(utf8(sealed), PASSWORD.normalize('NFD'))).toEqual(CONTENTS)
  })

  it.each(Object.entries(savedAs))("opens another implementation's file saved as %s", async (_, save) => {
    expect(await openBackup(save(file), PASSWORD)).toEqual(CONTENTS)
  })

  it.each([
    ['wrapped by mail', `Here it is:\n${file.replace(/.{30}/g, '$&\r\n')}\nBye`],
    ['with curly quotes', file.replace(/"(.*?)"/g, '“$1”')],
  ])('refuses a file %s', (_, text) => expect(openBackup(utf8(text), PASSWORD)).rejects.toThrow(NOT_JSON))

  it('opens a file with its keys reversed', async () => {
    const text = JSON.stringify(Object.fromEntries(Object.entries(JSON.parse(file)).reverse()))
    expect(await openBackup(utf8(text), PASSWORD)).toEqual(CONTENTS)
  })

  it('tells a wrong password', () => expect(openBackup(utf8(file), 'password')).rejects.toThrow('Wrong password'))

  it.each([
    ['not a backup', utf8('address,amount')],
    ['looks like a keystore', utf8('{"crypto":{"ciphertext":""}}')],
    ['damaged', utf8(file.slice(0, -30))],
    ['damaged', utf8(file.replace(header.iv, header.iv.toLowerCase()))],
    ['damaged', utf8(`{"format":"twofold-backup","a":${'['.repeat(1e5)}${']'.repeat(1e5)}}`)],
    ['damaged', utf8(file.replace(/"\w+":/g, (key) => key.toUpperCase()))],
    ['newer version', utf8(backupWith({ version: 2 }))],
    ['more memory or time', utf8(backupWith({ kdf: { ...kdf, kib: 2 ** 22 } }))],
    ['more memory or time', utf8(backupWith({ kdf: { ...kdf, passes: 1e6 } }))],
    ['too large', new Uint8Array(BACKUP_LIMIT + 1)],
  ])('refuses with "%s"', (cause, bytes) => expect(openBackup(bytes, PASSWORD)).rejects.toThrow(cause))

  it('does not open under a header that was changed along with its checksum', () =>
    expect(openBackup(utf8(backupWith({ revision: 1 })), PASSWORD)).rejects.toThrow('Wrong password'))

  it('never takes damage for a wrong password, and never gives other contents', async () => {
    const check = (text) =>
      openBackup(utf8(text), PASSWORD).then(
        (contents) => void expect(contents).toEqual(CONTENTS),
        (error) => void expect(error).toBeInstanceOf(InputError),
      )
    await fc.assert(fc.asyncProperty(mutations([file]), check), seeded(400))
  })
})

it('a stored copy from a newer version bars the older one beside it', async () => {
  const area = { get: async () => ({ 'vault.a': file, 'vault.b': backupWith({ version: 2 }) }) }
  await expect(createVault({ local: area, session: area }).unlock(PASSWORD)).rejects.toThrow('newer version')
})
