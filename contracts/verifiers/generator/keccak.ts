// Keccak-f[1600] (FIPS 202, section 3), several lanes to a word.
//
// Each plane is two stack words. `four` holds the lanes x = 4, 3, 2, 1 from the top down. `last` holds x = 0 in its
// top 64 bits, above garbage. A lane's place is 4 − x. θ and χ work on whole words, and take a lane's neighbours from
// a ring: the plane's five lanes in memory followed by the first four again, so that any four in a row are one load.
import { add, and, mload, mstore, mul, not, shl, shr, xor } from './evm/instructions.ts'
import { at, loop, type Operand } from './evm/program.ts'
import { ROUND_CONSTANTS, SCRATCH, STATE } from './memory.ts'
import { bit, broadcast, ones, range, storeTable } from './words.ts'

interface Plane {
  four: Operand
  last: Operand
}

/** Multiplying a lane by this sets it beside itself, so that any 64 bits of the product are a rotation of it. */
const TWICE = bit(64) + 1n

const ring = (index: number, place: number) => SCRATCH + 72 * index + 8 * place

/** Algorithm 2: the rotation of lane (x, y), at x + 5y. */
const ROTATIONS = range(25).fill(0)
for (let t = 0, x = 1, y = 0; t < 24; t++, [x, y] = [y, (2 * x + 3 * y) % 5]) {
  ROTATIONS[x + 5 * y] = (((t + 1) * (t + 2)) / 2) % 64
}

/** Algorithms 5 and 6. Call it once, before any permutation. */
export function storeRoundConstants(): void {
  let register = 1
  const constants = range(24).map(() => {
    let constant = 0n
    for (const j of range(7)) {
      if (register & 1) constant |= bit(2 ** j - 1)
      register = (register << 1) ^ ((register >> 7) * 0x171)
    }
    return constant
  })
  storeTable(ROUND_CONSTANTS, constants)
}

/** The top lane, rotated left, above garbage. */
function rotateTop(word: Operand, by: number): Operand {
  return by === 0 ? word : mul(shr(192, word), TWICE * bit(128 + by))
}

/** Algorithm 1: what θ adds to every plane. */
function theta(planes: Plane[]): Plane {
  const parity = (part: keyof Plane) => planes.map((plane) => plane[part]).reduce((sum, word) => xor(sum, word))
  const four = parity('four')
  mstore(ring(0, 0), four)
  mstore(ring(0, 4), parity('last'))
  mstore(ring(0, 5), four)
  const last = xor(four, rotateTop(at(ring(0, 3)), 1))
  // Doubling carries each lane's top bit into the next lane. The product takes it from there and puts it at the bottom.
  const right = mload(ring(0, 4))
  const carries = mul(and(shr(63, right), broadcast(1, 64, 4)), 1n - bit(64))
  return { last, four: xor(add(add(carries, right), right), at(ring(0, 1))) }
}

/**
 * Algorithms 2 and 3 for plane y. Its lanes go to place 4 − y, one in each ring. A store leaves garbage in the three
 * places after its own, so the planes must come in the order y = 4 to 0.
 */
function rhoPi(plane: Plane, effect: Plane, y: number): void {
  const rotation = (x: number) => ROTATIONS[x + 5 * y]!
  const store = (x: number, word: Operand) => mstore(ring((2 * x + 3 * y) % 5, 4 - y), word)
  // One product doubles the lanes x + 2 and x, 128 bits apart, and rotates the upper one into the top.
  function storePair(word: Operand, x: number) {
    const doubled = mul(and(word, broadcast(ones(64), 128, 2)), TWICE * bit(rotation(x + 2)))
    store(x + 2, doubled)
    store(x, shl(128 - rotation(x + 2) + rotation(x), doubled))
  }
  store(0, rotateTop(xor(plane.last, effect.last), rotation(0)))
  const four = xor(plane.four, effect.four)
  storePair(four, 1)
  storePair(shr(64, four), 2)
}

/** Algorithm 4 for plane y. */
function chi(y: number): Plane {
  const own = mload(ring(y, 0))
  mstore(ring(y, 5), own)
  const [next, afterNext] = [at(ring(y, 4)), at(ring(y, 3))]
  const four = xor(own, and(not(next), afterNext))
  // The lane x = 0 is at the top of `next`, and its own neighbours are one place further along.
  return { four, last: xor(next, and(not(afterNext), at(ring(y, 2)))) }
}

const toWords = (planes: Plane[]) => planes.flatMap(({ four, last }) => [four, last])
const toPlanes = (words: Operand[]) => range(5).map((y) => ({ four: words[2 * y]!, last: words[2 * y + 1]! }))

/** Permutes STATE. Overwrites SCRATCH. */
export function permute(): void {
  const address = (y: number) => STATE + 40 * (4 - y)
  const start = toWords(range(5).map((y) => ({ four: at(address(y)), last: at(address(y) + 32) })))
  const [, ...words] = loop([ROUND_CONSTANTS - 8, ...start], ([previousConstant, ...words]) => {
    const planes = toPlanes(words)
    const effect = theta(planes)
    for (const y of range(5).reverse()) rhoPi(planes[y]!, effect, y)
    const constant = add(previousConstant, 8)
    const first = chi(0)
    const next = [{ ...first, last: xor(first.last, mload(constant)) }, ...[1, 2, 3, 4].map(chi)]
    return [constant, ...toWords(next), xor(constant, ROUND_CONSTANTS + 8 * 23)]
  })
  const planes = toPlanes(words)
  for (const y of range(5).reverse()) {
    mstore(address(y), planes[y]!.four)
    mstore(address(y) + 32, planes[y]!.last)
  }
}
