// A model of the EVM stack, and the moves that bring a statement's operands to its top.
import type { Label, Operand, Value } from './program.ts'

/** A slot holds a value, a shared constant, or a copy that the next instruction takes. */
export type Slot = Value | bigint | { kind: 'copy' }
/** An opcode, or a constant or label to push. */
export type Move = number | { push: bigint | Label }

const [POP, MLOAD, DUP1, SWAP1] = [0x50, 0x51, 0x80, 0x90]
const REACH = 16

export function constantOf(operand: Operand): bigint | undefined {
  return typeof operand === 'object' ? undefined : BigInt.asUintN(256, BigInt(operand))
}

function swap(stack: Slot[], index: number): Move {
  const top = stack.length - 1
  if (top - index > REACH) throw new Error('A value is too deep in the stack to swap.')
  ;[stack[index], stack[top]] = [stack[top]!, stack[index]!]
  return SWAP1 + top - index - 1
}

function copy(stack: Slot[], operand: Operand): Move[] {
  const wanted = constantOf(operand) ?? (operand as Exclude<Operand, number | bigint>)
  const index = stack.lastIndexOf(wanted as Slot)
  const depth = stack.length - index
  stack.push({ kind: 'copy' })
  if (index >= 0 && depth <= REACH) return [DUP1 + depth - 1]
  if (typeof wanted === 'bigint' || wanted.kind === 'label') return [{ push: wanted }]
  if (wanted.kind === 'cell') return [{ push: BigInt(wanted.address) }, MLOAD]
  throw new Error(index < 0 ? 'A value is used outside its block.' : 'A value is too deep in the stack to copy.')
}

/** Swaps until `target` is the top of the stack. A swap puts the top slot in its place, or fetches one that is not. */
function sort(stack: Slot[], target: Slot[]): Move[] {
  const base = stack.length - target.length
  const moves: Move[] = []
  for (;;) {
    const misplaced = target.filter((slot, i) => stack[base + i] !== slot)
    if (misplaced.length === 0) return moves
    const top = stack.at(-1)!
    const deepest = Math.min(...misplaced.map((slot) => stack.lastIndexOf(slot)))
    moves.push(swap(stack, misplaced.includes(top) ? base + target.indexOf(top) : deepest))
  }
}

/** Brings `operands` to the top, the last one uppermost. Values in their last use are moved, all else is copied. */
export function arrange(stack: Slot[], operands: Operand[], isLastUse: (operand: Operand) => boolean): Move[] {
  const moved = operands.map((operand, i) => isLastUse(operand) && operands.indexOf(operand) === i)
  // Copies above the uppermost moved value land in place if they are made after the swaps.
  const sorted = moved.lastIndexOf(true) + 1
  const moves: Move[] = []
  const target = operands.slice(0, sorted).map((operand, i) => {
    if (moved[i]) return operand as Value
    moves.push(...copy(stack, operand))
    return stack.at(-1)!
  })
  moves.push(...sort(stack, target))
  for (const operand of operands.slice(sorted)) moves.push(...copy(stack, operand))
  return moves
}

/** Removes the slots that nothing will use again. */
export function drop(stack: Slot[], isDead: (slot: Slot) => boolean): Move[] {
  const moves: Move[] = []
  for (let index; (index = stack.findLastIndex(isDead)) >= 0; stack.pop()) {
    if (index < stack.length - 1) moves.push(swap(stack, index))
    moves.push(POP)
  }
  return moves
}
