// Turns statements over named values into stack code.
//
// A block moves and pops only its own values, which lie above all others, and copies those of the blocks around it.
// So the stack has one shape wherever two paths meet.
import type { Block, Label, Operand, Program, Statement } from './program.ts'
import { arrange, constantOf, drop, type Move, type Slot } from './stack.ts'

/** `place` is the JUMPDEST of a label. */
export type Step = { move: Move | { place: Label }; stage: string }

const [ISZERO, POP, JUMP, JUMPI] = [0x15, 0x50, 0x56, 0x57]

const newLabel = (): Label => ({ kind: 'label' })

/** Every operand in the statement's nested blocks. */
function nestedOperands(statement: Statement): Operand[] {
  if (!('body' in statement)) return []
  const { statements, yields } = statement.body
  return [...statements.flatMap((inner) => [...inner.operands, ...nestedOperands(inner)]), ...yields]
}

/** The `count` constants whose repeated PUSHes take the most bytes, the bulkiest last. */
function bulkiestConstants(operands: Operand[], count: number): bigint[] {
  const saved = new Map<bigint, number>()
  for (const constant of operands.map(constantOf)) {
    if (constant) saved.set(constant, saved.has(constant) ? saved.get(constant)! + constant.toString(16).length : 0)
  }
  const ranked = [...saved].sort(([, a], [, b]) => a - b)
  return ranked.slice(-count).map(([constant]) => constant)
}

function scheduleBlock(block: Block, outer: Slot[], steps: Step[], outerStage: string): void {
  const stack = [...outer, ...block.parameters]
  let stage = block.statements[0]?.stage ?? outerStage
  const emit = (...moves: Step['move'][]) => steps.push(...moves.map((move) => ({ move, stage })))

  // When each of the block's own values is last used. Statement i takes its operands at 2i and runs its body at 2i + 1.
  const lastUse = new Map<Operand | Slot, number>(block.parameters.map((value) => [value, -1]))
  const use = (operands: Operand[], time: number) => operands.forEach((it) => lastUse.has(it) && lastUse.set(it, time))
  block.statements.forEach((statement, i) => {
    use(statement.operands, 2 * i)
    use(nestedOperands(statement), 2 * i + 1)
    for (const result of statement.results) lastUse.set(result, 2 * i + 1)
  })
  use(block.yields, 2 * block.statements.length)

  function takeOperands(operands: Operand[], time: number, commutes: boolean) {
    emit(...drop(stack, (slot) => lastUse.get(slot)! < time))
    const isLastUse = (operand: Operand) => lastUse.get(operand) === time
    const cost = (order: Operand[]) => arrange([...stack], order, isLastUse).length
    const flipped = commutes && [...operands.slice(0, -2), ...operands.slice(-2).reverse()]
    emit(...arrange(stack, flipped && cost(flipped) < cost(operands) ? flipped : operands, isLastUse))
    stack.length -= operands.length
  }

  block.statements.forEach((statement, i) => {
    stage = statement.stage
    takeOperands(statement.operands, 2 * i, statement.kind === 'op' && statement.commutes)
    const label = newLabel()
    switch (statement.kind) {
      case 'op':
        emit(statement.opcode)
        break
      case 'call':
        emit({ push: label }, { push: statement.target }, JUMP, { place: label })
        break
      case 'when':
        emit(ISZERO, { push: label }, JUMPI)
        scheduleBlock(statement.body, stack, steps, stage)
        emit({ place: label })
        break
      case 'loop':
        emit({ place: label })
        scheduleBlock(statement.body, stack, steps, stage)
        emit({ push: label }, JUMPI)
        break
      case 'sharing': {
        const constants = bulkiestConstants(nestedOperands(statement), statement.count)
        emit(...constants.map((push) => ({ push })))
        scheduleBlock(statement.body, [...stack, ...constants], steps, stage)
        emit(...constants.map(() => POP))
      }
    }
    stack.push(...statement.results)
  })
  takeOperands(block.yields, 2 * block.statements.length, false)
  if (stack.length !== outer.length || stack.some((slot, i) => slot !== outer[i])) {
    throw new Error('A block has changed the stack beneath it.')
  }
}

export function schedule(program: Program): Step[] {
  const steps: Step[] = []
  for (const { label, body } of program) {
    const stage = body.statements[0]?.stage ?? ''
    steps.push({ move: { place: label }, stage })
    scheduleBlock(body, [], steps, stage)
  }
  return steps
}
