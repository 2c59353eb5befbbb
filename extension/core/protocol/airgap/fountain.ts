import { concatBytes, numberToBytes, sha256 } from 'viem'

// The fountain code of Blockchain Commons' multipart URs (BCR-2024-001). The first parts are the message's fragments.
// Each later one is the XOR of some of them, chosen by a generator that both sides seed alike.

/** xoshiro256**, as numbers from 0 up to 1. */
function generator(seed: Uint8Array): () => number {
  const digest = sha256(seed, 'bytes')
  const view = new DataView(digest.buffer, digest.byteOffset)
  let [a, b, c, d] = [0, 8, 16, 24].map((at) => view.getBigUint64(at)) as [bigint, bigint, bigint, bigint]
  const word = (value: bigint): bigint => BigInt.asUintN(64, value)
  const rotate = (value: bigint, bits: bigint): bigint => word(value << bits) | (value >> (64n - bits))
  return () => {
    const result = word(rotate(word(b * 5n), 7n) * 9n)
    ;[a, b, c, d] = [a ^ b ^ d, a ^ b ^ c, a ^ c ^ word(b << 17n), rotate(b ^ d, 45n)]
    return Number(result) / 2 ** 64
  }
}

/** How many fragments to mix: k with weight 1/k, by Vose's alias method. The standard fixes the order of each step. */
function degreeOf(count: number, random: () => number): number {
  const weights = Array.from({ length: count }, (_, i) => 1 / (i + 1))
  const sum = weights.reduce((total, weight) => total + weight)
  const shares = weights.map((weight) => (weight * count) / sum)
  const [small, large]: [number[], number[]] = [[], []]
  const file = (i: number): number => (shares[i]! < 1 ? small : large).push(i)
  for (let i = count - 1; i >= 0; i--) file(i)
  const aliases = new Map<number, number>()
  while (small.length > 0 && large.length > 0) {
    const [less, more] = [small.pop()!, large.pop()!]
    aliases.set(less, more)
    shares[more]! += shares[less]! - 1
    file(more)
  }
  const column = Math.floor(random() * count)
  return (random() < shares[column]! ? column : (aliases.get(column) ?? column)) + 1
}

/** The fragments, from 0, that are mixed into part `number`, from 1. */
export function fragmentsOf(number: number, count: number, checksum: number): number[] {
  if (number <= count) return [number - 1]
  const random = generator(concatBytes([number, checksum].map((value) => numberToBytes(value, { size: 4 }))))
  const left = Array.from({ length: count }, (_, i) => i)
  return Array.from({ length: degreeOf(count, random) }).flatMap(() =>
    left.splice(Math.floor(random() * left.length), 1),
  )
}

export const xor = (a: Uint8Array, b: Uint8Array): Uint8Array => a.map((byte, i) => byte ^ (b[i] ?? 0))

/** Parts as equations over GF(2). The one at index i mixes fragment i with lower ones only. */
export type Equations = Map<number, { mask: bigint; data: Uint8Array }>

/** Keeps what a part says that the others do not. */
export function addPart(equations: Equations, fragments: number[], data: Uint8Array): void {
  let mask = fragments.reduce((bits, i) => bits | (1n << BigInt(i)), 0n)
  while (mask > 0n) {
    const highest = mask.toString(2).length - 1
    const known = equations.get(highest)
    if (!known) return void equations.set(highest, { mask, data })
    mask ^= known.mask
    data = xor(data, known.data)
  }
}

/** The fragments, joined. It needs as many equations as there are fragments. */
export function solve(equations: Equations): Uint8Array {
  const fragments: Uint8Array[] = []
  for (let i = 0; i < equations.size; i++) {
    const { mask, data } = equations.get(i)!
    fragments.push(fragments.filter((_, j) => (mask >> BigInt(j)) & 1n).reduce(xor, data))
  }
  return concatBytes(fragments)
}
