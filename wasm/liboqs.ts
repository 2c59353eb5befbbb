import { SchemeError } from './errors.ts'
import { compileModule, remembered } from './modules.ts'
import { stockModuleName, type SchemeInfo } from './schemes.ts'
import type { Engine } from './types.ts'

/** liboqs's C interface. The context functions are missing from the modules of liboqs-js. */
interface Exports extends Record<`OQS_SIG_${Entry}`, (...pointers: number[]) => number> {
  memory: WebAssembly.Memory
  initialize(): void
  malloc(length: number): number
  free(pointer: number): void
}
type Entry = 'new' | 'free' | 'keypair' | 'sign' | 'verify' | 'sign_with_ctx_str' | 'verify_with_ctx_str'

/** One call's view of a module. */
interface Call {
  oqs: Exports
  /** The `OQS_SIG` object. */
  sig: number
  /** Allocates that many bytes, or a copy of those bytes, until the call ends. */
  put(content: Uint8Array | number): number
  get(pointer: number, length: number): Uint8Array<ArrayBuffer>
}

interface CallOptions {
  secret: boolean
  messageLength?: number
  /** Given to liboqs in place of random bytes. ML-DSA asks once, for exactly 32. */
  randomness?: Uint8Array
}

const wasmPage = 65_536
const largeMessage = 2 ** 20

/** The 4 KiB blocks that are not all zero: enough to bring a memory back to this state. */
function snapshot({ buffer }: WebAssembly.Memory): [offset: number, bytes: Uint8Array][] {
  const words = new Int32Array(buffer)
  const blocks: [number, Uint8Array][] = []
  for (let word = 0; word < words.length; word++) {
    if (!words[word]) continue
    const offset = (word >> 10) << 12
    blocks.push([offset, new Uint8Array(buffer, offset, 4096).slice()])
    word |= 1023
  }
  return blocks
}

const loadRunner = remembered(async (moduleName) => {
  const module = await compileModule(moduleName)
  let randomness: Uint8Array | undefined
  let holdsLargeMessage = false
  let oqs = instantiate()
  const pristine = snapshot(oqs.memory)
  const heap = () => new Uint8Array(oqs.memory.buffer)

  function instantiate(): Exports {
    const env = {
      abort(): never {
        throw new Error('liboqs aborted')
      },
      grow(size: number): number {
        oqs.memory.grow(Math.ceil((size - oqs.memory.buffer.byteLength) / wasmPage))
        return 1
      },
      random(pointer: number, length: number): number {
        const target = heap().subarray(pointer, pointer + length)
        if (randomness) target.set(randomness)
        else crypto.getRandomValues(target)
        return 0
      },
    }
    const exports = new WebAssembly.Instance(module, { env }).exports as unknown as Exports
    exports.initialize()
    return exports
  }

  /** liboqs leaves secrets on its stack and in freed blocks, so all of the memory goes back to its first state. */
  function wipe(): void {
    const bytes = heap().fill(0)
    for (const [offset, block] of pristine) bytes.set(block, offset)
  }

  return function run<T>(name: string, options: CallOptions, body: (call: Call) => T): T {
    // Memory cannot shrink, and a wipe costs as much as the memory is large.
    const large = (options.messageLength ?? 0) > largeMessage
    if (holdsLargeMessage && !large) oqs = instantiate()
    holdsLargeMessage = large
    randomness = options.randomness

    const pointers: number[] = []
    function put(content: Uint8Array | number): number {
      const pointer = oqs.malloc((typeof content === 'number' ? content : content.length) || 1)
      if (!pointer) throw new Error('out of memory')
      pointers.push(pointer)
      if (typeof content !== 'number') heap().set(content, pointer)
      return pointer
    }

    try {
      const sig = oqs.OQS_SIG_new(put(Uint8Array.from(`${name}\0`, (letter) => letter.charCodeAt(0))))
      if (!sig) throw new Error('the module lacks this scheme')
      const result = body({ oqs, sig, put, get: (pointer, length) => heap().slice(pointer, pointer + length) })
      oqs.OQS_SIG_free(sig)
      for (const pointer of pointers) oqs.free(pointer)
      if (options.secret) wipe()
      return result
    } catch (cause) {
      // After a trap the stack pointer is wrong, and no wipe resets that.
      wipe()
      oqs = instantiate()
      throw cause instanceof SchemeError ? cause : new SchemeError(`${name} failed inside WebAssembly.`, { cause })
    } finally {
      randomness = undefined
    }
  }
})

export async function loadLiboqs(info: SchemeInfo): Promise<Engine> {
  const { name, lengths } = info
  const run = await loadRunner(stockModuleName(info))
  return {
    keygen: (seed) =>
      run(name, { secret: true, randomness: seed }, ({ oqs, sig, put, get }) => {
        const [publicKey, secretKey] = [put(lengths.publicKey), put(lengths.secretKey)]
        if (oqs.OQS_SIG_keypair(sig, publicKey, secretKey)) throw new SchemeError(`${name}: key generation failed.`)
        return { publicKey: get(publicKey, lengths.publicKey), secretKey: get(secretKey, lengths.secretKey) }
      }),

    sign: (message, secretKey, context, rnd) =>
      run(name, { secret: true, messageLength: message.length, randomness: rnd }, ({ oqs, sig, put, get }) => {
        const [signature, length] = [put(lengths.signature), put(4)]
        const common = [sig, signature, length, put(message), message.length]
        const failed = context.length
          ? oqs.OQS_SIG_sign_with_ctx_str(...common, put(context), context.length, put(secretKey))
          : oqs.OQS_SIG_sign(...common, put(secretKey))
        if (failed) throw new SchemeError(`${name}: secretKey is not a valid key of this scheme.`)
        return get(signature, new DataView(oqs.memory.buffer).getUint32(length, true))
      }),

    verify: (message, signature, publicKey, context) =>
      run(name, { secret: false, messageLength: message.length }, ({ oqs, sig, put }) => {
        const common = [sig, put(message), message.length, put(signature), signature.length]
        return context.length
          ? oqs.OQS_SIG_verify_with_ctx_str(...common, put(context), context.length, put(publicKey)) === 0
          : oqs.OQS_SIG_verify(...common, put(publicKey)) === 0
      }),
  }
}
