import { SchemeArgumentError } from './errors.ts'
import { compileModule } from './modules.ts'
import type { Engine } from './types.ts'

/** See c/secp256k1.c. Each function returns 1 on success. */
interface Exports extends Record<'blind' | 'derive_public_key' | 'verify', () => number> {
  sign(hedged: number): number
  memory: WebAssembly.Memory
  io(): number
  stack_size(): number
}

export async function loadSecp256k1(): Promise<Engine> {
  const wasm = new WebAssembly.Instance(await compileModule('secp256k1')).exports as unknown as Exports
  const { buffer } = wasm.memory
  const stack = new Uint8Array(buffer, 0, wasm.stack_size())
  const io = {
    secretKey: new Uint8Array(buffer, wasm.io(), 32),
    hash: new Uint8Array(buffer, wasm.io() + 32, 32),
    publicKey: new Uint8Array(buffer, wasm.io() + 64, 65),
    signature: new Uint8Array(buffer, wasm.io() + 129, 65),
    entropy: new Uint8Array(buffer, wasm.io() + 194, 32),
  }

  /** Runs `body` with a secret in `io.secretKey`: the given one, or else a random one. */
  function withSecret<T>(secret: Uint8Array | undefined, body: () => T): T {
    try {
      if (secret) io.secretKey.set(secret)
      else crypto.getRandomValues(io.secretKey)
      return body()
    } finally {
      io.secretKey.fill(0)
      stack.fill(0)
    }
  }

  function outOfRange(argument: string): never {
    throw new SchemeArgumentError(`ECDSA: ${argument} must be above zero and below the order of secp256k1.`)
  }

  withSecret(undefined, wasm.blind)
  return {
    // Random bytes are out of range with probability 2^-128.
    keygen: (seed) =>
      withSecret(seed, () => {
        if (!wasm.derive_public_key()) outOfRange('seed')
        return { publicKey: io.publicKey.slice(), secretKey: io.secretKey.slice() }
      }),

    sign: (hash, secretKey, _context, entropy) =>
      withSecret(secretKey, () => {
        io.hash.set(hash)
        if (entropy) io.entropy.set(entropy)
        if (!wasm.sign(entropy ? 1 : 0)) outOfRange('secretKey')
        return io.signature.slice()
      }),

    verify(hash, signature, publicKey) {
      io.hash.set(hash)
      io.signature.set(signature)
      io.publicKey.set(publicKey)
      return wasm.verify() === 1
    },
  }
}
