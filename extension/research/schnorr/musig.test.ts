import { schnorr } from '@noble/curves/secp256k1.js'
import { bytesToHex, hexToBytes } from '@noble/hashes/utils.js'
import { keyAggExport, keyAggregate, nonceAggregate, Session } from '@scure/btc-signer/musig2.js'
import { describe, expect, it } from 'vitest'
import { describeVectors } from '../../tools/testing/vectors.ts'
import { musigAggregateKey, musigSign, musigVerify } from './musig.ts'

const message = new TextEncoder().encode('pay the rent')
const signers = (count) => Array.from({ length: count }, () => schnorr.utils.randomSecretKey())

describe('MuSig2', () => {
  it.each([1, 2, 3, 16])('turns %i signers into one 64-byte signature', (count) => {
    const { signature, aggregateKey, partialSignatures } = musigSign(message, signers(count))
    expect(partialSignatures).toHaveLength(count)
    expect(signature).toHaveLength(64)
    expect(musigVerify(message, signature, aggregateKey)).toBe(true)
  })

  it('binds the message and every signer', () => {
    const { signature, aggregateKey, publicKeys } = musigSign(message, signers(3))
    expect(musigVerify(message.slice(1), signature, aggregateKey)).toBe(false)
    expect(musigVerify(message, signature, musigAggregateKey(publicKeys.slice(1)))).toBe(false)
    expect(musigVerify(message, signature.slice(1), aggregateKey)).toBe(false)
  })

  it('never repeats a nonce for the same keys and message', () => {
    const keys = signers(2)
    expect(musigSign(message, keys).publicNonces).not.toEqual(musigSign(message, keys).publicNonces)
  })

  it('needs a signer', () => expect(() => musigSign(message, [])).toThrow('number of signers'))
})

describeVectors('BIP-327', 'bip327.json', (cases) => {
  const list = (values = []) => values.map((value) => hexToBytes(value))
  const session = (c, nonce) => new Session(nonce, list(c.pubkeys), hexToBytes(c.message), list(c.tweaks), c.isXonly)
  const aggregate = (c) =>
    c.tweaks?.length
      ? keyAggExport(keyAggregate(list(c.pubkeys), list(c.tweaks), c.isXonly))
      : musigAggregateKey(list(c.pubkeys))
  const verify = (c, partial) =>
    session(c, nonceAggregate(list(c.pubnonces))).partialSigVerify(
      hexToBytes(partial),
      list(c.pubnonces),
      c.signerIndex,
    )
  const operations = {
    keyAgg: aggregate,
    nonceAgg: (c) => nonceAggregate(list(c.pubnonces)),
    sign: (c) => session(c, hexToBytes(c.aggnonce)).sign(hexToBytes(c.secnonce), hexToBytes(c.sk)),
    verify: (c) => verify(c, c.partialSig),
    sigAgg: (c) => session(c, hexToBytes(c.aggnonce)).partialSigAgg(list(c.partialSigs)),
  }

  it.each(cases)('$operation is $outcome (%#)', (c) => {
    const operation = operations[c.operation]
    expect(operation).toBeDefined()
    if (c.outcome === 'invalid') return expect(operation(c)).toBe(false)
    if (c.outcome === 'error') {
      const blamed = c.error.signer ?? undefined
      return expect(() => operation(c)).toThrow(blamed === undefined ? Error : expect.objectContaining({ idx: blamed }))
    }
    expect(bytesToHex(operation(c))).toBe(c.expected)
    if (c.operation === 'sign') expect(verify(c, c.expected)).toBe(true)
    if (c.operation === 'sigAgg')
      expect(musigVerify(hexToBytes(c.message), hexToBytes(c.expected), aggregate(c))).toBe(true)
  })
})
