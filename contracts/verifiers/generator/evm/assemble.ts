import { bytesToHex, concatHex, numberToBytes, numberToHex, size, type Hex } from 'viem'
import { record, type Label } from './program.ts'
import { schedule } from './schedule.ts'

const [JUMPDEST, PUSH0] = [0x5b, 0x5f]

export interface Assembly {
  code: Hex
  /** The stage that each byte of the code belongs to. */
  stages: string[]
}

/** The bytecode of the program that `write` records. */
export function assemble(write: () => void): Assembly {
  const code: number[] = []
  const stages: string[] = []
  const places = new Map<Label, number>()
  const references: [number, Label][] = []
  for (const { move, stage } of schedule(record(write))) {
    if (typeof move === 'number') code.push(move)
    else if ('place' in move) places.set(move.place, code.push(JUMPDEST) - 1)
    else if (typeof move.push === 'object') references.push([code.push(PUSH0 + 2, 0, 0) - 2, move.push])
    else {
      const bytes = move.push === 0n ? [] : numberToBytes(move.push)
      code.push(PUSH0 + bytes.length, ...bytes)
    }
    while (stages.length < code.length) stages.push(stage)
  }
  for (const [position, label] of references)
    code.splice(position, 2, ...numberToBytes(places.get(label)!, { size: 2 }))
  return { code: bytesToHex(Uint8Array.from(code)), stages }
}

/** Init code that deploys `code`: PUSH2 size, DUP1, PUSH1 10, PUSH0, CODECOPY, PUSH0, RETURN. */
export function initCodeFor(code: Hex): Hex {
  return concatHex(['0x61', numberToHex(size(code), { size: 2 }), '0x80600a5f395ff3', code])
}
