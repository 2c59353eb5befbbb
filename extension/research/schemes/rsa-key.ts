// Chromium's WebCrypto uses RSA keys of 15,360 bits, but makes none above 8,192, so the primes are found here.
// For throwaway keys only: BigInt arithmetic leaks its operands through time.
import { invert } from '@noble/curves/abstract/modular.js'
import { bytesToNumberBE, numberToVarBytesBE, randomBytes } from '@noble/curves/utils.js'

const E = 65_537n
/** Candidates are 4 apart, so a window holds about 12 primes of 7,680 bits. */
const WINDOW = 2 ** 15
const WITNESSES = [2n, 3n, 5n, 7n, 11n]

function* oddPrimesBelow(bound: number): Generator<number> {
  const composite = new Uint8Array(bound)
  for (let n = 3; n < bound; n += 2) {
    if (composite[n]) continue
    yield n
    for (let multiple = n * n; multiple < bound; multiple += 2 * n) composite[multiple] = 1
  }
}

/** Marks each i for which start + 4i has an odd factor below `bound`. */
function sieve(start: bigint, bound: number): Uint8Array {
  const composite = new Uint8Array(WINDOW)
  for (const prime of oddPrimesBelow(bound)) {
    let offset = prime - Number(start % BigInt(prime))
    while (offset % 4 !== 0) offset += prime
    for (let i = (offset / 4) % prime; i < WINDOW; i += prime) composite[i] = 1
  }
  return composite
}

/** Miller–Rabin for n ≡ 3 mod 4. Left to right, so that only the squarings are multiplications of long numbers. */
function passes(n: bigint, witness: bigint): boolean {
  let power = 1n
  for (const bit of (n >> 1n).toString(2)) power = (power * power * (bit === '1' ? witness : 1n)) % n
  return power === 1n || power === n - 1n
}

/** Its two top bits are set, so the product of two has exactly twice the bits. `bits` is a multiple of 8. */
function randomPrime(bits: number): bigint {
  for (;;) {
    const start = bytesToNumberBE(randomBytes(bits / 8)) | (3n << BigInt(bits - 2)) | 3n
    // The dearer a test, the further sieving pays: up to 15 million at 7,680 bits.
    for (const [i, composite] of sieve(start, (bits * bits) / 4).entries()) {
      const n = start + BigInt(4 * i)
      if (!composite && n % E !== 1n && WITNESSES.every((witness) => passes(n, witness))) return n
    }
  }
}

function base64Url(value: bigint): string {
  const base64 = btoa(String.fromCharCode(...numberToVarBytesBE(value)))
  return base64.replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '')
}

/** A new private key as a JSON Web Key (RFC 7518, section 6.3). */
export function generateRsaKey(modulusBits: number): JsonWebKey {
  const [first, second] = [randomPrime(modulusBits / 2), randomPrime(modulusBits / 2)]
  const [p, q] = first > second ? [first, second] : [second, first]
  const d = invert(E, (p - 1n) * (q - 1n))
  const numbers = { n: p * q, e: E, d, p, q, dp: d % (p - 1n), dq: d % (q - 1n), qi: invert(q, p) }
  return { kty: 'RSA', ...Object.fromEntries(Object.entries(numbers).map(([name, value]) => [name, base64Url(value)])) }
}
