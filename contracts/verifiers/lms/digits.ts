// Hashes the message, and turns the digest and its checksum into one record for each chain (see `startJob`).
//
// Digits are handled twelve at a time, in lanes of 16 bits: group g has the digits g, g + 4, g + 8 and so on, and the
// checksum's three are group 4. A group fills two rows in memory, one with chain ‖ digit in each lane and one, 30 bytes
// on, with the address of the digit's walk. So the word that starts at a lane of the first row is that chain's record.
import { dup, swap, type Code } from './code.ts'
import {
  BODY,
  D_MESG,
  D_PBLC,
  DIGEST_DIGITS,
  DOMAIN,
  ENDS,
  INPUT,
  KEY_ID,
  lanes,
  MESSAGE,
  N,
  NUMBER,
  ONE_TIME_KEY,
  PREFIX,
  RANDOMISER,
  sha256,
  SIGNATURE,
  TOP,
} from './layout.ts'

const GROUPS = 4
const LANES = DIGEST_DIGITS / GROUPS
const CHECKSUM_LANES = 3
const ROW_DISTANCE = 30

/**
 * Where a group's first row ends. The rows borrow the place of the chains' ends, and are read before any end is
 * written. Storing a row clears the bytes before it, so the rows are stored from the highest address down.
 */
const rowEnd = (group: number): number => ENDS + 32 + (GROUPS - group) * (ROW_DISTANCE + 2 * LANES)

/** The address of a chain's record. */
export function recordOf(chain: number): number {
  if (chain >= DIGEST_DIGITS) return rowEnd(GROUPS) - 2 * (CHECKSUM_LANES - (chain - DIGEST_DIGITS))
  return rowEnd(chain % GROUPS) - 2 * (LANES - Math.floor(chain / GROUPS))
}

const copyWord = (from: number, to: number): Code => [from, 'CALLDATALOAD', to, 'MSTORE']

/** Pushes a word that ends in the digest, and leaves identifier and leaf in place for the chains and their ends. */
export const hashMessage: Code = [
  copyWord(KEY_ID, INPUT),
  copyWord(SIGNATURE, NUMBER),
  [D_MESG << 240n, DOMAIN, 'MSTORE'],
  copyWord(RANDOMISER, BODY),
  copyWord(MESSAGE, BODY + N),
  [N, 32, sha256(INPUT, PREFIX + N + 32)],
  [N, 'MLOAD'],
  [INPUT, 'MLOAD', (D_MESG ^ D_PBLC) << BigInt(8 * (32 - PREFIX)), 'XOR', ONE_TIME_KEY, 'MSTORE'],
  [0, DOMAIN, 'MSTORE8'],
]

/** Stack: digest → some words that nothing uses. `walkOf` must rise by equal steps. */
export function writeRecords(walkOf: (digit: number) => number): Code {
  const stride = walkOf(1) - walkOf(0)
  const all = (count: number, value: number): bigint => lanes(count, () => value)

  /** Stack: digits → nothing. */
  function rows(group: number, firstWalks: Code, chains: bigint): Code {
    return [
      [dup(1), stride, 'MUL', firstWalks, 'ADD', rowEnd(group) + ROW_DISTANCE - 32, 'MSTORE'],
      [chains << 8n, 'OR', rowEnd(group) - 32, 'MSTORE'],
    ]
  }

  // Stack: digest, mask, first walks, and the digits of the groups before → the same, and this group's digits.
  const groups = Array.from({ length: GROUPS }, (_, group): Code => {
    const shift = 4 * (GROUPS - 1 - group)
    const chains = lanes(LANES, (lane) => GROUPS * lane + group)
    return [
      [dup(3 + group), shift === 0 ? [] : [shift, 'SHR'], dup(3 + group), 'AND'],
      [dup(1), rows(group, dup(4 + group), chains)],
    ]
  })
  const checksumChains = lanes(CHECKSUM_LANES, (lane) => DIGEST_DIGITS + lane)
  return [
    [all(LANES, TOP), all(LANES, walkOf(0)), groups],
    // Since 2^16 is 1 modulo 0xffff, the remainder is the sum of all lanes, which is at most 720.
    ['ADD', 'ADD', 'ADD', 0xffff, swap(1), 'MOD', TOP * DIGEST_DIGITS, 'SUB'],
    // Three copies of the checksum, 12 bits apart, have its three digits 16 bits apart.
    [0x1001001, 'MUL', all(CHECKSUM_LANES, TOP), 'AND'],
    rows(GROUPS, all(CHECKSUM_LANES, walkOf(0)), checksumChains),
  ]
}
