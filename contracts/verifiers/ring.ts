// Arithmetic modulo ML-DSA's prime, shared by the key expansion and the generator of the on-chain verifiers.
// Products stay below 2^47, so numbers hold them exactly.

export const Q = 8380417
/** A primitive 512th root of unity. */
export const ROOT = 1753

/** `base` to any whole power, a negative one included. */
export function power(base: number, exponent: number): number {
  let result = 1
  for (let rest = ((exponent % (Q - 1)) + Q - 1) % (Q - 1); rest > 0; rest >>= 1) {
    if (rest & 1) result = (result * base) % Q
    base = (base * base) % Q
  }
  return result
}

/** FIPS 204, Appendix B: ROOT to the power of each bit-reversed index. */
export const ZETAS: readonly number[] = Array.from({ length: 256 }, (_, index) => {
  let reversed = 0
  for (let bit = 0; bit < 8; bit++) reversed |= ((index >> bit) & 1) << (7 - bit)
  return power(ROOT, reversed)
})

const HALF = (Q + 1) / 2
const INVERSE_ZETAS = ZETAS.map((zeta) => power(zeta, -1))

/**
 * Undoes the last two layers of the NTT. Coefficients 4s to 4s + 3 of the result are the polynomial's remainder
 * modulo X⁴ − ZETAS[64 + s]², which the verifiers call slot s.
 */
export function toSlots(transformed: readonly number[]): number[] {
  const w = [...transformed]
  for (const span of [1, 2]) {
    for (let i = 0; i < 256; i++) {
      if (i & span) continue
      const [u, v] = [w[i]!, w[i + span]!]
      w[i] = ((u + v) * HALF) % Q
      w[i + span] = ((((u + Q - v) * HALF) % Q) * INVERSE_ZETAS[Math.floor((256 + i) / (2 * span))]!) % Q
    }
  }
  return w
}
