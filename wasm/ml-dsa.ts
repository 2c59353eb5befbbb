import { SchemeError } from './errors.ts'
import { compileModule, remembered } from './modules.ts'
import type { SchemeInfo } from './schemes.ts'
import { streamedShake, type ShakeExports } from './shake.ts'
import type { Engine } from './types.ts'

type Field = 'seed' | 'secret_key' | 'mu' | 'public_key' | 'signature' | 'expanded' | 'expanded_secret'

/** See c/ml-dsa/ml-dsa.h. A field's function returns its address. */
interface Exports extends ShakeExports, Record<Field, () => number> {
  initialize(): void
  expanded_size(level: number): number
  expanded_secret_size(level: number): number
  keygen(level: number): void
  expand_secret(level: number): void
  wipe(): void
  sign(level: number): number
  expand(level: number): void
  verify(level: number): number
}

/** The three sets share one instance. `resident` is the prepared key that its memory holds, if any. */
const loadInstance = remembered(async (name): Promise<{ wasm: Exports; resident?: Uint8Array }> => {
  const wasm = new WebAssembly.Instance(await compileModule(name)).exports as unknown as Exports
  wasm.initialize()
  return { wasm }
})

export async function loadMlDsa({ name, level, lengths }: SchemeInfo): Promise<Engine> {
  const instance = await loadInstance('ml-dsa')
  const { wasm } = instance
  // The memory never grows, so these views stay valid.
  const view = (field: Field, length: number) => new Uint8Array(wasm.memory.buffer, wasm[field](), length)
  const stack = new Uint8Array(wasm.memory.buffer, 0, wasm.stack_size())
  const io = {
    seed: view('seed', 32),
    secretKey: view('secret_key', lengths.secretKey),
    mu: view('mu', 64),
    publicKey: view('public_key', lengths.publicKey),
    signature: view('signature', lengths.signature),
    expanded: view('expanded', wasm.expanded_size(level)),
    expandedSecret: view('expanded_secret', wasm.expanded_secret_size(level)),
  }
  const tr = io.expanded.subarray(0, 64)
  const shake = streamedShake(wasm)
  const header = new Uint8Array(2)

  /** FIPS 204, Algorithms 2 and 3: the pure variant, with its context. */
  function computeMu(context: Uint8Array, message: Uint8Array): void {
    header[1] = context.length
    shake([tr, header, context, message], io.mu)
  }

  function wiping<T>(body: () => T): T {
    try {
      return body()
    } finally {
      wasm.wipe()
      stack.fill(0)
    }
  }

  function setSeed(seed: Uint8Array | undefined): void {
    if (seed) io.seed.set(seed)
    else crypto.getRandomValues(io.seed)
  }

  function expandSecret(secretKey: Uint8Array): void {
    instance.resident = undefined
    io.secretKey.set(secretKey)
    wasm.expand_secret(level)
  }

  function signExpanded(message: Uint8Array, context: Uint8Array, rnd?: Uint8Array): Uint8Array<ArrayBuffer> {
    setSeed(rnd)
    computeMu(context, message)
    if (!wasm.sign(level)) throw new SchemeError(`${name}: secretKey is not a valid key of this scheme.`)
    return io.signature.slice()
  }

  /** A prepared key's public part lives in a JavaScript array, and is copied in when something has displaced it. */
  function restore(expanded: Uint8Array): void {
    if (instance.resident !== expanded) io.expanded.set((instance.resident = expanded))
  }

  function expand(publicKey: Uint8Array): void {
    instance.resident = undefined
    io.publicKey.set(publicKey)
    wasm.expand(level)
  }

  function verifyExpanded(message: Uint8Array, signature: Uint8Array, context: Uint8Array): boolean {
    computeMu(context, message)
    io.signature.set(signature)
    return wasm.verify(level) === 1
  }

  return {
    keygen: (seed) =>
      wiping(() => {
        instance.resident = undefined
        setSeed(seed)
        wasm.keygen(level)
        return { publicKey: io.publicKey.slice(), secretKey: io.secretKey.slice() }
      }),

    sign: (message, secretKey, context, rnd) =>
      wiping(() => {
        expandSecret(secretKey)
        return signExpanded(message, context, rnd)
      }),

    prepareSecret: (secretKey) =>
      wiping(() => {
        expandSecret(secretKey)
        const [expanded, secret] = [io.expanded.slice(), io.expandedSecret.slice()]
        return {
          secret,
          sign: (message, context, rnd) =>
            wiping(() => {
              restore(expanded)
              io.expandedSecret.set(secret)
              return signExpanded(message, context, rnd)
            }),
        }
      }),

    verify(message, signature, publicKey, context) {
      expand(publicKey)
      return verifyExpanded(message, signature, context)
    },

    prepare(publicKey) {
      expand(publicKey)
      const expanded = (instance.resident = io.expanded.slice())
      return (message, signature, context) => {
        restore(expanded)
        return verifyExpanded(message, signature, context)
      }
    },
  }
}
