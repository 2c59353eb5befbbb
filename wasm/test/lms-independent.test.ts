import { beforeAll, describe, expect, it } from 'vitest'
import { loadLms, verifyLmsPlainly } from '../index.ts'
import { verifyLmsUnder } from '../lms-plain.ts'
import { flipBit, fromHex, seeded, toHex } from './bytes.ts'
import { damagedSignatures, keySeeds } from './lms-cases.ts'
import { fetchPeer, ifAvailable, rfc8554Case, rfc9858Case } from './lms-peer.ts'

const askPeer = await ifAvailable('pyhsslms', fetchPeer)
const rfcCases = await ifAvailable("the RFCs' cases", () =>
  Promise.all([rfc8554Case(1), rfc8554Case(2), rfc9858Case()]),
)

describe.skipIf(!askPeer)('LMS beside pyhsslms', async () => {
  const lms = await loadLms()
  const from = keySeeds('peer')
  const { publicKey, secretKey } = lms.keygen(from)
  // The lengths lie at the edges of SHA-256's padding and blocks, and of the module's buffer.
  const lengths = [32, 0, 1, 9, 10, 17, 18, 19, 73, 74, 82, 4095, 4096, 4097, 20_000]
  const leaves = [0, 1023, 1, 15, 16, 31, 255, 256, 341, 511, 512, 682, 1007, 1008, 1022]
  const cases = lengths.map((length, index) => {
    const [leaf, message, randomiser] = [leaves[index], seeded(index, length), seeded(`C ${index}`, 24)]
    const searched = lms.sign(message, secretKey, leaf, index === 0 ? {} : { tries: 100 })
    return { leaf, message, randomiser, searched }
  })
  const damaged = damagedSignatures(cases[0].searched)
  let answer

  beforeAll(() => {
    const pair = (message, signature) => ({ message: toHex(message), signature: toHex(signature) })
    answer = askPeer({
      id: toHex(from.id),
      seed: toHex(from.seed),
      sign: cases.map(({ leaf, message, randomiser }) => ({
        leaf,
        message: toHex(message),
        randomiser: toHex(randomiser),
      })),
      verify: [
        ...cases.map(({ message, searched }) => pair(message, searched)),
        ...damaged.map((signature) => pair(cases[0].message, signature)),
      ],
    })
  })

  it('makes the same key from the same seeds', () => expect(toHex(publicKey)).toBe(answer.publicKey))

  it('makes the same signatures from the same randomisers', () => {
    const ours = cases.map(({ leaf, message, randomiser }) => lms.sign(message, secretKey, leaf, { randomiser }))
    expect(ours.map(toHex)).toEqual(answer.signatures)
  })

  it('accepts their signatures with both verifiers', () => {
    for (const [index, { message }] of cases.entries())
      for (const verify of [lms.verify, verifyLmsPlainly])
        expect(verify(message, fromHex(answer.signatures[index]), fromHex(answer.publicKey))).toBe(true)
  })

  it('makes searched signatures that they accept, and refuse once damaged', () => {
    expect(answer.verdicts).toEqual([...cases.map(() => true), ...damaged.map(() => false)])
  })
})

// No case of the RFCs has our set, so they reach only the plain verifier, under their own parameters.
describe.skipIf(!rfcCases)('the plain LMS verifier', () => {
  const h5w8 = { lmsType: 5, otsType: 4, n: 32, h: 5, w: 8, p: 34, ls: 0 }
  const h10w4 = { lmsType: 6, otsType: 3, n: 32, h: 10, w: 4, p: 67, ls: 4 }

  function expectValidAlone(set, message, signature, publicKey) {
    expect(verifyLmsUnder(set, message, signature, publicKey)).toBe(true)
    expect(verifyLmsUnder(set, flipBit(message, 0), signature, publicKey)).toBe(false)
    expect(verifyLmsUnder(set, message, flipBit(signature, 8 * signature.length - 1), publicKey)).toBe(false)
    // What the wallet calls knows one set.
    expect(verifyLmsPlainly(message, signature, publicKey)).toBe(false)
  }

  it.each([
    [1, h5w8],
    [2, h10w4],
  ])('passes both levels of test case %d of RFC 8554', (number, top) => {
    const { publicKey, message, signature } = rfcCases[number - 1]
    const keyAt = 4 + 12 + top.n * (1 + top.p + top.h)
    const lowerKey = signature.subarray(keyAt, keyAt + 56)
    expectValidAlone(top, lowerKey, signature.subarray(4, keyAt), publicKey.subarray(4))
    expectValidAlone(h5w8, message, signature.subarray(keyAt + 56), lowerKey)
  })

  it('passes the first SHA-256/192 case of RFC 9858', () => {
    const { publicKey, message, signature } = rfcCases[2]
    expectValidAlone({ lmsType: 10, otsType: 8, n: 24, h: 5, w: 8, p: 26, ls: 0 }, message, signature, publicKey)
  })
})
