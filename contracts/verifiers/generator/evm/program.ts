// Running a generator records a program: each call below appends one statement to the block that is open.
// Statements name values, never stack slots; schedule.ts adds the DUPs, SWAPs and POPs.

/** The result of a statement. It is on the stack from there to its last use. */
export type Value = { kind: 'value' }
/** A place in the code. */
export type Label = { kind: 'label' }
/** The word at a fixed address. It is read by each statement that uses it, at that moment. */
export type Cell = { kind: 'cell'; address: number }
export type Operand = Value | Label | Cell | bigint | number

export type Statement = { operands: Operand[]; results: Value[]; stage: string } & (
  | { kind: 'op'; opcode: number; commutes: boolean }
  | { kind: 'call'; target: Label }
  | { kind: 'when' | 'loop'; body: Block }
  | { kind: 'sharing'; body: Block; count: number }
)

/** Starts with `parameters` on the stack and ends with `yields` in their place. The last of each is on top. */
export interface Block {
  parameters: Value[]
  statements: Statement[]
  yields: Operand[]
}

/** Blocks that are jumped to and end in a jump or a halt. The first is the entry point. */
export type Program = { label: Label; body: Block }[]

let program: Program = []
let open: Statement[] = []
let currentStage = ''

const values = (count: number): Value[] => Array.from({ length: count }, () => ({ kind: 'value' }))

function block(count: number, write: (...parameters: Value[]) => Operand[] | void): Block {
  const outer = open
  const parameters = values(count)
  const statements = (open = [])
  const yields = write(...parameters) ?? []
  open = outer
  return { parameters, statements, yields }
}

export function record(write: () => void): Program {
  program = []
  section(write)
  return program
}

/** Appends an instruction. `operands` are in Yul's order: the first is on top of the stack. */
export function instruction(opcode: number, operands: Operand[], outputs: 0 | 1, commutes = false): Value[] {
  const results = values(outputs)
  open.push({ kind: 'op', opcode, commutes, operands: operands.toReversed(), results, stage: currentStage })
  return results
}

export function at(address: number): Cell {
  return { kind: 'cell', address }
}

/** Code out of line. `write` must end in a jump or a halt, and can use no value from outside. */
export function section(write: (...parameters: Value[]) => void, parameterCount = 0): Label {
  const entry = { label: { kind: 'label' }, body: block(0, () => {}) } satisfies Program[number]
  program.push(entry)
  entry.body = block(parameterCount, (...parameters) => void write(...parameters))
  return entry.label
}

/** Code that is emitted once. The returned function emits a call to it. */
export function routine(write: (...parameters: Value[]) => void): (...operands: Operand[]) => void {
  const target = section((...parameters) => {
    write(...parameters.slice(0, -1))
    instruction(0x56, parameters.slice(-1), 0) // JUMP
  }, write.length + 1)
  return (...operands) => {
    if (operands.length !== write.length) throw new Error(`The routine takes ${write.length} operands.`)
    open.push({ kind: 'call', target, operands, results: [], stage: currentStage })
  }
}

/** Runs `write`'s code if `condition` is not zero. */
export function when(condition: Operand, write: () => void): void {
  const body = block(0, () => void write())
  open.push({ kind: 'when', body, operands: [condition], results: [], stage: currentStage })
}

type Each<Tuple, Item> = { [Key in keyof Tuple]: Item }

/** A do-while loop. `write` returns the next values of the variables, and then the condition to go round again. */
export function loop<const Start extends readonly Operand[]>(
  start: Start,
  write: (variables: Each<Start, Value>) => [...Each<Start, Operand>, Operand],
): Each<Start, Value> {
  const body = block(start.length, (...variables) => write(variables as Each<Start, Value>))
  if (body.yields.length !== start.length + 1) throw new Error('A loop must yield each variable and a condition.')
  const results = values(start.length)
  open.push({ kind: 'loop', body, operands: [...start], results, stage: currentStage })
  return results as Each<Start, Value>
}

/** Keeps the `count` bulkiest constants of `write`'s code on the stack. DUP costs what PUSH does, in one byte. */
export function sharingConstants(count: number, write: () => void): void {
  const body = block(0, () => void write())
  open.push({ kind: 'sharing', body, count, operands: [], results: [], stage: currentStage })
}

/** Names the code that `write` records, for the gas report. It changes no byte. */
export function stage<Result>(name: string, write: () => Result): Result {
  const outer = currentStage
  currentStage = name
  const result = write()
  currentStage = outer
  return result
}
