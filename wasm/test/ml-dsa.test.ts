import { describe, expect, it } from 'vitest'
import { loadScheme, loadStockScheme } from '../index.ts'
import { flipBit, mlDsaNames, seeded, toHex } from './bytes.ts'
import { malformedHints, zeroKeySigner } from './malformed.ts'

const casesPerSet = 1500

describe.each(mlDsaNames)('%s', async (name) => {
  const [ours, stock] = [await loadScheme(name), await loadStockScheme(name)]
  const { lengths } = ours.info
  const message = seeded('message')
  const { publicKey, secretKey } = ours.keygen(seeded(name))
  const signature = ours.sign(message, secretKey, { rnd: seeded('rnd') })

  it('is not the code that checks it', () => {
    expect([ours.info.implementation, stock.info.implementation]).toEqual(['twofold-simd', 'liboqs'])
  })

  it(`equals stock liboqs on ${casesPerSet} seeded keys, messages and contexts`, () => {
    for (let index = 0; index < casesPerSet; index++) {
      const [keys, expected] = [ours, stock].map((scheme) => scheme.keygen(seeded(`${name} key ${index}`)))
      expect(toHex(keys.publicKey)).toBe(toHex(expected.publicKey))
      expect(toHex(keys.secretKey)).toBe(toHex(expected.secretKey))

      const message = seeded(`message ${index}`, index % 401)
      const options = { context: seeded(`context ${index}`, index % 256), rnd: seeded(`rnd ${index}`) }
      const signature = ours.sign(message, keys.secretKey, options)
      expect(toHex(signature)).toBe(toHex(stock.sign(message, keys.secretKey, options)))
      expect(ours.verify(message, signature, keys.publicKey, options)).toBe(true)
    }
  })

  it('equals stock liboqs on secret keys that are out of range', () => {
    const noise = Array.from({ length: 30 }, (_, index) => seeded(`noise ${index}`, lengths.secretKey))
    const t0Start = lengths.secretKey - ((lengths.publicKey - 32) / 10) * 13
    const extremes = [0, 255].map((byte) => secretKey.slice().fill(byte, 128, t0Start))
    for (const key of [...noise, ...extremes]) {
      const [actual, expected] = [ours, stock].map((scheme) => scheme.sign(message, key, { rnd: seeded('rnd') }))
      expect(toHex(actual)).toBe(toHex(expected))
    }
  })

  it('hedges unless given rnd', () => {
    expect(toHex(ours.sign(message, secretKey))).not.toBe(toHex(ours.sign(message, secretKey)))
  })

  it('refuses a flipped bit in any byte of the signature', () => {
    const verifier = ours.prepareVerifier(publicKey)
    const bits = Array.from(signature, (_, byte) => 8 * byte + (byte % 8))
    expect(bits.filter((bit) => verifier.verify(message, flipBit(signature, bit)))).toEqual([])
    expect(verifier.verify(message, signature)).toBe(true)
  })

  it.each(Object.entries(malformedHints(name, signature)))('refuses hints with %s, as liboqs does', (_, malformed) => {
    expect([ours, stock].map((scheme) => scheme.verify(message, malformed, publicKey))).toEqual([false, false])
  })

  it('keeps prepared keys apart, whatever runs in between', async () => {
    const other = ours.keygen(seeded('other'))
    const otherSet = await loadScheme(mlDsaNames.find((candidate) => candidate !== name))
    const mutable = publicKey.slice()
    const [right, wrong] = [mutable, other.publicKey].map((key) => ours.prepareVerifier(key))
    mutable.fill(0)
    const interruptions = [
      () => wrong.verify(message, signature),
      () => ours.keygen(),
      () => ours.sign(message, other.secretKey),
      () => ours.verify(message, signature, other.publicKey),
      () => otherSet.prepareVerifier(otherSet.keygen().publicKey),
    ]
    for (const interrupt of interruptions) {
      expect(right.verify(message, signature)).toBe(true)
      interrupt()
    }
    expect(right.verify(message, signature)).toBe(true)
    expect(wrong.verify(message, signature)).toBe(false)
    expect(ours.verify(message, signature, publicKey)).toBe(true)
    expect(wrong.verify(message, signature)).toBe(false)
  })

  // A flipped bit fails the hash whether or not z is checked. With s1 = s2 = t = 0, any z has a matching challenge.
  it('bounds z exactly as FIPS 204 does', () => {
    const { signWithZ, bound, zeroKey } = zeroKeySigner(name, message)
    for (const [z, valid] of [
      [bound - 1, true],
      [1 - bound, true],
      [bound, false],
      [-bound, false],
    ]) {
      const verdicts = [ours, stock].map((scheme) => scheme.verify(message, signWithZ(z), zeroKey))
      expect(verdicts, `z = ${z}`).toEqual([valid, valid])
    }
  })
})
