import { createCipheriv, createHash } from 'node:crypto'
import { afterEach, describe, expect, it, vi } from 'vitest'
import { describeVectors } from '../../extension/tools/testing/vectors.ts'
import { findScheme, loadScheme, loadStockScheme, schemes } from '../index.ts'
import { fromHex, mlDsaNames, toHex } from './bytes.ts'

afterEach(() => vi.restoreAllMocks())

/** NIST's generator for known answers: CTR_DRBG with AES-256 and no derivation function. */
function katGenerator(seed) {
  let state = Buffer.alloc(48)
  function stream(length) {
    const counter = (BigInt(`0x${state.toString('hex', 32)}`) + 1n).toString(16).padStart(32, '0')
    return createCipheriv('aes-256-ctr', state.subarray(0, 32), fromHex(counter)).update(Buffer.alloc(length))
  }
  state = stream(48).map((byte, index) => byte ^ seed[index])
  return (length) => {
    const output = stream(Math.ceil(length / 16) * 16 + 48)
    state = output.subarray(-48)
    return output.subarray(0, length)
  }
}

function signedMessage({ info }, signature, message) {
  if (!info.variableSignature) return Buffer.concat([signature, message])
  const length = signature.length - 40
  const header = Uint8Array.of(info.name === 'Falcon-512' ? 0x29 : 0x2a)
  const prefix = Uint8Array.of(length >> 8, length)
  return Buffer.concat([prefix, signature.subarray(1, 41), message, header, signature.subarray(41)])
}

/** The digest of the first records of the file that liboqs's kat_sig prints. */
function katDigest(scheme, records) {
  const upper = (bytes) => toHex(bytes).toUpperCase()
  const outer = katGenerator(Uint8Array.from({ length: 48 }, (_, index) => index))
  const random = vi.spyOn(crypto, 'getRandomValues')
  const texts = Array.from({ length: records }, (_, count) => {
    const [seed, message] = [outer(48), outer(33 * (count + 1))]
    const inner = katGenerator(seed)
    random.mockImplementation((target) => (target.set(inner(target.length)), target))
    const { publicKey, secretKey } = scheme.keygen()
    const signature = scheme.sign(message, secretKey)
    expect(scheme.verify(message, signature, publicKey)).toBe(true)
    const sm = signedMessage(scheme, signature, message)
    return (
      `count = ${count}\nseed = ${upper(seed)}\nmlen = ${message.length}\nmsg = ${upper(message)}\n` +
      `pk = ${upper(publicKey)}\nsk = ${upper(secretKey)}\nsmlen = ${sm.length}\nsm = ${upper(sm)}\n`
    )
  })
  return createHash('sha256').update(texts.join('\n')).digest('hex')
}

describeVectors("liboqs's known answers", 'liboqs-sig-kats.json', (cases) => {
  const ours = cases.filter(({ algorithm }) => findScheme(algorithm))

  it('cover every post-quantum scheme but SLH-DSA and LMS', () => {
    const expected = schemes.filter(({ family }) => !['ECDSA', 'SLH-DSA', 'LMS'].includes(family))
    expect(ours.map(({ algorithm }) => algorithm).sort()).toEqual(expected.map(({ name }) => name).sort())
  })

  it.each(ours)('$algorithm gives the first record', async ({ algorithm, single }) => {
    expect(katDigest(await loadStockScheme(algorithm), 1)).toBe(single)
  })

  it.each([...mlDsaNames, 'Falcon-512', 'MAYO-1', 'SNOVA_24_5_4'])('%s gives all 100 records', async (name) => {
    expect(katDigest(await loadScheme(name), 100)).toBe(ours.find(({ algorithm }) => algorithm === name).all)
  })
})

describe.each([
  ['our ML-DSA', loadScheme],
  ['stock ML-DSA', loadStockScheme],
])('%s', (_, load) => {
  describeVectors("NIST's key generation", 'ml-dsa-keygen.json', (cases) => {
    it('gives every key pair', async () => {
      expect(cases.length).toBeGreaterThan(0)
      for (const { parameterSet, seed, pk, sk } of cases) {
        const { publicKey, secretKey } = (await load(parameterSet)).keygen(fromHex(seed))
        expect([toHex(publicKey), toHex(secretKey)]).toEqual([pk, sk])
      }
    })
  })

  describeVectors("NIST's signing", 'ml-dsa-siggen.json', (cases) => {
    it('gives every signature', async () => {
      expect(cases.length).toBeGreaterThan(0)
      for (const { parameterSet, sk, message, context, rnd, signature } of cases) {
        const options = { context: fromHex(context), rnd: fromHex(rnd) }
        expect(toHex((await load(parameterSet)).sign(fromHex(message), fromHex(sk), options))).toBe(signature)
      }
    })
  })

  describeVectors("NIST's verification", 'ml-dsa-sigver.json', (cases) => {
    it('gives every verdict, with a prepared key too', async () => {
      expect(cases.length).toBeGreaterThan(0)
      for (const { parameterSet, valid, reason, ...hex } of cases) {
        const scheme = await load(parameterSet)
        const [pk, message, context, signature] = [hex.pk, hex.message, hex.context, hex.signature].map(fromHex)
        expect(scheme.verify(message, signature, pk, { context }), reason).toBe(valid)
        expect(scheme.prepareVerifier(pk).verify(message, signature, { context }), reason).toBe(valid)
      }
    })
  })
})
