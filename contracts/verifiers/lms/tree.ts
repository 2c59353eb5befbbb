// From the chains' ends to the root (RFC 8554, Algorithm 6a, step 4). Each hash is written straight into its half of
// the next one's input. The success flags stay on the stack, which is cheaper than removing them.
import { dup, type Code } from './code.ts'
import {
  BODY,
  CHAINS,
  D_INTR,
  D_LEAF,
  DOMAIN,
  HEIGHT,
  INPUT,
  KEY_ROOT,
  lanes,
  N,
  NUMBER,
  ONE_TIME_KEY,
  PATH,
  PREFIX,
  sha256,
  SIGNATURE,
  WORD,
} from './layout.ts'

const [LEFT, RIGHT] = [BODY, BODY + N]
const everyLevel = (value: number): bigint => lanes(HEIGHT, () => value)

/** Multiplying by this puts bit k of an 11-bit number at bit 16k, and no two copies overlap. */
const SPREAD = Array.from({ length: HEIGHT }, (_, k) => 1n << BigInt(15 * k)).reduce((sum, bit) => sum + bit)

/** Writes the number of the path's node at `level`, given code that pushes the leaf's node. Its high half is zero. */
function writeNumber(level: number, leafNode: Code): Code {
  const bits = HEIGHT + 1 - level
  const store = (shift: number, at: number): Code => {
    const leadingBit = bits - 1 - shift
    const value: Code = leadingBit > 0 ? [leafNode, level + shift, 'SHR'] : leadingBit === 0 ? 1 : 0
    return [value, at, 'MSTORE8']
  }
  // The high byte is zero from the first level whose numbers have eight bits.
  return [bits >= 8 ? store(8, NUMBER + 2) : [], store(0, NUMBER + 3)]
}

/** Pushes zero if the signature leads to the key's root. It halts if the last hash failed. */
export function climb(): Code {
  // Stack: the leaf's node, where each level's node goes, where its sibling goes, and `flags` success flags.
  const [leafNode, places, siblingPlaces] = [3, 2, 1]
  const levels = Array.from({ length: HEIGHT }, (_, level): Code => {
    const flags = level + 2
    const lane: Code = [31 - 2 * level, 'BYTE']
    return [
      [N, dup(places + flags), lane, sha256(INPUT, PREFIX + (level === 0 ? N : 2 * N))],
      level === 0 ? [D_INTR & 0xffn, DOMAIN, 'MSTORE8', D_INTR & 0xffn, DOMAIN + 1, 'MSTORE8'] : [],
      [N, PATH + N * level, dup(siblingPlaces + flags + 2), lane, 'CALLDATACOPY'],
      writeNumber(level + 1, dup(leafNode + flags)),
    ]
  })
  return [
    [SIGNATURE, 'CALLDATALOAD', 224, 'SHR', 2 ** HEIGHT, 'OR'],
    [dup(1), 16, 'SHL', D_LEAF, 'OR', 208, 'SHL', NUMBER, 'MSTORE'],
    [dup(1), SPREAD, 'MUL', everyLevel(1), 'AND', N, 'MUL', everyLevel(LEFT), 'ADD'],
    [dup(1), everyLevel(LEFT ^ RIGHT), 'XOR'],
    [WORD, BODY, sha256(ONE_TIME_KEY, PREFIX + CHAINS * N)],
    levels,
    [0, 0, sha256(INPUT, PREFIX + 2 * N), N, 0, 0, 'RETURNDATACOPY'],
    [0, 'MLOAD', KEY_ROOT, 'CALLDATALOAD', 'XOR', 8 * (32 - N), 'SHR'],
  ]
}
