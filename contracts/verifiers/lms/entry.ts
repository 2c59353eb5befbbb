// Everything that is checked before the first hash, and the two answers.
import { toFunctionSelector } from 'viem'
import type { Code } from './code.ts'
import { HEIGHT, KEY, KEY_BYTES, LMS_TYPE, OTS_TYPE, PATH, SIGNATURE, SIGNATURE_END } from './layout.ts'

const VERIFY = BigInt(toFunctionSelector('verify(bytes,bytes32,bytes)'))
const SIGNATURE_BYTES = SIGNATURE_END - SIGNATURE

// Each of these pushes zero if the calldata is as it must be.
const word = (at: number, expected: number | bigint): Code => [at, 'CALLDATALOAD', expected, 'XOR']
const u32 = (at: number, expected: number | bigint): Code => [at, 'CALLDATALOAD', 224, 'SHR', expected, 'XOR']
const any = (...faults: Code[]): Code => faults.map((fault, i) => (i === 0 ? fault : [fault, 'OR']))

/** The word that ends eight bytes into an argument: the low part of its length, and two numbers of four bytes. */
function opening(length: number, first: number, second: number): bigint {
  return (BigInt(length) << 64n) | (BigInt(first) << 32n) | BigInt(second)
}

const answer = (value: bigint): Code => [value, 224, 'SHL', 0, 'MSTORE', 32, 0, 'RETURN']

export const accept: Code = answer(VERIFY)

const wrongCall = any(u32(0, VERIFY), 'CALLVALUE')

/** Jumps to `start` if offsets, lengths, type codes and the leaf are right. It never runs on into what follows it. */
export function entry(start: string): Code {
  const leafBits = BigInt(2 ** HEIGHT - 1) << 32n
  const faults = any(
    wrongCall,
    [SIGNATURE_END, 'CALLDATASIZE', 'LT'],
    word(4, KEY - 36),
    word(68, SIGNATURE - 36),
    word(KEY - 32, KEY_BYTES),
    word(KEY - 24, opening(KEY_BYTES, LMS_TYPE, OTS_TYPE)),
    word(SIGNATURE - 32, SIGNATURE_BYTES),
    // With its ten low bits set, a leaf is 1023 exactly if it was in range.
    [SIGNATURE - 24, 'CALLDATALOAD', leafBits, 'OR', opening(SIGNATURE_BYTES, 0, OTS_TYPE) | leafBits, 'XOR'],
    u32(PATH - 4, LMS_TYPE),
  )
  return [
    [faults, 'ISZERO', { to: start }, 'JUMPI'],
    [wrongCall, { to: 'revert' }, 'JUMPI'],
    [{ place: 'refuse' }, answer(0xffffffffn)],
    [{ place: 'revert' }, 0, 0, 'REVERT'],
  ]
}
