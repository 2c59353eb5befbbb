import fc from 'fast-check'
import { createHash } from 'node:crypto'
import { describe, expect, it } from 'vitest'
import { drawBytes, seededRandom } from '../base/random.ts'
import { linkMilliseconds, qdsDistribute, simulatedQkdKey } from './keys.ts'
import { paperQdsParameters, qdsSizes } from './parameters.ts'
import { KeyReuseError, loadQds, qdsSign, qdsVerify, shareKeys } from './protocol.ts'

const message = new TextEncoder().encode('Pay Bob 10')
const openssl = (name, data, outputLength?) => createHash(name, { outputLength }).update(data).digest()

async function setUp(change = {}, seed = 1) {
  const qds = await loadQds({ ...paperQdsParameters, ...change })
  const random = seededRandom(seed)
  const [k1, k2] = [drawBytes(random, qds.keyBytes), drawBytes(random, qds.keyBytes)]
  return { qds, k1, k2, ...shareKeys(qds, k1, k2, random) }
}

describe('a signature', () => {
  it('has 2,048 bytes with n = 16 and δ_B = 64, and both verifiers accept it', async () => {
    const { qds, alice, bob, charlie } = await setUp()
    const signature = qdsSign(qds, alice, message)
    expect(signature).toHaveLength(2048)
    for (const verifier of [bob, charlie]) {
      const { accepted, checks } = qdsVerify(qds, verifier, message, signature)
      expect(accepted).toBe(true)
      expect(checks.filter((check) => check === 'match')).toHaveLength(24)
    }
  })

  it.each([
    [{}, 'shake256', 'shake256'],
    [{ keyBytes: 32, expandedKeyBytes: 512 }, 'shake256', 'shake256'],
    [{ keyBytes: 32, messageHash: 'SHA-512', blockHash: 'SHA3-256', blockDigestBytes: 32 }, 'sha512', 'sha3-256'],
    [{ keyBytes: 32, messageHash: 'SHA3-512', blockHash: 'SHA-384', blockDigestBytes: 48 }, 'sha3-512', 'sha384'],
    [{ messageHash: 'SHAKE128', blockHash: 'SHA-256', blockDigestBytes: 32 }, 'shake128', 'sha256'],
  ])("equals the paper's construction, written with OpenSSL (%#)", async (change, messageHash, blockHash) => {
    const { qds, k1, k2, alice } = await setUp(change)
    const key = Buffer.concat(
      [k1, k2].map((k) => (change.expandedKeyBytes ? openssl('shake256', k, change.expandedKeyBytes) : k)),
    )
    const padded = openssl(messageHash, message, key.length).map((byte, index) => byte ^ key[index])
    const size = key.length / 32
    const blocks = Array.from({ length: 32 }, (_, i) =>
      openssl(blockHash, padded.subarray(i * size, (i + 1) * size), qds.blockDigestBytes),
    )
    expect(Buffer.from(qdsSign(qds, alice, message))).toEqual(Buffer.concat(blocks))
  })

  it('verifies under any parameters, and not for another message', async () => {
    const sizes = [fc.integer({ min: 1, max: 20 }), fc.integer({ min: 4, max: 40 }), fc.integer({ min: 8, max: 200 })]
    const property = fc.asyncProperty(...sizes, fc.uint8Array(), async (half, blockBytes, blockDigestBytes, text) => {
      const change = { blocks: 2 * half, keyBytes: 2 * half * blockBytes, blockDigestBytes, charlieTolerates: 0 }
      const { qds, alice, bob, charlie } = await setUp(change)
      const signature = qdsSign(qds, alice, text)
      for (const verifier of [bob, charlie]) {
        expect(qdsVerify(qds, verifier, text, signature).accepted).toBe(true)
        expect(qdsVerify(qds, verifier, Uint8Array.of(...text, 0), signature).mismatches).toBe(3 * half)
      }
    })
    await fc.assert(property, { seed: 1, numRuns: 50 })
  })

  it('is rejected at any other length', async () => {
    const { qds, alice, charlie } = await setUp()
    const signature = qdsSign(qds, alice, message)
    for (const other of [signature.subarray(0, -1), Uint8Array.of(...signature, 0), new Uint8Array()]) {
      expect(qdsVerify(qds, charlie, message, other).accepted).toBe(false)
    }
  })

  it("passes up to each verifier's own threshold", async () => {
    const { qds, alice, bob, charlie } = await setUp({ bobTolerates: 1, charlieTolerates: 3 })
    const signature = qdsSign(qds, alice, message)
    const verdicts = bob.sent.slice(0, 4).map((position) => {
      signature[position * 64] ^= 1
      return [bob, charlie].map((verifier) => qdsVerify(qds, verifier, message, signature).accepted)
    })
    expect(verdicts).toEqual([
      [true, true],
      [false, true],
      [false, true],
      [false, false],
    ])
  })

  it('hashes ten times the bytes for 10 MB as for 1 MB', async () => {
    const hashed = async (length) => {
      const { qds, alice, bob } = await setUp()
      let bytes = 0
      const counting = (hash) => (input, size) => ((bytes += input.length), hash(input, size))
      const counted = { ...qds, hashMessage: counting(qds.hashMessage), hashBlock: counting(qds.hashBlock) }
      const long = new Uint8Array(length)
      expect(qdsVerify(counted, bob, long, qdsSign(counted, alice, long)).accepted).toBe(true)
      return bytes
    }
    expect((await hashed(10_000_000)) / (await hashed(1_000_000))).toBeCloseTo(10, 1)
  })
})

describe('the exchange', () => {
  it("leaves each verifier with his key and half of the other's, in place", async () => {
    const { k1, k2, alice, bob, charlie } = await setUp()
    const whole = Uint8Array.of(...k1, ...k2)
    expect(alice).toEqual({ key: whole })
    for (const [verifier, other, own] of [
      [bob, charlie, 0],
      [charlie, bob, 1],
    ]) {
      expect(new Set(other.sent).size).toBe(8)
      verifier.blocks.forEach((block, position) => {
        const held = position >> 4 === own || other.sent.includes(position)
        expect(block).toEqual(held ? whole.slice(64 * position, 64 * position + 64) : null)
        if (held) expect(block.buffer.byteLength).toBe(64)
      })
    }
  })
})

describe('a key signs once', () => {
  const keys = (count) => Array.from({ length: count }, () => simulatedQkdKey(32))
  const small = () => loadQds({ ...paperQdsParameters, keyBytes: 48 })

  it('so Alice has nothing left after signing', async () => {
    const { qds, alice } = await setUp()
    const { key } = alice
    qdsSign(qds, alice, message)
    expect(key.every((byte) => byte === 0)).toBe(true)
    expect(() => qdsSign(qds, alice, message)).toThrow(KeyReuseError)
  })

  it('so distribution joins the next unused keys, until none are left', async () => {
    const [qds, links, used] = [await small(), { bob: keys(5), charlie: keys(5) }, new Set()]
    const first = qdsDistribute(qds, links, used)
    expect(first.alice.key.slice(0, 48)).toEqual(
      Uint8Array.of(...links.bob[0].bytes, ...links.bob[1].bytes.slice(0, 16)),
    )
    expect(qdsDistribute(qds, links, used).keyIds.bob).toEqual([links.bob[2].id, links.bob[3].id])
    expect(() => qdsDistribute(qds, links, used)).toThrow(
      '4 keys have been used already. The Alice–Bob link has 32 unused bytes',
    )
  })

  it('even under another ID or on the other link', async () => {
    const [qds, links, used] = [await small(), { bob: keys(2), charlie: keys(2) }, new Set()]
    qdsDistribute(qds, links, used)
    const renamed = links.bob.map((key) => ({ ...key, id: 'new' }))
    expect(() => qdsDistribute(qds, { bob: keys(2), charlie: renamed }, used)).toThrow(KeyReuseError)
    expect(used.size).toBe(4)
  })

  it('and belongs to one link', async () => {
    const [qds, both] = [await small(), keys(8)]
    expect(() => qdsDistribute(qds, { bob: both, charlie: both }, new Set())).toThrow('is in both links')
  })
})

it("takes the paper's 221.7 ms for 257 bytes at 9.3 kbit/s, to its rounding", () => {
  expect(Math.abs(linkMilliseconds(257, 9300) - 221.7)).toBeLessThan(1)
})

it.each([
  [{ blocks: 15 }, 'must be even'],
  [{ blocks: 0 }, 'number of blocks n must be a whole number from 2'],
  [{ keyBytes: 1000 }, 'does not divide into 16 equal blocks. One of 1008 does'],
  [{ keyBytes: 1.5 }, 'key length l_k'],
  [{ expandedKeyBytes: 512 }, 'δ_k in bytes must be a whole number from 1,024'],
  [{ blockDigestBytes: 0 }, 'block digest δ_B'],
  [{ messageHash: 'SHA-512' }, 'SHA-512 gives 64 bytes, but the message digest δ_m needs 2048. Use keys of 32 bytes'],
  [{ blockHash: 'SHA-256' }, 'Set δ_B to 32'],
  [{ blockHash: 'MD5' }, 'no hash named “MD5”'],
  [{ charlieTolerates: 24 }, 'Charlie tolerates must be a whole number from 0 to 23'],
  [{ bobTolerates: -1 }, 'Bob tolerates'],
])('names the cause of impossible parameters (%j)', (change, cause) => {
  expect(() => qdsSizes({ ...paperQdsParameters, ...change })).toThrow(cause)
})
