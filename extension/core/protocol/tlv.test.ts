import fc from 'fast-check'
import { describe, expect, it } from 'vitest'
import { findScheme, walletSchemes } from '../../../wasm/schemes.ts'
import { attempt, InputError } from '../input/errors.ts'
import { refusal, seeded, utf8 } from '../input/test/support.ts'
import { parseKeyBytes } from './key-file.ts'
import { decodeTlv, encodeTlv } from './tlv.ts'

const bytes = (length) => Uint8Array.from({ length }, (_, index) => index * 7 + length)

function shapes(name) {
  const { lengths } = findScheme(name)
  const algorithm = `Hybrid-Secp256k1-${name}`
  const privateKey = { algorithm, ecdsaPrivateKey: bytes(32), pqPrivateKey: bytes(lengths.secretKey) }
  const publicKey = { algorithm, ecdsaPublicKey: bytes(65), pqPublicKey: bytes(lengths.publicKey) }
  const signature = { algorithm, ecdsaSignature: bytes(65), pqSignature: bytes(lengths.signature) }
  return { privateKey, publicKey, keyPair: { ...privateKey, ...publicKey }, signature }
}

const field = (tag, value, length = value.length) => [
  tag,
  ...[24, 16, 8, 0].map((by) => (length >> by) & 255),
  ...value,
]
const tlv = (...fields) => Uint8Array.from([...utf8('HYBS'), 1, ...fields.flat()])
const [algorithm, ecdsa, pq] = [field(1, utf8('Hybrid-Secp256k1-MAYO-1')), field(6, bytes(65)), field(7, bytes(454))]

describe('TLV', () => {
  it('has the stated layout, and is read in any order', () => {
    const { signature } = shapes('MAYO-1')
    expect(encodeTlv(signature)).toEqual(tlv(algorithm, ecdsa, pq))
    expect(decodeTlv(tlv(pq, algorithm, ecdsa))).toEqual(signature)
  })

  it('gives the published sizes of hybrid ML-DSA signatures', () => {
    const sizes = ['44', '65', '87'].map((set) => encodeTlv(shapes(`ML-DSA-${set}`).signature).length)
    expect(sizes).toEqual([2531, 3420, 4738])
  })

  it.each(walletSchemes)('round-trips the keys and signature of $name through a file', ({ name }) => {
    for (const fields of Object.values(shapes(name)))
      expect(decodeTlv(parseKeyBytes(encodeTlv(fields)))).toEqual(fields)
  })

  it('takes a shorter signature only where the length varies', () => {
    const short = (name) => ({ ...shapes(name).signature, pqSignature: bytes(650) })
    expect(decodeTlv(encodeTlv(short('Falcon-512')))).toEqual(short('Falcon-512'))
    expect(refusal(() => encodeTlv(short('ML-DSA-44')))).toContain('wrong length')
  })

  it.each([
    ['magic', tlv(algorithm, ecdsa, pq).with(0, 0)],
    ['version 2', tlv(algorithm, ecdsa, pq).with(4, 2)],
    ['is repeated', tlv(algorithm, ecdsa, ecdsa, pq)],
    ['unknown tag', tlv(algorithm, ecdsa, pq, field(8, []))],
    ['the algorithm, is missing', tlv(ecdsa, pq)],
    ['post-quantum signature, is missing', tlv(algorithm, ecdsa)],
    ['ECDSA signature, is missing', tlv(algorithm, pq)],
    ['are missing', tlv(algorithm)],
    ['mixes', tlv(algorithm, ecdsa, pq, field(2, bytes(32)))],
    ['wrong length', tlv(algorithm, field(6, bytes(64)), pq)],
    ['wrong length', tlv(field(1, utf8('Hybrid-Secp256k1-MAYO-3')), ecdsa, pq)],
    ['not a hybrid one', tlv(field(1, utf8('MAYO-1')), ecdsa, pq)],
    ['not a hybrid one', tlv(field(1, utf8('\ufeffHybrid-Secp256k1-MAYO-1')), ecdsa, pq)],
    ['trailing bytes', tlv(algorithm, ecdsa, pq, [0])],
    ['cut short', tlv(algorithm, ecdsa, pq).slice(0, -1)],
    ['over 64 KiB', tlv(algorithm, field(7, [], 65537))],
  ])('refuses with "%s"', (cause, input) => expect(refusal(() => decodeTlv(input))).toContain(cause))

  it('refuses every truncation', () => {
    const whole = encodeTlv(shapes('MAYO-1').signature)
    for (let length = 0; length < whole.length; length++) refusal(() => decodeTlv(whole.subarray(0, length)))
  })

  it('either refuses a changed byte or keeps it', () => {
    const whole = tlv(algorithm, ecdsa, pq)
    const check = (index, byte) => {
      const changed = whole.with(index, byte)
      const result = attempt(() => decodeTlv(changed))
      if (!(result instanceof InputError)) expect(encodeTlv(result)).toEqual(changed)
    }
    fc.assert(fc.property(fc.nat(115), fc.nat(255), check), seeded(1000))
  })
})
