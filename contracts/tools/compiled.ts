import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import type { Abi, Hex } from 'viem'
import { contractsDir } from './foundry.ts'

/** What forge compiled for the contract `name`, which lives in `<name>.sol`. */
export function compiled(name: string): { abi: Abi; initCode: Hex } {
  const file = join(contractsDir, 'out', `${name}.sol`, `${name}.json`)
  const artifact = JSON.parse(readFileSync(file, 'utf8')) as { abi: Abi; bytecode: { object: Hex } }
  return { abi: artifact.abi, initCode: artifact.bytecode.object }
}
