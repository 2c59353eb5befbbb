import { hexToBytes } from 'viem'
import { describe, expect, it } from 'vitest'
import { expandPublicKey, keyParts } from '../../../extension/core/protocol/expanded-key.ts'
import { drawBytes, seededRandom } from '../../../extension/research/base/random.ts'
import { describeVectors } from '../../../extension/tools/testing/vectors.ts'
import { loadStockScheme } from '../../../wasm/index.ts'
import { range } from '../generator/words.ts'
import { PARAMETER_SETS } from '../layout.ts'
import { ACCEPTED, bothKeys, REFUSED, useVerifiers } from './support/chain.ts'

const chain = useVerifiers()

describeVectors("NIST's sigVer cases", 'ml-dsa-sigver.json', (cases) => {
  it.each(cases.map((it, index) => ({ ...it, index })))('$index: $parameterSet, valid: $valid', async (vector) => {
    const set = PARAMETER_SETS.find(({ name }) => name === vector.parameterSet)
    const [publicKey, message, context, signature] = ['pk', 'message', 'context', 'signature'].map((field) =>
      hexToBytes(`0x${vector[field]}`),
    )
    const keys = { ...bothKeys(set, keyParts(set, publicKey)), tuned: await expandPublicKey(set.name, publicKey) }
    expect(await chain.verdicts(set, keys, { message, context, signature })).toEqual({
      tuned: vector.valid,
      reference: vector.valid,
    })
  })
})

describe.each(PARAMETER_SETS)('$name', (set) => {
  async function signer(label) {
    const random = seededRandom(204, set.name + label)
    const liboqs = await loadStockScheme(set.name)
    const { publicKey, secretKey } = liboqs.keygen(drawBytes(random, 32))
    function sign(messageBytes = 32, contextBytes = 0) {
      const [message, context] = [drawBytes(random, messageBytes), drawBytes(random, contextBytes)]
      return { message, context, signature: liboqs.sign(message, secretKey, { context, rnd: drawBytes(random, 32) }) }
    }
    const judge = ({ message, context, signature }) => liboqs.verify(message, signature, publicKey, { context })
    return { random, sign, judge, keys: bothKeys(set, keyParts(set, publicKey)) }
  }

  function flipBit(random, bytes, from = 0, to = bytes.length) {
    const altered = bytes.slice()
    altered[from + Math.floor(random() * (to - from))] ^= 1 << Math.floor(random() * 8)
    return altered
  }

  it("gives liboqs's verdict on 50 valid and 150 altered signatures under 10 keys", async () => {
    const counts = { true: 0, false: 0 }
    for (const key of range(10)) {
      const { random, sign, judge, keys } = await signer(`random ${key}`)
      for (const round of range(5)) {
        const signed = sign(1 + Math.floor(random() * 200), round)
        const hintsAt = signed.signature.length - set.omega - set.k
        const flipSignature = (from, to) => ({ ...signed, signature: flipBit(random, signed.signature, from, to) })
        const variants = [
          signed,
          flipSignature(set.commitmentBytes, hintsAt),
          flipSignature(hintsAt),
          round % 2 ? flipSignature(0, set.commitmentBytes) : { ...signed, message: flipBit(random, signed.message) },
        ]
        const verdicts = await Promise.all(variants.map((variant) => chain.accepts('tuned', set, keys.tuned, variant)))
        expect(verdicts).toEqual(variants.map(judge))
        for (const verdict of verdicts) counts[verdict]++
        if (round === 0 && key < 4)
          expect(await chain.accepts('reference', set, keys.reference, variants[key])).toBe(verdicts[key])
      }
    }
    expect(counts).toEqual({ true: 50, false: 150 })
  })

  it('hashes messages and contexts of every length around the edges of a word and a block', async () => {
    const { sign, keys } = await signer('lengths')
    // tr and the two prefix bytes come first, so 70 bytes fill a block and 30 fill a word.
    const lengths = [0, 1, 29, 30, 31, 32, 68, 69, 70, 71, 205, 206, 207, 20_000].map((bytes) => [bytes, 0])
    for (const [message, context] of [...lengths, [0, 255], [32, 255], [1, 69]]) {
      expect(await chain.accepts('tuned', set, keys.tuned, sign(message, context)), `${message}, ${context}`).toBe(true)
    }
  })

  it('binds the context, and refuses one over 255 bytes', async () => {
    const { sign, keys } = await signer('context')
    const { message, signature } = sign(300, 0)
    // 256 is 0 in the length byte, so this split hashes to the same μ.
    const split = (at) => ({ context: message.subarray(0, at), message: message.subarray(at), signature })
    expect(await chain.accepts('tuned', set, keys.tuned, split(0))).toBe(true)
    expect(await chain.accepts('tuned', set, keys.tuned, split(1))).toBe(false)
    expect(await chain.verdicts(set, keys, split(256))).toEqual({ tuned: false, reference: false })
  })

  it('refuses a signature by another key', async () => {
    const [own, other] = [await signer('own'), await signer('other')]
    const signed = own.sign()
    expect(await chain.accepts('tuned', set, own.keys.tuned, signed)).toBe(true)
    expect(await chain.accepts('tuned', set, other.keys.tuned, signed)).toBe(false)
  })

  it.each(['tuned', 'reference'])(
    '%s: refuses keys and signatures of the wrong length without reverting',
    async (kind) => {
      const { sign, keys } = await signer('wrong lengths')
      const { message, signature } = sign()
      const key = hexToBytes(keys[kind])
      const verify = async (...args) => (await chain.call(kind, set, 'verify', args)).slice(0, 10)
      const wrong = (bytes) => [new Uint8Array(), bytes.subarray(0, -1), Uint8Array.from([...bytes, 0])]
      expect(await verify(key, message, signature)).toBe(ACCEPTED)
      for (const other of wrong(signature)) expect(await verify(key, message, other)).toBe(REFUSED)
      for (const other of wrong(key)) expect(await verify(other, message, signature)).toBe(REFUSED)
      for (const fill of [0, 0xff])
        expect(
          await verify(
            key,
            message,
            signature.map(() => fill),
          ),
        ).toBe(REFUSED)
    },
  )
})
