import { sha256 } from '@noble/hashes/sha2.js'
import { bytesToHex, concatBytes, randomBytes, utf8ToBytes } from '@noble/hashes/utils.js'
import { ParameterError, requireInteger, requireNumber } from '../base/parameters.ts'
import { secureRandom } from '../base/random.ts'
import { qdsLimits } from './parameters.ts'
import { KeyReuseError, shareKeys, type Qds, type QdsParties } from './protocol.ts'

/** A key as a QKD device delivers it, often of 256 bits. Several are joined to reach l_k. */
export type QkdKey = { id: string; bytes: Uint8Array }

/** The keys that Alice shares with each verifier. */
export type QkdLinks = { bob: QkdKey[]; charlie: QkdKey[] }

/** What the paper's devices delivered, back to back. */
export const paperLinkBitsPerSecond = 9300

/** How long a link of this rate takes to deliver a key. */
export function linkMilliseconds(keyBytes: number, bitsPerSecond: number): number {
  requireNumber('The key rate in bit/s', bitsPerSecond, 1, 1e12)
  return (8000 * keyBytes) / bitsPerSecond
}

/** Stands in for a QKD link. Nothing here is quantum: the bytes come from the platform's generator. */
export function simulatedQkdKey(keyBytes: number): QkdKey {
  requireInteger('The key length l_k in bytes', keyBytes, 1, qdsLimits.keyBytes)
  return { id: `simulated-${bytesToHex(randomBytes(4))}`, bytes: randomBytes(keyBytes) }
}

const FINGERPRINT_DOMAIN = utf8ToBytes('twofold/qds-used-key/v1')

/** Names a key by its bytes, so that a copy under another ID or in another file is still known. */
export function keyFingerprint({ bytes }: QkdKey): string {
  return bytesToHex(sha256(concatBytes(FINGERPRINT_DOMAIN, bytes)).subarray(0, 16))
}

/** The first unused keys that add up to `keyBytes`. What is left of the last one is thrown away with it. */
function select(keys: QkdKey[], keyBytes: number, used: Set<string>, link: string): QkdKey[] {
  const chosen = new Map<string, QkdKey>()
  let [length, spent] = [0, 0]
  for (const key of keys) {
    const fingerprint = keyFingerprint(key)
    if (used.has(fingerprint) || chosen.has(fingerprint)) {
      spent++
      continue
    }
    chosen.set(fingerprint, key)
    length += key.bytes.length
    if (length >= keyBytes) return [...chosen.values()]
  }
  const shortfall = `The ${link} link has ${length} unused bytes of key, and l_k is ${keyBytes}.`
  if (spent === 0) throw new ParameterError(`${shortfall} Load more keys, or use a shorter key with XOF expansion.`)
  const count = spent === 1 ? '1 key has' : `${spent} keys have`
  throw new KeyReuseError(`A key signs once, and ${count} been used already. ${shortfall} Use new keys.`)
}

/**
 * The distribution phase, with unused keys from each link. `used` holds the fingerprints of spent keys and gains the
 * new ones: keep it for as long as the keys exist. A refusal spends nothing.
 */
export function qdsDistribute(
  qds: Qds,
  links: QkdLinks,
  used: Set<string>,
): QdsParties & { keyIds: Record<keyof QkdLinks, string[]> } {
  const bobs = new Set(links.bob.map(keyFingerprint))
  const shared = links.charlie.find((key) => bobs.has(keyFingerprint(key)))
  if (shared) {
    throw new ParameterError(
      `Key ${shared.id} is in both links, so Bob would know Charlie’s key. Each link needs its own keys.`,
    )
  }
  const bob = select(links.bob, qds.keyBytes, used, 'Alice–Bob')
  const charlie = select(links.charlie, qds.keyBytes, used, 'Alice–Charlie')
  for (const key of [...bob, ...charlie]) used.add(keyFingerprint(key))
  const join = (keys: QkdKey[]) => Uint8Array.from(keys.flatMap(({ bytes }) => [...bytes]).slice(0, qds.keyBytes))
  const ids = (keys: QkdKey[]) => keys.map(({ id }) => id)
  return { ...shareKeys(qds, join(bob), join(charlie), secureRandom), keyIds: { bob: ids(bob), charlie: ids(charlie) } }
}
