import fc from 'fast-check'
import { concatHex, numberToHex } from 'viem'
import { expect, it } from 'vitest'
import { assemble } from '../generator/evm/assemble.ts'
import { add, calldataload, mstore, mulmod, returnMemory, sub, xor } from '../generator/evm/instructions.ts'
import { at, loop, routine, section, sharingConstants, when } from '../generator/evm/program.ts'
import { range } from '../generator/words.ts'
import { useAnvil } from './support/chain.ts'

const chain = useAnvil()
const wrap = (value) => BigInt.asUintN(256, value)
const words = (values) => concatHex(values.map((value) => numberToHex(value, { size: 32 })))

const onChain = [add, sub, xor, mulmod]
const inJs = [(a, b) => wrap(a + b), (a, b) => wrap(a - b), (a, b) => a ^ b, (a, b, m) => (m ? (a * b) % m : 0n)]
const CONSTANT = 2n ** 255n - 19n

/** Five variables. Each step replaces one by an operation on any of them, or on the constant. */
function run(operations, steps, start) {
  const variables = [...start, CONSTANT]
  for (const { operation, target, operands } of steps) {
    variables[target] = operations[operation](...operands.slice(0, inJs[operation].length).map((i) => variables[i]))
  }
  return variables.slice(0, 5)
}

const steps = fc.array(
  fc.record({ operation: fc.nat(3), target: fc.nat(4), operands: fc.array(fc.nat(5), { minLength: 3, maxLength: 3 }) }),
  { maxLength: 25, size: 'max' },
)
const inputs = fc.array(fc.bigInt(0n, 2n ** 256n - 1n), { minLength: 5, maxLength: 5 })

it('computes what random programs say, through loops, branches, calls and shared constants', async () => {
  const property = fc.asyncProperty(steps, steps, inputs, fc.boolean(), async (before, body, start, taken) => {
    const call = await chain.install(() => {
      const storeDifference = routine((a, b) => mstore(160, sub(a, b)))
      sharingConstants(1, () => {
        const first = run(
          onChain,
          before,
          range(5).map((i) => calldataload(32 * i)),
        )
        when(calldataload(160), () => storeDifference(first[0], first[1]))
        const [, ...last] = loop([3, ...first], ([count, ...variables]) => {
          const next = run(onChain, body, variables)
          const left = sub(count, 1)
          return [left, ...next, left]
        })
        last.forEach((value, i) => mstore(32 * i, value))
      })
      mstore(192, at(0))
      returnMemory(0, 224)
    })
    const first = run(inJs, before, start)
    const last = range(3).reduce((variables) => run(inJs, body, variables), first)
    expect(await call(words([...start, +taken]))).toBe(
      words([...last, taken ? wrap(first[0] - first[1]) : 0n, last[0]]),
    )
  })
  await fc.assert(property, { seed: 204, numRuns: 150 })
})

it('refuses a value that is out of reach or out of scope', () => {
  function tooMany() {
    const values = range(17).map((i) => calldataload(i))
    mstore(0, add(values[0], 1))
    values.forEach((value, i) => mstore(i, value))
  }
  function outOfScope() {
    const value = calldataload(0)
    section(() => mstore(0, value))
  }
  expect(() => assemble(tooMany)).toThrow(/too deep/)
  expect(() => assemble(outOfScope)).toThrow(/outside its block/)
})
