// The tuned LMS verifier and the SHA-256 precompile: digests that no search could find, calls that fail, and gas.
import { hexToNumber, numberToHex, slice } from 'viem'
import { describe, expect, it } from 'vitest'
import { loadLms } from '../../../wasm/index.ts'
import { flipBit, fromHex, seeded } from '../../../wasm/test/bytes.ts'
import { keySeeds, stepsLeft } from '../../../wasm/test/lms-cases.ts'
import { assembleCode, dup, type Code } from '../lms/code.ts'
import { CALL_SHA256, sha256 } from '../lms/layout.ts'
import { lmsVerifierCode } from '../lms/verifier.ts'
import { useLmsVerifiers, verdictOf } from './support/lms-chain.ts'
import { lmsCall, signOnce } from './support/lms.ts'

const chain = useLmsVerifiers()
const HELPER = numberToHex(0x42, { size: 20 })
const copyCalldata: Code = ['CALLDATASIZE', 0, 0, 'CALLDATACOPY']

/** The verdict of the verifier with `standIn` in the place of the precompile, whose own code cannot be replaced. */
function verdictWith(standIn: Code, signed) {
  const [real, diverted] = [CALL_SHA256, [0x42, 'GAS', 'STATICCALL']].map((call) => assembleCode(call).slice(2))
  const stateOverride = [
    { address: chain.addresses.tuned, code: lmsVerifierCode().replaceAll(real, diverted) },
    { address: HELPER, code: assembleCode(standIn) },
  ]
  return chain.verdict('tuned', lmsCall(signed), { stateOverride })
}

describe('with a chosen digest', () => {
  /** SHA-256, but for the input of 78 bytes that ends in the message: that gives the message itself. */
  const echo: Code = [
    [copyCalldata, 'CALLDATASIZE', 78, 'XOR', { to: 'hash' }, 'JUMPI', 32, 46, 'RETURN'],
    [{ place: 'hash' }, 32, 0, sha256(0, 'CALLDATASIZE'), 32, 0, 'RETURN'],
  ]
  // The last eight bytes are no part of a digest.
  const signDigits = (digits) => signOnce(digits, { leaf: 682, digest: fromHex(digits.padEnd(64, 'a5')) })

  it.each([...'0123456789abcdef'])('takes every chain from digit %s', async (digit) => {
    const signed = signDigits(digit.repeat(48))
    expect(await verdictWith(echo, signed)).toBe(true)
    expect(await verdictWith(echo, { ...signed, signature: flipBit(signed.signature, 8 * 1255) })).toBe(false)
  })

  it.each([1, 15, 16, 17, 255, 256, 511, 512, 719])('spells a checksum of %d', async (checksum) => {
    const digits = Array.from({ length: 48 }, (_, i) => 15 - Math.min(15, Math.max(0, checksum - 15 * i)))
    for (const order of [digits, digits.toReversed()])
      expect(await verdictWith(echo, signDigits(order.map((digit) => digit.toString(16)).join('')))).toBe(true)
  })
})

describe('when hashing fails, it gives no answer', () => {
  const valid = signOnce('starved', { leaf: 5 })
  const forged = { ...valid, key: Uint8Array.of(...valid.key.subarray(0, 24), ...new Uint8Array(24)) }

  it.each([
    ['as at the limit on call depth', [0, 0, 'REVERT']],
    ['as on a chain without the precompile', [0, 0, 'RETURN']],
  ])('%s', async (_, standIn) => {
    for (const signed of [valid, forged]) await expect(verdictWith(standIn, signed)).rejects.toThrow(/OutOfOffset/)
  })

  // A hash costs at least 84 gas, so these steps starve each call at least twice.
  const STEP = 29

  it.each([
    ['a valid signature', valid, true],
    ['a forged one', forged, false],
  ])('for %s, at any gas short of the whole', async (_, signed, expected) => {
    /** Offers the verifier more and more gas. Returns its first answer, and the gas that it then had. */
    const starve: Code = [
      [copyCalldata, 0, { place: 'more' }, STEP, 'ADD'],
      [0, 0, 'CALLDATASIZE', 0, BigInt(chain.addresses.tuned), dup(6), 'STATICCALL', 'ISZERO', { to: 'more' }, 'JUMPI'],
      [32, 'MSTORE', 32, 0, 0, 'RETURNDATACOPY', 64, 0, 'RETURN'],
    ]
    const stateOverride = [{ address: HELPER, code: assembleCode(starve) }]
    const { data } = await chain.client.call({ to: HELPER, data: lmsCall(signed), gas: 400_000_000n, stateOverride })
    const whole = await chain.executionGas('tuned', lmsCall(signed))
    expect(verdictOf(slice(data, 0, 32))).toBe(expected)
    expect(hexToNumber(slice(data, 32))).toBe(STEP * Math.ceil(whole / STEP))
  })
})

// docs/gas.md quotes these. Each randomiser is the lowest number that leaves so many steps.
describe('gas', async () => {
  const lms = await loadLms()
  const from = keySeeds('gas')
  const { publicKey: key, secretKey } = lms.keygen(from)
  const message = seeded('message')

  it.each([
    [225, 553_318, 52_968, 215_114],
    [240, 106_274, 56_003, 224_741],
    [255, 7098, 59_162, 234_376],
    [390, 13, 87_013, 321_448],
  ])('at %d steps', async (steps, number, tuned, reference) => {
    const randomiser = fromHex(number.toString(16).padStart(48, '0'))
    expect(stepsLeft(message, from.id, 0, randomiser)).toBe(steps)
    const data = lmsCall({ key, message, signature: lms.sign(message, secretKey, 0, { randomiser }) })
    expect(await chain.verdict('tuned', data)).toBe(true)
    expect([await chain.executionGas('tuned', data), await chain.executionGas('reference', data)]).toEqual([
      tuned,
      reference,
    ])
  })
})
