// Each stage alone, at the ends of the range that its comment allows. No signature reaches all of them at once.
import { bytesToHex, concatHex, hexToBytes, numberToHex } from 'viem'
import { describe, expect, it } from 'vitest'
import { packKey } from '../../../extension/core/protocol/expanded-key.ts'
import { seededRandom } from '../../../extension/research/base/random.ts'
import { sampleInBall } from '../generator/challenge.ts'
import { calldatacopy, calldataload, mstore, repeat, returnMemory } from '../generator/evm/instructions.ts'
import { at } from '../generator/evm/program.ts'
import { fraction, halveWidth, productRange, q, times } from '../generator/lanes.ts'
import { multiplyByMatrix } from '../generator/matrix.ts'
import { CHALLENGE, COMMITMENT_END, CT1, FREE, KEY, SCRATCH, SHAKE_RATE, VECTOR, WORK } from '../generator/memory.ts'
import { forwardTransform, inverseScale, inverseTransform, throughWork } from '../generator/ntt.ts'
import { storeHalfSteps, storeRoundingOffsets } from '../generator/rounding.ts'
import { createSponge } from '../generator/sponge.ts'
import { bit, ones, range } from '../generator/words.ts'
import { PARAMETER_SETS } from '../layout.ts'
import { power, Q } from '../ring.ts'
import { useAnvil } from './support/chain.ts'
import * as fips from './support/fips204.ts'

const chain = useAnvil()
const { modQ, polynomial } = fips
const reduced = (lanes) => lanes.map((lane) => Number(BigInt(lane) % q))

describe.each(PARAMETER_SETS)('$name', (set) => {
  const { k, l, laneBits, tau } = set
  const random = seededRandom(2, set.name)
  const montgomery = power(2, -laneBits / 2)

  function toWords(lanes) {
    const word = (i) => range(4).reduce((sum, j) => sum + BigInt(lanes[4 * i + j]) * bit(laneBits * j), 0n)
    return concatHex(range(lanes.length / 4).map((i) => numberToHex(word(i), { size: 32 })))
  }
  function toLanes(data) {
    const words = data
      .slice(2)
      .match(/.{64}/g)
      .map((word) => BigInt(`0x${word}`))
    expect(words.every((word) => word < bit(4 * laneBits))).toBe(true)
    return words.flatMap((word) => range(4).map((j) => (word >> BigInt(laneBits * j)) & ones(laneBits)))
  }
  /** Polynomials with every lane at one end of the range. */
  function extremes({ min, max }) {
    const patterns = [
      () => true,
      () => false,
      ...range(8).map((i) => (n) => (n >> i) & 1),
      ...range(6).map(() => () => random() < 0.5),
    ]
    return patterns.map((isMax) => polynomial((n) => (isMax(n) ? max : min)))
  }
  function expectWithin(lanes, ranges) {
    expect(lanes.filter((lane, n) => lane < ranges(n >> 2).min || lane > ranges(n >> 2).max)).toEqual([])
  }

  // The ranges that the verifier's stages hand to each other.
  const zRange = { min: 8n * q - bit(set.gamma1Bits), max: 8n * q + bit(set.gamma1Bits) }
  const slotRange = { min: zRange.min - 6n * q, max: zRange.max + 6n * q }
  const sumRange = { min: 0n, max: BigInt(4 * l) * ones(23) * slotRange.max }
  const productsRange = { min: 0n, max: (sumRange.max >> BigInt(laneBits / 2)) + q }

  function installOnWords(inputRange, operation) {
    return chain.install(() => {
      repeat(64, 0, 32, (position) =>
        mstore(position, operation({ ...inputRange, laneBits, word: calldataload(position) }).word),
      )
      returnMemory(0, 2048)
    })
  }

  it('multiplies exactly at both ends of the range, where the result is 0 or q − 1 too', async () => {
    const { min, max } = productRange(laneBits)
    const run = await installOnWords({ min, max }, (lanes) => times(lanes, calldataload(2048)))
    for (const factor of [
      1,
      2,
      Q - 1,
      Q - 2,
      (Q - 1) / 2,
      ...range(20).map(() => 1 + Math.floor(random() * (Q - 1))),
    ]) {
      const residues = [0n, 1n, q - 1n].map((result) => (result * BigInt(power(factor, -1))) % q)
      const candidates = [min, max, ...residues.flatMap((r) => [max - ((max - r) % q), min + ((r - min + 2n * q) % q)])]
      const lanes = polynomial((n) => candidates[(n >> 2) % 2 ? Math.floor(random() * 8) : (n >> 3) % 8])
      const data = concatHex([toWords(lanes), numberToHex(fraction(factor, laneBits), { size: 32 })])
      expect(toLanes(await run(data))).toEqual(lanes.map((lane) => (lane * BigInt(factor)) % q))
    }
  })

  it('reduces the largest sum of products', async () => {
    const run = await installOnWords(sumRange, halveWidth)
    // A low half equal to q takes the largest multiple of q to clear.
    const worst = ((sumRange.max >> BigInt(laneBits / 2)) - 1n) * bit(laneBits / 2) + q
    for (const lanes of [...extremes(sumRange), ...extremes({ min: worst, max: ones(laneBits / 2 + 20) })]) {
      const result = toLanes(await run(toWords(lanes)))
      expect(reduced(result)).toEqual(reduced(lanes.map((lane) => lane * BigInt(montgomery))))
      expectWithin(result, () => productsRange)
    }
  })

  it('stops generating when a range is too wide', async () => {
    await expect(installOnWords({ min: 0n, max: productRange(laneBits).max }, (a) => times(a, 1))).rejects.toThrow(
      /bound/,
    )
    await expect(installOnWords({ min: 0n, max: ones(laneBits) }, halveWidth)).rejects.toThrow(/bound/)
    await expect(
      chain.install(() => storeHalfSteps(set, 0, { word: 0, laneBits, min: 0n, max: bit(30) })),
    ).rejects.toThrow(/bound/)
  })

  it.each([
    ['forward', forwardTransform, zRange, () => 1, (lanes) => fips.ntt(lanes, 128, 4)],
    ['inverse', inverseTransform, productsRange, inverseScale, (lanes) => fips.inverseNtt(lanes, 4)],
  ])('keeps the %s transform right and within its stated range', async (_, transform, inputRange, scale, expected) => {
    const work = throughWork()
    const run = await chain.install(() => {
      calldatacopy(WORK, 0, 2048)
      transform((i) => ({ ...inputRange, laneBits, word: at(WORK + 32 * i) }), work.sink)
      returnMemory(WORK, 2048)
    })
    for (const lanes of extremes(inputRange)) {
      const result = toLanes(await run(toWords(lanes)))
      expect(reduced(result).map((value, n) => (value * scale(n >> 2)) % Q)).toEqual(expected(reduced(lanes)))
      expectWithin(result, work.source)
    }
  })

  it('multiplies the largest Â by the largest z', async () => {
    let stated
    const run = await chain.install(() => {
      calldatacopy(VECTOR, 0, 2048 * l)
      mstore(KEY, 2048 * l)
      stated = multiplyByMatrix(set, slotRange)
      returnMemory(VECTOR, 2048 * k)
    })
    const fromSlots = (slots) => fips.ntt(slots, 2)
    const row = range(l).map(() => fromSlots(polynomial(() => Q - 1)))
    const key = packKey(set, {
      tr: new Uint8Array(64),
      matrix: range(k).map(() => row),
      t1: fips.polynomials(k, () => 0),
    })
    for (const lanes of extremes(slotRange).slice(0, 4)) {
      const result = toLanes(await run(concatHex([...range(l).map(() => toWords(lanes)), key])))
      const expected = fips
        .dot(
          row,
          range(l).map(() => fromSlots(reduced(lanes))),
        )
        .map((value) => (value * montgomery) % Q)
      for (const i of range(k)) expect(fromSlots(reduced(result.slice(256 * i, 256 * (i + 1))))).toEqual(expected)
      expectWithin(result, () => stated)
    }
  })

  it('rounds exactly at every threshold with the largest and the smallest error', async () => {
    const max = 16n * q - bit(17)
    for (const [negatives, ct1, top] of [
      [tau, 1023 * tau, max],
      [0, 0, q],
    ]) {
      const run = await chain.install(() => {
        // With no coefficient in CHALLENGE, every count of negative terms is this starting one.
        storeRoundingOffsets(set, negatives)
        calldatacopy(CT1, 2048, 512)
        for (const i of range(64).reverse())
          storeHalfSteps(set, i, { word: calldataload(32 * i), laneBits, min: 0n, max })
        returnMemory(SCRATCH, 512)
      })
      for (const start of range(4)) {
        const targets = polynomial((n) =>
          modQ((((n + 65 * start) >> 1) % (2 * set.highValues + 1)) * fips.gamma2(set) + ((n + start) & 1)),
        )
        const lanes = targets.map((r, n) => {
          const az = modQ(r + 2 ** 13 * (ct1 - 1023 * negatives))
          const residue = BigInt(modQ(-((az * montgomery) % Q) * power(inverseScale(n >> 2), -1)))
          return top - ((top - residue) % q)
        })
        const bytes = hexToBytes(
          await run(concatHex([toWords(lanes), ...polynomial(() => numberToHex(ct1, { size: 2 }))])),
        )
        const expected = targets.map((r) => fips.decompose(set, r)).map(({ r1, r0 }) => 2 * r1 + (r0 > 0 ? 1 : 0))
        expect(polynomial((n) => bytes[64 * (n >> 5) + 31 - (n & 31)])).toEqual(expected)
      }
    }
  })
})

// No real c̃ is known to need a second block of SHAKE output, so this asks for more terms than any set has.
it('samples a challenge across blocks of SHAKE output', async () => {
  const set = { ...PARAMETER_SETS[2], tau: 170 }
  const run = await chain.install(() => {
    const sponge = createSponge()
    calldatacopy(FREE, 0, 64)
    sponge.reverse(COMMITMENT_END, FREE, 64)
    sampleInBall(set, sponge)
    returnMemory(CHALLENGE, 512)
  })
  const blocks = new Set()
  for (const seed of range(12).map((i) => new Uint8Array(64).fill(i))) {
    const { c, bytesRead } = fips.sampleInBall(set.tau, seed)
    const codes = hexToBytes(await run(bytesToHex(seed)))
    expect(polynomial((n) => [0, 1, -1][codes[511 - 2 * n]])).toEqual(c)
    blocks.add(Math.ceil(bytesRead / SHAKE_RATE))
  }
  expect(blocks).toEqual(new Set([2, 3]))
})
