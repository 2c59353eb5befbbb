import { isBytes } from './checked.ts'
import { SchemeArgumentError } from './errors.ts'
import { compileModule, remembered } from './modules.ts'
import type { Shake256 } from './types.ts'

/** See c/shake.c. */
interface Exports extends Record<'reset' | 'finish', () => void>, Record<'absorb' | 'squeeze', (n: number) => void> {
  memory: WebAssembly.Memory
  chunk(): number
  chunk_size(): number
  stack_size(): number
}

const maxOutputLength = 2 ** 30

const load = remembered(async (name): Promise<Shake256> => {
  const wasm = new WebAssembly.Instance(await compileModule(name)).exports as unknown as Exports
  const stack = new Uint8Array(wasm.memory.buffer, 0, wasm.stack_size())
  const chunk = new Uint8Array(wasm.memory.buffer, wasm.chunk(), wasm.chunk_size())

  return (input, outputLength) => {
    if (!isBytes(input)) throw new SchemeArgumentError(`SHAKE256: input must be a Uint8Array, got ${typeof input}.`)
    if (!Number.isInteger(outputLength) || outputLength < 0 || outputLength > maxOutputLength)
      throw new SchemeArgumentError(`SHAKE256: outputLength must be 0 to ${maxOutputLength}, got ${outputLength}.`)
    const output = new Uint8Array(outputLength)
    for (let offset = 0; offset < input.length; offset += chunk.length) {
      const part = input.subarray(offset, offset + chunk.length)
      chunk.set(part)
      wasm.absorb(part.length)
    }
    wasm.finish()
    for (let offset = 0; offset < outputLength; offset += chunk.length) {
      const length = Math.min(chunk.length, outputLength - offset)
      wasm.squeeze(length)
      output.set(chunk.subarray(0, length), offset)
    }
    wasm.reset()
    chunk.fill(0, 0, Math.max(input.length, outputLength))
    stack.fill(0)
    return output
  }
})

/** SHAKE256 of any input, streamed through a fixed buffer that is wiped afterwards. */
export function loadShake256(): Promise<Shake256> {
  return load('shake')
}
