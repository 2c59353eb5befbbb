import { Point } from '@noble/secp256k1'
import { bytesToHex, createPublicClient, custom, zeroHash } from 'viem'
import { expect, test, vi } from 'vitest'
import { CLASSICAL, ENFORCED, exportedKey } from '../../../tools/testing/accounts.ts'
import { KEY_CHOICES } from '../../protocol/choice.ts'
import { generateKeys } from '../../protocol/derive.ts'
import { portableSignature, signHash } from '../../protocol/signatures.ts'
import { signerOf } from '../../protocol/signer.ts'
import { decodeTlv } from '../../protocol/tlv.ts'
import { checkGivenKey, parseGivenKey, PrivateKeyError } from './given-key.ts'
import { verifyTransaction } from './index.ts'

const status = (input, { keys }) => checkGivenKey(parseGivenKey(input), keys).status

test('a public key gives the same result as bytes, as pasted hex and as a saved text file', async () => {
  const signer = await generateKeys(ENFORCED)
  const key = await exportedKey(signer)
  const hex = bytesToHex(key)
  const wrapped = ` ${hex.slice(2).toUpperCase().replace(/.{64}/g, '$&\r\n')}\n`
  for (const input of [key, hex, wrapped, Buffer.from(`\ufeff${wrapped}`)]) {
    expect(status(input, signer)).toBe('passed')
  }
  expect(() => parseGivenKey(Buffer.from(`\ufeff${hex}`, 'utf16le'))).toThrow('not UTF-8 text')
})

test('an ECDSA key may be uncompressed, compressed or without its prefix', async () => {
  const [signer, other] = [await generateKeys(CLASSICAL), await generateKeys(CLASSICAL)]
  const key = await exportedKey(signer)
  for (const form of [key, key.slice(1), Point.fromBytes(key).toBytes(true)]) {
    expect([status(bytesToHex(form), signer), status(bytesToHex(form), other)]).toEqual(['passed', 'failed'])
  }
})

test('half of a hybrid key can fail but never pass', async () => {
  const [signer, other] = [await generateKeys(ENFORCED), await generateKeys(ENFORCED)]
  const { ecdsaPublicKey, pqPublicKey } = decodeTlv(await exportedKey(signer))
  for (const half of [ecdsaPublicKey, pqPublicKey]) {
    expect([status(half, signer), status(half, other)]).toEqual(['unknown', 'failed'])
  }
})

test('every private key that the wallet exports, and a phrase, is refused before the node is asked', async () => {
  const request = vi.fn()
  const client = createPublicClient({ transport: custom({ request }) })
  const secrets = [`${'test '.repeat(11)}junk`, Array.from({ length: 24 }, (_, i) => `${i + 1}. Legal`).join('\n')]
  for (const choice of KEY_CHOICES.filter(({ protection }) => protection !== 'enforced')) {
    secrets.push(bytesToHex(await exportedKey(await generateKeys(choice), 'private')))
  }
  for (const secret of secrets)
    await expect(verifyTransaction(client, zeroHash, secret)).rejects.toThrow(PrivateKeyError)
  expect(request).not.toHaveBeenCalled()
})

test('what is no key is named', async () => {
  const signer = await generateKeys(ENFORCED)
  const signature = portableSignature(signer.keys, await signHash(zeroHash, signerOf(signer)))
  expect(() => parseGivenKey(signature)).toThrow('a signature, not a public key')
  expect(() => parseGivenKey(signer.keys.owner)).toThrow('an address')
  expect(() => parseGivenKey(signer.keys.publicKey.slice(0, -2))).toThrow('1951 bytes')
  expect(() => parseGivenKey(`0x04${'11'.repeat(64)}`)).toThrow('no point')
})
