import { isBytes } from './checked.ts'
import { SchemeArgumentError } from './errors.ts'
import { compileModule, remembered } from './modules.ts'
import type { Shake256 } from './types.ts'

/** See c/shake.c. The ML-DSA module has these too. */
export interface ShakeExports {
  memory: WebAssembly.Memory
  stack_size(): number
  chunk(): number
  chunk_size(): number
  start(): void
  absorb(length: number): void
  finish(): void
  squeeze(length: number): void
  wipe_sponges(): void
}

/** Hashes the parts, in order, into `output`. */
export type StreamedShake = (parts: Uint8Array[], output: Uint8Array) => void

/** SHAKE256 through the module's fixed chunk, so that its memory never grows. The chunk is left empty. */
export function streamedShake(wasm: ShakeExports): StreamedShake {
  const chunk = new Uint8Array(wasm.memory.buffer, wasm.chunk(), wasm.chunk_size())
  return (parts, output) => {
    let used = output.length
    wasm.start()
    for (const part of parts) {
      used = Math.max(used, part.length)
      for (let offset = 0; offset < part.length; offset += chunk.length) {
        const piece = part.length > chunk.length ? part.subarray(offset, offset + chunk.length) : part
        chunk.set(piece)
        wasm.absorb(piece.length)
      }
    }
    wasm.finish()
    for (let offset = 0; offset < output.length; offset += chunk.length) {
      const length = Math.min(chunk.length, output.length - offset)
      wasm.squeeze(length)
      output.set(chunk.subarray(0, length), offset)
    }
    chunk.fill(0, 0, used)
  }
}

const maxOutputLength = 2 ** 30

const load = remembered(async (name): Promise<Shake256> => {
  const wasm = new WebAssembly.Instance(await compileModule(name)).exports as unknown as ShakeExports
  const stack = new Uint8Array(wasm.memory.buffer, 0, wasm.stack_size())
  const shake = streamedShake(wasm)

  return (input, outputLength) => {
    if (!isBytes(input)) throw new SchemeArgumentError(`SHAKE256: input must be a Uint8Array, got ${typeof input}.`)
    if (!Number.isInteger(outputLength) || outputLength < 0 || outputLength > maxOutputLength)
      throw new SchemeArgumentError(`SHAKE256: outputLength must be 0 to ${maxOutputLength}, got ${outputLength}.`)
    const output = new Uint8Array(outputLength)
    shake([input], output)
    wasm.wipe_sponges()
    stack.fill(0)
    return output
  }
})

/** SHAKE256 of an input of any size. Nothing of it stays in the module's memory. */
export function loadShake256(): Promise<Shake256> {
  return load('shake')
}
