import { etc, Point } from '@noble/secp256k1'
import { compileModule, remembered } from './modules.ts'

/** The uncompressed key that made r‖s‖v over a 32-byte hash. Null unless s is low and v is 27 or 28. */
export type Recover = (hash: Uint8Array, signature: Uint8Array) => Uint8Array | null

/** See c/recover.c. */
interface Exports extends Record<'points' | 'scalars' | 'power' | 'combine', () => number> {
  memory: WebAssembly.Memory
}

const LIMBS = 9
const BITS = 29n
const { p, n, Gx, Gy } = Point.CURVE()
const { mod, invert, bytesToNumberBE: numberOf, numberToBytesBE: bytesOf } = etc

const load = remembered(async (name): Promise<Recover> => {
  const wasm = new WebAssembly.Instance(await compileModule(name)).exports as unknown as Exports
  const limbs = new Int32Array(wasm.memory.buffer, wasm.points(), 6 * LIMBS)
  const scalars = new Uint8Array(wasm.memory.buffer, wasm.scalars(), 64)

  function write(elements: bigint[], numbers: bigint[]): void {
    elements.forEach((value, index) => {
      for (let i = 0; i < LIMBS; i++, value >>= BITS) limbs[index * LIMBS + i] = Number(BigInt.asUintN(29, value))
    })
    numbers.forEach((value, index) => scalars.set(bytesOf(value), 32 * index))
  }

  function read(index: number): bigint {
    const element = limbs.subarray(index * LIMBS, (index + 1) * LIMBS)
    return mod(
      element.reduceRight((sum, limb) => (sum << BITS) + BigInt(limb), 0n),
      p,
    )
  }

  function power(base: bigint, exponent: bigint): bigint {
    write([base], [exponent])
    wasm.power()
    return read(0)
  }

  return (hash, signature) => {
    const parity = signature[64]! - 27
    if (hash.length !== 32 || signature.length !== 65 || (parity !== 0 && parity !== 1)) return null
    const [r, s] = [numberOf(signature.subarray(0, 32)), numberOf(signature.subarray(32, 64))]
    if (r === 0n || r >= n || s === 0n || s > n / 2n) return null
    const square = (r ** 3n + 7n) % p
    const root = power(square, (p + 1n) / 4n)
    if (root ** 2n % p !== square) return null

    const overR = invert(r, n)
    const y = Number(root & 1n) === parity ? root : p - root
    write([r, y, 1n, Gx, Gy, 1n], [mod(s * overR, n), mod(-numberOf(hash) * overR, n)])
    wasm.combine()
    const [X, Y, Z] = [read(0), read(1), read(2)]
    if (Z === 0n) return null
    const overZ = power(Z, p - 2n)
    return etc.concatBytes(Uint8Array.of(4), bytesOf((X * overZ) % p), bytesOf((Y * overZ) % p))
  }
})

/** Our own recovery of an ECDSA key, by which the wallet checks each signature of libsecp256k1. */
export const loadRecover = (): Promise<Recover> => load('recover')
