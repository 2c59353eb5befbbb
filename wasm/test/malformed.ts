// ML-DSA signatures that only one check of FIPS 204 can tell from a good one.
import { createHash } from 'node:crypto'
import { shake256 } from './bytes.ts'

const q = 8_380_417
const sets = {
  'ML-DSA-44': { k: 4, l: 4, beta: 78, zBits: 18, steps: 44, w1Bits: 6, omega: 80, challengeBytes: 32 },
  'ML-DSA-65': { k: 6, l: 5, beta: 196, zBits: 20, steps: 16, w1Bits: 4, omega: 55, challengeBytes: 48 },
  'ML-DSA-87': { k: 8, l: 7, beta: 120, zBits: 20, steps: 16, w1Bits: 4, omega: 75, challengeBytes: 64 },
}

/** In: a valid signature with two hints in its first row, and a free slot. */
export function malformedHints(name, signature) {
  const { k, omega } = sets[name]
  function edited(edit) {
    const copy = signature.slice()
    edit(copy.subarray(-omega - k, -k), copy.subarray(-k))
    return copy
  }
  if (signature.at(-k) < 2 || signature.at(-1) === omega) throw new Error('Choose another signature.')
  return {
    'two positions swapped': edited((positions) => positions.subarray(0, 2).reverse()),
    'a position repeated': edited((positions, ends) => {
      positions.copyWithin(1, 0)
      ends.set(ends.map((end) => end + 1))
    }),
    'a byte in the padding': edited((positions) => (positions[omega - 1] = 1)),
    'a row that ends before it starts': edited((_, ends) => (ends[1] = ends[0] - 1)),
    'a row that ends past omega': edited((_, ends) => (ends[k - 1] = omega + 1)),
    'every row ending at 255': edited((_, ends) => ends.fill(255)),
  }
}

function pack(values, bits) {
  const bytes = new Uint8Array((values.length * bits) / 8)
  for (let at = 0; at < bytes.length * 8; at++)
    bytes[at >> 3] |= ((values[Math.floor(at / bits)] >> (at % bits)) & 1) << (at & 7)
  return bytes
}

/** Entry (row, column) of A for an all-zero rho, taken out of the NTT domain by the definition. */
function matrixEntry(row, column) {
  const stream = createHash('shake128', { outputLength: 1008 }).update(new Uint8Array(32))
  const bytes = stream.update(Uint8Array.of(column, row)).digest()
  const candidates = Array.from({ length: 336 }, (_, index) => bytes.readUIntLE(3 * index, 3) & 0x7fffff)
  const values = candidates.filter((value) => value < q).slice(0, 256)
  const powers = [1]
  while (powers.length < 512) powers.push((powers.at(-1) * 1753) % q)
  const exponents = values.map((_, i) => 2 * parseInt([...i.toString(2).padStart(8, '0')].reverse().join(''), 2) + 1)
  return values.map((_, degree) => {
    const sum = values.reduce((sum, value, i) => (sum + value * powers[(-exponents[i] * degree) & 511]) % q, 0)
    return (sum * 8_347_681) % q
  })
}

/** Under the all-zero public key, signs with a z whose last polynomial is a constant and whose others are zero. */
export function zeroKeySigner(name, message) {
  const { k, l, beta, zBits, steps, w1Bits, omega, challengeBytes } = sets[name]
  const [gamma1, step] = [2 ** (zBits - 1), (q - 1) / steps]
  const zeroKey = new Uint8Array(32 + 320 * k)
  const mu = shake256(Buffer.concat([shake256(zeroKey, 64), new Uint8Array(2), message]), 64)
  const column = Array.from({ length: k }, (_, row) => matrixEntry(row, l - 1)).flat()

  function signWithZ(constant) {
    const w1 = column.map((a) => Math.floor((((a * (constant + q)) % q) + step / 2 - 1) / step) % steps)
    const challenge = shake256(Buffer.concat([mu, pack(w1, w1Bits)]), challengeBytes)
    const z = Array.from({ length: 256 * l }, (_, index) => gamma1 - (index === 256 * (l - 1) ? constant : 0))
    return Buffer.concat([challenge, pack(z, zBits), new Uint8Array(omega + k)])
  }
  return { signWithZ, bound: gamma1 - beta, zeroKey }
}
