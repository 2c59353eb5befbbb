import { hexToBytes } from '@noble/hashes/utils.js'
import { checkPrimeSync, createPublicKey, KeyObject, verify } from 'node:crypto'
import { describe, expect, it } from 'vitest'
import { loadScheme } from '../../../wasm/index.ts'
import { describeVectors } from '../../tools/testing/vectors.ts'
import { calldataFloorGas, paperGas } from '../measure/gas.ts'
import { measureSchemes } from '../measure/measure.ts'
import { findPreset, PRESETS } from '../measure/presets.ts'
import { RAIHAN } from '../published/raihan.ts'
import { CONTENDERS } from './catalogue.ts'
import { rsaSigner } from './classical.ts'
import { checkedAfterSigning, hybridSigner } from './hybrid.ts'
import { loadSigner } from './load.ts'
import { nobleSecp256k1 } from './peers.ts'
import { generateRsaKey } from './rsa-key.ts'

const signerFor = (id) => loadSigner(CONTENDERS.find((contender) => contender.id === id))
const message = new Uint8Array(32).fill(7)

describe('the catalogue', () => {
  it('has unique ids, and every row that a preset or a paper names', () => {
    const ids = new Set(CONTENDERS.map(({ id }) => id))
    expect(ids.size).toBe(CONTENDERS.length)
    const named = Object.values(PRESETS).flatMap(({ plan, published }) => [
      ...plan.schemes,
      ...published.flatMap(({ rows }) => Object.keys(rows)),
    ])
    expect(named.filter((id) => !ids.has(id))).toEqual([])
    expect(named).not.toContain('RSA-15360')
    expect(PRESETS['paper-000'].plan.schemes).toHaveLength(23)
    expect(PRESETS['paper-002'].plan.schemes).toHaveLength(16)
  })

  it("finds a paper's preset by its author, and by the id that stored runs hold", () => {
    const ids = ['paper-000', 'paper-001', 'paper-002']
    expect(['raihan', 'khrypko', 'schemitt'].map(findPreset)).toEqual(ids)
    expect(ids.map(findPreset)).toEqual(ids)
    expect(['quick', 'constructor', ''].map(findPreset)).toEqual(['quick', undefined, undefined])
  })

  // Most hash-based sets take seconds a signature. They load as these two do, and wasm/ tests each of them.
  // Node 20 has no ML-DSA in WebCrypto, so the browser tests measure that.
  const quick = ({ id, family, keygenSeconds }) =>
    !keygenSeconds && !/^ML-DSA.*@webcrypto/.test(id) && (!/SPHINCS|SLH/.test(family) || /SHA2.128f/i.test(id))

  it('measures its rows on a message that is no hash', async () => {
    const schemes = CONTENDERS.filter(quick).map(({ id }) => id)
    const rows = await measureSchemes({ schemes, warmups: 0, runs: 1, messageBytes: 100 })
    expect(rows.filter(({ status }) => status !== 'ok')).toEqual([])
    expect(rows).toHaveLength(schemes.length)

    // Falcon's signatures vary in length.
    for (const row of rows.filter(({ id }) => RAIHAN.rows[id] && !id.includes('Falcon'))) {
      const published = RAIHAN.rows[row.id]
      expect(row.signatureBytes, row.id).toBe(published.signatureBytes)
      expect(Math.abs(paperGas(row.calldata) / published.estimatedGas - 1), row.id).toBeLessThan(0.01)
    }
  })
})

it('prices calldata as the paper does, and as EIP-7623 does', () => {
  expect(paperGas({ bytes: 65, zeros: 1 })).toBe(RAIHAN.rows.ECDSA.estimatedGas)
  expect(calldataFloorGas({ bytes: 65, zeros: 1 })).toBe(23_570)
})

describe('the peers do the same work as we do', () => {
  const pairs = [
    ['ECDSA', 'noble'],
    ['ML-DSA-44', 'noble'],
    ['ML-DSA-65', 'liboqs-js'],
    ['Hybrid-Secp256k1-ML-DSA-87', 'liboqs-js'],
  ]
  it.each(pairs)('%s: we and %s accept each other’s keys and signatures', async (id, peer) => {
    const both = [await signerFor(id), await signerFor(`${id}@${peer}`)]
    for (const [signer, verifier] of [both, both.toReversed()]) {
      const key = signer.keygen()
      expect(verifier.verify(message, signer.sign(message, key), key)).toBe(true)
    }
  })
})

describe('a hybrid', () => {
  const algorithm = 'Hybrid-Secp256k1-ML-DSA-44'
  const parts = async () => ({ ecdsa: nobleSecp256k1(), pq: await loadScheme('ML-DSA-44') })

  it.each(['ecdsa', 'pq'])('is refused if its %s half is from another key', async (half) => {
    const signer = hybridSigner(algorithm, await parts())
    const key = signer.keygen()
    const signature = signer.sign(message, { ...key, [half]: signer.keygen()[half] })
    expect(signer.verify(message, signature, key)).toBe(false)
  })

  it('is checked by the second implementation inside the timed signing', async () => {
    const first = await parts()
    const signer = checkedAfterSigning(algorithm, first, { ...first, pq: { verify: () => false } })
    expect(() => signer.sign(message, signer.keygen())).toThrow('second implementation refused')
  })
})

describe('OpenSSL accepts the signatures of', () => {
  // The start of a DER SubjectPublicKeyInfo for a compressed point: the lengths, ecPublicKey, and the curve's OID.
  it.each([
    ['P-256', 'sha256', '3039301306072a8648ce3d020106082a8648ce3d030107032200'],
    ['P-384', 'sha384', '3046301006072a8648ce3d020106052b81040022033200'],
    ['P-521', 'sha512', '3058301006072a8648ce3d020106052b81040023034400'],
    ['brainpoolP256r1', 'sha256', '303a301406072a8648ce3d020106092b2403030208010107032200'],
    ['brainpoolP512r1', 'sha512', '305a301406072a8648ce3d020106092b240303020801010d034200'],
  ])('%s', async (id, hash, prefix) => {
    const signer = await signerFor(id)
    const pair = signer.keygen()
    const key = createPublicKey({
      key: Buffer.concat([hexToBytes(prefix), pair.publicKey]),
      format: 'der',
      type: 'spki',
    })
    expect(verify(hash, message, { key, dsaEncoding: 'ieee-p1363' }, signer.sign(message, pair))).toBe(true)
  })

  it('RSA, with a key short enough for a test', async () => {
    const signer = rsaSigner(2048)
    const key = await signer.keygen()
    const signature = await signer.sign(message, key)
    expect(verify('sha512', message, KeyObject.from(key.publicKey), signature)).toBe(true)
    expect(await signer.verify(message, signature, key)).toBe(true)
    expect(await signer.publicKeyBytes(key)).toBe(256)
  })
})

it('makes RSA keys of the full length, from numbers that OpenSSL finds prime', () => {
  for (let i = 0; i < 10; i++) {
    const key = generateRsaKey(512)
    const [n, p, q, qi] = ['n', 'p', 'q', 'qi'].map((name) =>
      BigInt(`0x${Buffer.from(key[name], 'base64url').toString('hex')}`),
    )
    expect([checkPrimeSync(p), checkPrimeSync(q), p * q === n, (q * qi) % p, n.toString(2).length]).toEqual([
      true,
      true,
      true,
      1n,
      512,
    ])
  }
})

const keyOf = ({ publicKey, secretKey }) => ({
  publicKey: hexToBytes(publicKey),
  secretKey: hexToBytes(secretKey ?? ''),
})

describeVectors('BIP-340', 'bip340.json', (cases) => {
  it.each(cases)('case $index $comment', async (vector) => {
    const [signer, key, message] = [await signerFor('BIP-340'), keyOf(vector), hexToBytes(vector.message)]
    expect(signer.verify(message, hexToBytes(vector.signature), key)).toBe(vector.valid)
    // Signing draws fresh randomness, so its bytes differ from the vector's.
    if (vector.secretKey) expect(signer.verify(message, signer.sign(message, key), key)).toBe(true)
  })
})

describeVectors('Ed25519', 'ed25519.json', (cases) => {
  it.each(cases)('RFC 8032 test $name', async (vector) => {
    const [signer, key, message] = [await signerFor('Ed25519'), keyOf(vector), hexToBytes(vector.message)]
    expect(signer.sign(message, key)).toEqual(hexToBytes(vector.signature))
    expect(signer.verify(message, hexToBytes(vector.signature), key)).toBe(true)
  })
})
