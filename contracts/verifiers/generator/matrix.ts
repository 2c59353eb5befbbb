// The product of Â and the slots of z.
//
// A slot is a polynomial modulo X⁴ − ζ. With X = 2^L, multiplying two words multiplies their polynomials: MUL keeps
// the low four coefficients, and MULMOD by 2^4L − 1 adds the high three to them. The slot of a·z is
//
//     low(a·z) + high(a·ζz)  =  MUL(a, z − ζz) + MULMOD(a, ζz)
//
// so two instructions do sixteen products, and ζz and z − ζz serve a whole column.
import { keyLayout, type ParameterSet } from '../layout.ts'
import { power, ZETAS } from '../ring.ts'
import { add, mload, mstore, mul, mulmod, shr, sub, xor } from './evm/instructions.ts'
import { at, loop, sharingConstants, type Operand } from './evm/program.ts'
import { fraction, halveWidth, q, requireBound, times, type Range } from './lanes.ts'
import { KEY, POLYNOMIAL_BYTES, SCRATCH, SLOT_FACTORS, VECTOR } from './memory.ts'
import { ones, range, storeTable, vectorReader } from './words.ts'

/** Replaces the slots of z in VECTOR by those of A·z / 2^(L/2), and returns their range. */
export function multiplyByMatrix(set: ParameterSet, z: Range): Range {
  const { k, l, laneBits, slotsPerChunk } = set
  const { matrixAt, matrixChunk } = keyLayout(set)
  // A lane of the sum is 4l products of a 23-bit field, whatever the key holds, and a lane of z or of ζz < q. MULMOD
  // alone has four of them, with ζz: no lane of it is all ones, so it is not mistaken for zero.
  requireBound(z.min >= 0n && z.max >= q, 'z is not negative, and its bound covers ζz')
  const sumRange = { min: 0n, max: BigInt(4 * l) * ones(23) * z.max }
  let result: Range = sumRange

  function multiplySlot(position: Operand, slot: number, nextEntry: () => Operand) {
    const address = (polynomial: number) => add(position, VECTOR + polynomial * POLYNOMIAL_BYTES + 32 * slot)
    const zeta = shr(192, mload(add(shr(2, position), SLOT_FACTORS + 8 * slot)))
    const columns = range(l).map((column) => {
      const word = mload(address(column))
      const wrapped = times({ ...z, word, laneBits }, zeta).word
      const [difference, wrappedAt] = [SCRATCH + 64 * column, SCRATCH + 64 * column + 32]
      mstore(wrappedAt, wrapped)
      mstore(difference, sub(word, wrapped))
      return { wrapped: at(wrappedAt), difference: at(difference) }
    })
    for (const row of range(k)) {
      let sum: Operand | undefined
      for (const { wrapped, difference } of columns) {
        const entry = nextEntry()
        const product = add(mulmod(entry, wrapped, ones(4 * laneBits)), mul(entry, difference))
        sum = sum === undefined ? product : add(sum, product)
      }
      const reduced = halveWidth({ ...sumRange, word: sum!, laneBits })
      mstore(address(row), reduced.word)
      result = reduced
    }
  }

  storeTable(
    SLOT_FACTORS,
    range(64).map((slot) => fraction(power(ZETAS[64 + slot]!, 2), laneBits)),
  )
  sharingConstants(9, () =>
    loop([add(at(KEY), matrixAt), 0], ([chunk, position]) => {
      const nextEntry = vectorReader(matrixChunk, chunk)
      for (const slot of range(slotsPerChunk)) multiplySlot(position, slot, nextEntry)
      const nextChunk = add(chunk, matrixChunk.bytes)
      const next = add(position, 32 * slotsPerChunk)
      return [nextChunk, next, xor(next, POLYNOMIAL_BYTES)]
    }),
  )
  return { min: result.min, max: result.max }
}
