import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import type { Abi, Hex } from 'viem'
import { contractsDir } from './foundry.ts'

interface Artifact {
  abi: Abi
  metadata: { settings: { compilationTarget: Record<string, string> } }
  bytecode: { object: Hex }
  deployedBytecode: { object: Hex; immutableReferences?: Record<string, { start: number }[]> }
}

function artifactOf(name: string, file = `${name}.sol`): Artifact {
  const artifact = JSON.parse(readFileSync(join(contractsDir, 'out', file, `${name}.json`), 'utf8')) as Artifact
  const [source] = Object.keys(artifact.metadata.settings.compilationTarget)
  if (source!.includes('node_modules')) {
    throw new Error(`The compiled ${name} is that of ${source}, not ours. Delete contracts/out and contracts/cache.`)
  }
  return artifact
}

/** What forge compiled for the contract `name`, which lives in `file`, by default `<name>.sol`. */
export function compiled(name: string, file?: string): { abi: Abi; initCode: Hex } {
  const { abi, bytecode } = artifactOf(name, file)
  return { abi, initCode: bytecode.object }
}

/** Its code once deployed, and for each of its immutables, in the order of the source, the bytes at which it goes. */
export function deployedCode(name: string): { code: Hex; immutables: number[][] } {
  const { object, immutableReferences = {} } = artifactOf(name).deployedBytecode
  return { code: object, immutables: Object.values(immutableReferences).map((uses) => uses.map(({ start }) => start)) }
}
