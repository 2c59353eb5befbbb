// An assembler that leaves the stack to its user. The scheduler of the ML-DSA generator cannot serve here, because
// this verifier jumps to computed places and keeps hundreds of words on the stack.
import { bytesToHex, numberToBytes, type Hex } from 'viem'

const OPCODES = {
  ADD: 0x01,
  MUL: 0x02,
  SUB: 0x03,
  MOD: 0x06,
  LT: 0x10,
  ISZERO: 0x15,
  AND: 0x16,
  OR: 0x17,
  XOR: 0x18,
  BYTE: 0x1a,
  SHL: 0x1b,
  SHR: 0x1c,
  CALLVALUE: 0x34,
  CALLDATALOAD: 0x35,
  CALLDATASIZE: 0x36,
  CALLDATACOPY: 0x37,
  RETURNDATASIZE: 0x3d,
  RETURNDATACOPY: 0x3e,
  POP: 0x50,
  MLOAD: 0x51,
  MSTORE: 0x52,
  MSTORE8: 0x53,
  JUMP: 0x56,
  JUMPI: 0x57,
  GAS: 0x5a,
  JUMPDEST: 0x5b,
  RETURN: 0xf3,
  STATICCALL: 0xfa,
  REVERT: 0xfd,
  INVALID: 0xfe,
}
const [PUSH0, DUP1, SWAP1] = [0x5f, 0x80, 0x90]

/**
 * Instructions in the order in which they run. A number is pushed, and so is `value`, in exactly `width` bytes.
 * `place` is a JUMPDEST with a name, and `to` pushes its address.
 */
export type Code =
  | keyof typeof OPCODES
  | number
  | bigint
  | { value: number | bigint; width: number }
  | { opcode: number }
  | { place: string }
  | { to: string }
  | readonly Code[]

function reaching(first: number, depth: number): Code {
  if (depth < 1 || depth > 16) throw new Error(`The EVM cannot reach depth ${depth} of its stack.`)
  return { opcode: first + depth - 1 }
}

export const dup = (depth: number): Code => reaching(DUP1, depth)
export const swap = (depth: number): Code => reaching(SWAP1, depth)

/** The bytes of `code`, with `addressOf` giving the address of each name and `mark` told where each one lies. */
function encode(code: Code, addressOf: (name: string) => number, mark?: (name: string, at: number) => void): number[] {
  const bytes: number[] = []
  const push = (data: Iterable<number> & { length: number }) => bytes.push(PUSH0 + data.length, ...data)
  function emit(item: Code): void {
    if (typeof item === 'string') bytes.push(OPCODES[item])
    else if (typeof item !== 'object') push(BigInt(item) === 0n ? [] : numberToBytes(item))
    else if ('value' in item) push(numberToBytes(item.value, { size: item.width }))
    else if ('opcode' in item) bytes.push(item.opcode)
    else if ('to' in item) push(numberToBytes(addressOf(item.to), { size: 2 }))
    else if ('place' in item) {
      mark?.(item.place, bytes.length)
      emit('JUMPDEST')
    } else item.forEach(emit)
  }
  emit(code)
  return bytes
}

export function sizeOf(code: Code): number {
  return encode(code, () => 0).length
}

export function assembleCode(code: Code): Hex {
  const places = new Map<string, number>()
  encode(
    code,
    () => 0,
    (name, at) => places.set(name, at),
  )
  const bytes = encode(code, (name) => {
    const address = places.get(name)
    if (address === undefined) throw new Error(`The code has no place named "${name}".`)
    return address
  })
  return bytesToHex(Uint8Array.from(bytes))
}
