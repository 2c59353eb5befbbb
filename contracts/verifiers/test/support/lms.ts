// LMS signatures for tests, from RFC 8554 alone. One leaf is real and its authentication path is made up, so a key
// costs one leaf's hashes.
import { createHash } from 'node:crypto'
import { bytesToHex, encodeFunctionData, parseAbi } from 'viem'
import { seeded } from '../../../../wasm/test/bytes.ts'

const lmsAbi = parseAbi(['function verify(bytes key, bytes32 hash, bytes signature) view returns (bytes4)'])

const sha256 = (data) => createHash('sha256').update(data).digest()
const int = (value, bytes) => Buffer.from(value.toString(16).padStart(2 * bytes, '0'), 'hex')

/** The digest's 48 digits and the checksum's three. */
function digitsOf(digest) {
  const digits = [...digest.subarray(0, 24)].flatMap((byte) => [byte >> 4, byte & 15])
  const checksum = digits.reduce((sum, digit) => sum + 15 - digit, 0)
  return [...digits, checksum >> 8, (checksum >> 4) & 15, checksum & 15]
}

/** A `digest` of 32 bytes becomes the message, and stands for its hash too. The root fits even a leaf above 1,023. */
export function signOnce(seed, { leaf = 0, digest } = {}) {
  const [id, randomiser] = [seeded(`${seed} id`, 16), seeded(`${seed} randomiser`, 24)]
  const message = digest ?? seeded(`${seed} message`, 32)
  const hash = (number, ...parts) => sha256(Buffer.concat([id, int(number, 4), ...parts])).subarray(0, 24)
  const digits = digitsOf(digest ?? hash(leaf, int(0x8181, 2), randomiser, message))
  const values = digits.map((_, chain) => seeded(`${seed} value ${chain}`, 24))
  const ends = values.map((value, chain) => {
    for (let step = digits[chain]; step < 15; step++) value = hash(leaf, int(chain, 2), int(step, 1), value)
    return value
  })
  const path = Array.from({ length: 10 }, (_, level) => seeded(`${seed} path ${level}`, 24))
  let node = 1024 + (leaf % 1024)
  let root = hash(node, int(0x8282, 2), hash(leaf, int(0x8080, 2), ...ends))
  for (const sibling of path) {
    const pair = node & 1 ? [sibling, root] : [root, sibling]
    root = hash((node >>= 1), int(0x8383, 2), ...pair)
  }
  return {
    key: Buffer.concat([int(11, 4), int(7, 4), id, root]),
    message,
    signature: Buffer.concat([int(leaf, 4), int(7, 4), randomiser, ...values, int(11, 4), ...path]),
  }
}

export function lmsCall({ key, message, signature }) {
  return encodeFunctionData({ abi: lmsAbi, args: [bytesToHex(key), bytesToHex(message), bytesToHex(signature)] })
}
