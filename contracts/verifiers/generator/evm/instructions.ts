// The EVM instructions that the generator uses, with Yul's names and operand order. None is newer than Cancun, and
// none reads or writes state or calls another contract.
import { instruction, loop, type Operand, type Value } from './program.ts'

type Nullary<Result = Value> = () => Result
type Unary<Result = Value> = (a: Operand) => Result
type Binary<Result = Value> = (a: Operand, b: Operand) => Result
type Ternary<Result = Value> = (a: Operand, b: Operand, c: Operand) => Result

function pure(opcode: number, commutes = false) {
  return (...operands: Operand[]) => instruction(opcode, operands, 1, commutes)[0]!
}

function effect(opcode: number) {
  return (...operands: Operand[]) => void instruction(opcode, operands, 0)
}

export const add: Binary = pure(0x01, true)
export const mul: Binary = pure(0x02, true)
export const sub: Binary = pure(0x03)
export const mod: Binary = pure(0x06)
export const mulmod: Ternary = pure(0x09, true)
export const lt: Binary = pure(0x10)
export const gt: Binary = pure(0x11)
export const eq: Binary = pure(0x14, true)
export const iszero: Unary = pure(0x15)
export const and: Binary = pure(0x16, true)
export const or: Binary = pure(0x17, true)
export const xor: Binary = pure(0x18, true)
export const not: Unary = pure(0x19)
export const byte: Binary = pure(0x1a)
export const shl: Binary = pure(0x1b)
export const shr: Binary = pure(0x1c)
export const callvalue: Nullary = pure(0x34)
export const calldataload: Unary = pure(0x35)
export const calldatasize: Nullary = pure(0x36)
export const calldatacopy: Ternary<void> = effect(0x37)
export const mload: Unary = pure(0x51)
export const mstore: Binary<void> = effect(0x52)
export const mstore8: Binary<void> = effect(0x53)
export const jumpi: Binary<void> = effect(0x57)
export const mcopy: Ternary<void> = effect(0x5e)
export const returnMemory: Binary<void> = effect(0xf3)
export const revert: Binary<void> = effect(0xfd)

/** `pointer + bytes`, at no cost if `bytes` is zero. */
export function offset(pointer: Operand, bytes: number): Operand {
  return bytes === 0 ? pointer : add(pointer, bytes)
}

/** `word · 2^bits`, for `bits` of either sign. */
export function shift(word: Operand, bits: number): Operand {
  if (bits === 0) return word
  return bits > 0 ? shl(bits, word) : shr(-bits, word)
}

/** Writes zeros: calldata reads as zeros past its end. */
export function clear(address: Operand, length: Operand): void {
  calldatacopy(address, calldatasize(), length)
}

/** A loop whose body runs `count` ≥ 1 times, with `first`, `first + step` and so on. */
export function repeat(count: number, first: number, step: number, write: (counter: Value) => void): void {
  loop([first], ([counter]) => {
    write(counter)
    const next = add(counter, step)
    return [next, xor(next, first + count * step)]
  })
}
