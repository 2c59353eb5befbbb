// The edges that random signatures miss.
import { describe, expect, it } from 'vitest'
import { seededRandom } from '../../../extension/research/base/random.ts'
import { loadStockScheme } from '../../../wasm/index.ts'
import { range } from '../generator/words.ts'
import { PARAMETER_SETS } from '../layout.ts'
import { power, Q } from '../ring.ts'
import { bothKeys, useVerifiers } from './support/chain.ts'
import { MESSAGE, openKey, solveKey } from './support/crafted.ts'
import { gamma2, inverseNtt, modQ, ntt, packHints, polynomial, polynomials } from './support/fips204.ts'

const chain = useVerifiers()

describe.each(PARAMETER_SETS)('$name', (set) => {
  const { k, l, omega } = set
  const gamma1 = 2 ** set.gamma1Bits
  const bound = gamma1 - set.beta
  const open = openKey(set)
  const keys = bothKeys(set, open.parts)
  const inRow = (row, indices) => range(k).map((i) => (i === row ? indices : []))

  /** The reference is slow, so only some cases go to it as well. */
  async function expectVerdict(valid, insides, { reference = false } = {}) {
    const signed = { message: MESSAGE, signature: open.sign(insides) }
    expect((await loadStockScheme(set.name)).verify(MESSAGE, signed.signature, open.publicKey)).toBe(valid)
    expect(await chain.accepts('tuned', set, keys.tuned, signed)).toBe(valid)
    if (reference) expect(await chain.accepts('reference', set, keys.reference, signed)).toBe(valid)
  }

  // Under any other key, a changed c̃ changes c and with it the whole hash.
  it('compares every byte of c̃', async () => {
    const valid = open.sign({})
    for (const at of [-1, ...range(set.commitmentBytes)]) {
      const signature = valid.map((byte, i) => (i === at ? byte ^ 1 : byte))
      expect(await chain.accepts('tuned', set, keys.tuned, { message: MESSAGE, signature })).toBe(at === -1)
    }
  })

  describe('‖z‖', () => {
    const zWith = (at, value, rest) => polynomials(l, (i, n) => (256 * i + n === at ? value : rest))

    it('accepts every coefficient just under the bound, in any mix of signs', async () => {
      for (const signs of [[1], [-1], [1, -1], [-1, -1, 1], [-1, 1, 1, -1]]) {
        const z = polynomials(l, (_, n) => signs[n % signs.length] * (bound - 1))
        await expectVerdict(true, { z }, { reference: signs.length === 2 })
      }
    })

    it('refuses one coefficient at the bound, at each place of a packed word and at the ends of each polynomial', async () => {
      const places = [...range(13), 243, 244, 251, 252, ...range(l).flatMap((i) => [256 * i + 255, 256 * i])]
      for (const at of places) {
        for (const sign of [1, -1]) {
          // The neighbours are at the opposite edge, where a carry or a borrow could hide the fault.
          await expectVerdict(false, { z: zWith(at, sign * bound, -sign * (bound - 1)) }, { reference: at === 255 })
        }
      }
    })

    it('refuses the largest and smallest values of the encoding, and faults side by side', async () => {
      for (const value of [gamma1, 1 - gamma1]) {
        await expectVerdict(false, { z: zWith(5, value, 0) })
        await expectVerdict(false, { z: zWith(5, value, value) })
      }
      await expectVerdict(false, { z: polynomials(l, (_, n) => (n % 2 ? bound : -bound)) })
    })
  })

  describe('hints', () => {
    const expectHints = (valid, insides) => expectVerdict(valid, insides, { reference: true })

    it('accepts none, and ω of them in one row or spread over all', async () => {
      await expectHints(true, { hints: [] })
      await expectVerdict(true, { hints: inRow(0, range(omega)) })
      await expectHints(true, {
        hints: inRow(
          k - 1,
          range(omega).map((i) => 256 - omega + i),
        ),
      })
      await expectVerdict(true, {
        hints: range(k).map((row) =>
          range(omega)
            .filter((i) => i % k === row)
            .map((i) => 3 * i),
        ),
      })
    })

    it('accepts the same index in neighbouring rows, 0 and 255 included', async () => {
      await expectVerdict(true, { hints: range(k).map(() => [0]) })
      await expectVerdict(true, { hints: range(k).map(() => [0, 255]) })
    })

    it('refuses indices out of order or repeated', async () => {
      for (const row of [0, k - 1]) {
        await expectHints(false, { hints: inRow(row, [9, 8]) })
        await expectHints(false, { hints: inRow(row, [0, 0]) })
        // Applied twice, a hint might also cancel itself.
        await expectHints(false, { hints: [], hintBytes: packHints(set, inRow(row, [255, 255])) })
      }
    })

    it('refuses a count that falls', async () => {
      const hints = inRow(k - 2, [0])
      await expectHints(false, { hints, hintBytes: packHints(set, hints).with(omega + k - 1, 0) })
    })

    it('refuses a count over ω', async () => {
      // One index too many would be read from the first count, which continues the last row's order.
      const [first, last] = [range(omega - 1), [0]]
      const hintBytes = packHints(set, inRow(0, first).with(k - 1, last))
      const hints = inRow(0, first).with(k - 1, [...last, first.length])
      for (const count of [omega + 1, 255])
        await expectHints(false, { hints, hintBytes: hintBytes.with(omega + k - 1, count) })
    })

    it('refuses padding that is not zero', async () => {
      for (const [used, at] of [
        [0, 0],
        [0, 31],
        [0, 32],
        [0, omega - 1],
        [3, 3],
        [omega - 1, omega - 1],
      ]) {
        const hints = inRow(1, range(used))
        await expectHints(false, { hints, hintBytes: packHints(set, hints).with(at, 1) })
      }
    })
  })

  describe('UseHint', () => {
    /** A short z for which coefficient 0 of w′ is `target`. */
    function zFor(target) {
      const a = inverseNtt(open.parts.matrix[0][0])
      for (let second = 1; ; second++) {
        const first = (modQ(target + a[255] * second) * power(a[0], -1)) % Q
        if (first < bound) return polynomials(l, (i, n) => (i === 0 && [first, second][n]) || 0)
      }
    }

    it('wraps round as liboqs does', async () => {
      const g = gamma2(set)
      for (const target of [0, 1, g, g + 1, Q - 2 * g - 1, Q - 2 * g, Q - g - 1, Q - g, Q - 1]) {
        const z = zFor(target)
        expect(open.product(z)[0][0]).toBe(target)
        for (const hints of [[], [[0]]]) await expectVerdict(true, { z, hints })
      }
    })
  })

  describe('with w′ on both sides of every multiple of γ₂', () => {
    const thresholds = range(2 * set.highValues + 1).flatMap((i) => [i * gamma2(set), modQ(i * gamma2(set) + 1)])
    const random = seededRandom(1, set.name)
    const draw = (count) => Math.floor(random() * count)
    /** Â's entry whose slots have `value` in every lane. */
    const entry = (value) =>
      ntt(
        polynomial(() => value),
        2,
      )
    /** t₁ is 1023 under the terms of one sign and 0 under the others, which takes c·t₁ to its limit at `at`. */
    const aligned = (sign) => (c, at) =>
      polynomial((n) => (c[(at - n + 256) % 256] * (n <= at ? 1 : -1) === sign ? 1023 : 0))

    const extremes = {
      'random Â, z and t₁': {
        entry: () => polynomial(() => draw(Q)),
        z: () => draw(2 * bound - 1) - bound + 1,
        t1: () => polynomial(() => draw(1024)),
      },
      'the largest Â, z and c·t₁': { entry: () => entry(Q - 1), z: () => 1 - bound, t1: aligned(1) },
      'the smallest Â, z and c·t₁': { entry: () => entry(0), z: () => bound - 1, t1: aligned(-1) },
      'the largest t₁ and alternating z': {
        entry: () => entry(Q - 1),
        z: (_, n) => (n & 4 ? bound - 1 : 1 - bound),
        t1: () => polynomial(() => 1023),
      },
    }

    it.each(Object.entries(extremes))('rounds exactly for %s', async (_, extreme) => {
      const matrix = range(k).map(() => range(l).map(extreme.entry))
      const z = polynomials(l, extreme.z)
      // Each pass moves the thresholds along, so that every one of them meets a hint.
      for (let start = 0; start < thresholds.length; start += omega) {
        const w = polynomials(k, (row, n) => thresholds[(start + 256 * row + n) % thresholds.length])
        const { parts, signature } = solveKey(set, { w, z, hints: [range(omega)], matrix, chooseT1: extreme.t1 })
        const signed = { message: MESSAGE, signature }
        expect(await chain.verdicts(set, bothKeys(set, parts), signed)).toEqual({ tuned: true, reference: true })
      }
    })
  })
})
