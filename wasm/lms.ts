import { demandBytes, fits, maxMessageLength } from './checked.ts'
import { KeyExhaustedError, SchemeArgumentError, SchemeError } from './errors.ts'
import { compileModule, remembered } from './modules.ts'
import { LMS, lmsSecretKeyLength } from './schemes.ts'
import type { Engine, Lms } from './types.ts'

type Field = 'secret_key' | 'public_key' | 'signature' | 'chunk'

/** See c/lms/lms.h. A field's function returns its address. */
interface Exports extends Record<Field, () => number> {
  memory: WebAssembly.Memory
  stack_size(): number
  chunk_size(): number
  initialize(): void
  keygen(): void
  search(length: number, tries: number): void
  start(idAddress: number): void
  absorb(length: number): void
  sign(): number
  verify(): number
  wipe(): void
}

const { name } = LMS
const idLength = 16
const hashLength = 24
const maxTries = 2 ** 30

/** Each further block of a message slows every try, so a long message gets fewer and takes no longer. */
function defaultTries(messageLength: number): number {
  return Math.floor(2 ** 18 / Math.max(1, Math.ceil((messageLength - 9) / 64)))
}

function demandInteger(argument: string, value: number, min: number, max: number): void {
  if (Number.isInteger(value) && value >= min && value <= max) return
  const got = typeof value === 'number' ? value : typeof value
  throw new SchemeArgumentError(`${name}: ${argument} must be a whole number from ${min} to ${max}, got ${got}.`)
}

/** Both a signature and the `Scheme`'s secret key start with a leaf, in four bytes, high first. */
const header = (bytes: Uint8Array): DataView => new DataView(bytes.buffer, bytes.byteOffset, 4)

/** The leaf that a signature names. That says nothing of whether it is valid. */
export function leafOf(signature: Uint8Array): number {
  demandBytes(name, 'signature', signature, LMS.signatureLength)
  return header(signature).getUint32(0)
}

function bind(wasm: Exports): Lms {
  // The memory never grows, so these views stay valid.
  const view = (field: Field, length: number) => new Uint8Array(wasm.memory.buffer, wasm[field](), length)
  const stack = new Uint8Array(wasm.memory.buffer, 0, wasm.stack_size())
  const io = {
    secretKey: view('secret_key', lmsSecretKeyLength),
    publicKey: view('public_key', LMS.publicKeyLength),
    signature: view('signature', LMS.signatureLength),
    chunk: view('chunk', wasm.chunk_size()),
  }
  const ioRandomiser = io.signature.subarray(8, 8 + hashLength)

  function hashMessage(idAddress: number, message: Uint8Array): void {
    wasm.start(idAddress)
    for (let at = 0; at < message.length; at += io.chunk.length) {
      const part = message.subarray(at, at + io.chunk.length)
      io.chunk.set(part)
      wasm.absorb(part.length)
    }
  }

  function chooseRandomiser(message: Uint8Array, tries: number): void {
    crypto.getRandomValues(ioRandomiser)
    if (message.length > io.chunk.length) return
    io.chunk.set(message)
    wasm.search(message.length, tries)
  }

  function withSecrets<T>(body: () => T): T {
    try {
      return body()
    } finally {
      wasm.wipe()
      stack.fill(0)
    }
  }

  return {
    keygen: (from) =>
      withSecrets(() => {
        if (from === undefined) crypto.getRandomValues(io.secretKey.subarray(0, idLength + hashLength))
        else {
          demandBytes(name, 'id', from?.id, idLength)
          demandBytes(name, 'seed', from.seed, hashLength)
          io.secretKey.set(from.id)
          io.secretKey.set(from.seed, idLength)
        }
        wasm.keygen()
        return { publicKey: io.publicKey.slice(), secretKey: io.secretKey.slice() }
      }),

    sign(message, secretKey, leaf, { tries, randomiser } = {}) {
      demandBytes(name, 'message', message, 0, maxMessageLength)
      demandBytes(name, 'secretKey', secretKey, lmsSecretKeyLength)
      demandInteger('leaf', leaf, 0, LMS.leaves - 1)
      if (tries !== undefined) demandInteger('tries', tries, 1, maxTries)
      if (randomiser !== undefined) demandBytes(name, 'randomiser', randomiser, hashLength)
      return withSecrets(() => {
        io.secretKey.set(secretKey)
        header(io.signature).setUint32(0, leaf)
        if (randomiser) ioRandomiser.set(randomiser)
        else chooseRandomiser(message, tries ?? defaultTries(message.length))
        hashMessage(io.secretKey.byteOffset, message)
        if (!wasm.sign()) throw new SchemeError(`${name}: secretKey is not a valid key of this scheme.`)
        return io.signature.slice()
      })
    },

    verify(message, signature, publicKey) {
      demandBytes(name, 'message', message, 0, maxMessageLength)
      if (!fits(signature, LMS.signatureLength) || !fits(publicKey, LMS.publicKeyLength)) return false
      io.signature.set(signature)
      io.publicKey.set(publicKey)
      hashMessage(io.publicKey.byteOffset + 8, message)
      return wasm.verify() === 1
    },
  }
}

const loadInstance = remembered(async (module): Promise<Lms> => {
  const wasm = new WebAssembly.Instance(await compileModule(module)).exports as unknown as Exports
  wasm.initialize()
  return bind(wasm)
})

/** LMS for a caller that keeps count of the leaves itself. */
export const loadLms = (): Promise<Lms> => loadInstance('lms')

/** LMS as an ordinary scheme. Its secret key starts with the next leaf, which rises in place before a signature exists. */
export async function loadCountingLms(): Promise<Engine> {
  const lms = await loadLms()
  return {
    keygen() {
      const pair = lms.keygen()
      const secretKey = new Uint8Array(4 + lmsSecretKeyLength)
      secretKey.set(pair.secretKey, 4)
      pair.secretKey.fill(0)
      return { publicKey: pair.publicKey, secretKey }
    },
    sign(message, secretKey) {
      const leaf = header(secretKey).getUint32(0)
      if (leaf >= LMS.leaves) throw new KeyExhaustedError(name, LMS.leaves)
      header(secretKey).setUint32(0, leaf + 1)
      return lms.sign(message, secretKey.subarray(4), leaf)
    },
    verify: (message, signature, publicKey) => lms.verify(message, signature, publicKey),
  }
}
