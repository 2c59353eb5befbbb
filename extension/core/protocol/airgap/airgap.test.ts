import {
  CryptoAccount,
  CryptoHDKey,
  CryptoOutput,
  DataType,
  ETHSignature,
  ScriptExpressions,
} from '@keystonehq/bc-ur-registry-eth'
import { Point } from '@noble/secp256k1'
import fc from 'fast-check'
import { bytesToHex, concatBytes, hashTypedData, hexToBytes, numberToBytes, parseSignature } from 'viem'
import { expect, it } from 'vitest'
import { keypath, qrDevice, readRequest, textOf } from '../../../tools/testing/qr-device.ts'
import { attempt, InputError } from '../../input/errors.ts'
import { ecdsaSigner } from '../signatures.ts'
import { ownersOf } from './pairing.ts'
import { signatureOf, signRequest } from './signing.ts'
import { createUrReader, parseUr, partCount, urText } from './ur.ts'

const ID = '9b1deb4d-3b7d-4bad-9bdd-2b0d7b3dcb6d'
const device = qrDevice()
const paired = (item, count = 2) => ownersOf(parseUr(textOf(item)), count)
const owner = paired(device.key())[1]
const typedOf = (note: string) => ({
  domain: { name: 'Twofold', version: '2', chainId: 11155111, verifyingContract: owner.address },
  types: {
    Pay: [
      { name: 'note', type: 'string' },
      { name: 'terms', type: 'Terms' },
    ],
    Terms: [{ name: 'amount', type: 'uint256' }],
  },
  primaryType: 'Pay',
  message: { note, terms: { amount: 2n ** 200n + 1n } },
})

it('finds the addresses of each layout that devices show', () => {
  const live = [0, 1].map((i) => device.key(`m/44'/60'/${i}'/0/0`, null))
  const outputs = live.map((key) => new CryptoOutput([ScriptExpressions.PUBLIC_KEY_HASH], key))
  for (const [item, paths] of [
    [device.key(), ["0'/0/0", "0'/0/1"]],
    [device.key(undefined, null), ["0'/0/0", "0'/0/1"]],
    [device.key(undefined, '*'), ["0'/0", "0'/1"]],
    [new CryptoAccount(device.fingerprint, outputs), ["0'/0/0", "1'/0/0"]],
  ]) {
    const fingerprint = bytesToHex(device.fingerprint)
    const expected = paths.map((end) => `m/44'/60'/${end}`)
    expect(paired(item)).toEqual(
      expected.map((path) => ({ kind: 'hardware', path, fingerprint, address: device.accountAt(path).address })),
    )
  }
})

it('refuses private keys, other coins and other codes', () => {
  const secret = new CryptoHDKey({ isMaster: true, key: Buffer.alloc(33, 1), chainCode: Buffer.alloc(32, 1) })
  const offCurve = new CryptoHDKey({ isMaster: false, key: Buffer.alloc(33, 9), origin: keypath("m/44'/60'/0'/0/0") })
  expect(() => paired(secret)).toThrow('private key')
  expect(() => paired(offCurve)).toThrow('damaged')
  expect(() => paired(device.key("m/84'/0'/0'"))).toThrow('no Ethereum key')
  expect(() => paired(new ETHSignature(Buffer.alloc(65)))).toThrow('not a pairing code')
  expect(() => signatureOf(parseUr(textOf(device.key())), ID)).toThrow('not a signature')
  expect(() => parseUr(textOf(device.key()).slice(0, -2))).toThrow('damaged')
  expect(() => parseUr(owner.address)).toThrow('begin with')
  expect(() => parseUr(device.key().toUREncoder(30).nextPart())).toThrow('some are missing')
})

it("makes a request that Keystone's library reads from its mixed parts alone, and takes the answer", async () => {
  const typed = typedOf('Grüße '.repeat(100))
  const ur = signRequest(ID, owner, typed)
  const request = readRequest(Array.from({ length: 300 }, (_, i) => urText(ur, partCount(ur) + 1 + i)))
  expect(partCount(ur)).toBeGreaterThan(5)
  expect([request.getDataType(), request.getChainId()]).toEqual([DataType.typedData, 11155111])
  expect(bytesToHex(request.getSignRequestAddress())).toBe(owner.address.toLowerCase())
  expect(request.toCBOR()).toEqual(Buffer.from(ur.cbor))
  const answer = parseUr(textOf(await device.sign(request)))
  expect(ecdsaSigner(hashTypedData(typed), signatureOf(answer, ID))).toBe(owner.address)
  expect(() => signatureOf(answer, crypto.randomUUID())).toThrow('another request')
})

it("writes the same parts as Keystone's library, and reads its parts from any point on", () => {
  const cases = fc.tuple(fc.string({ minLength: 1, maxLength: 3000, size: 'max' }), fc.nat(40))
  const property = fc.property(cases, ([note, missed]) => {
    const ur = signRequest(ID, owner, typedOf(note))
    const encoder = readRequest([urText(ur)]).toUREncoder(180)
    const read = createUrReader()
    let result
    for (let number = 1; typeof result !== 'object'; number++) {
      const part = encoder.nextPart()
      expect(urText(ur, number)).toBe(part.toUpperCase())
      if (number > missed) result = read(part)
    }
    expect(bytesToHex(result.cbor)).toBe(bytesToHex(ur.cbor))
  })
  fc.assert(property, { seed: 1, numRuns: 15 })
})

it('brings every form of v, and a high s, into the form that the chain takes', async () => {
  for (const note of ['a', 'b', 'c', 'd']) {
    const signature = await device.accountAt(owner.path).signTypedData(typedOf(note))
    const { r, s, yParity } = parseSignature(signature)
    for (const [given, parity] of [
      [BigInt(s), yParity],
      [Point.CURVE().n - BigInt(s), 1 - yParity],
    ]) {
      for (const base of [0, 27, 35 + 2 * 11155111]) {
        const bytes = concatBytes([hexToBytes(r), numberToBytes(given, { size: 32 }), numberToBytes(base + parity)])
        expect(signatureOf(parseUr(textOf(new ETHSignature(Buffer.from(bytes)))), ID)).toBe(signature)
      }
    }
  }
})

it('answers any changed byte with a result or a clear error', () => {
  const { cbor } = parseUr(textOf(device.key()))
  const property = fc.property(fc.nat(cbor.length - 1), fc.nat(255), (at, byte) => {
    const changed = cbor.with(at, byte)
    const owners = attempt(() => ownersOf({ type: 'crypto-hdkey', cbor: changed }, 1))
    expect(owners instanceof InputError || owners.length === 1).toBe(true)
    expect(() => createUrReader()(urText({ type: 'bytes', cbor: changed }).replace('/', '/1-2/'))).toThrow(InputError)
  })
  fc.assert(property, { seed: 1, numRuns: 200 })
})
