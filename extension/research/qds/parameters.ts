import { ParameterError, requireInteger } from '../base/parameters.ts'
import { qdsHashes, type QdsHashName } from './hashes.ts'

export type QdsParameters = {
  /** l_k: the length of each QKD key. */
  keyBytes: number
  /** δ_k: if given, each key is stretched to this length with SHAKE256 before it is cut into blocks. */
  expandedKeyBytes?: number
  /** n: the blocks of each key. A signature has 2n. */
  blocks: number
  /** δ_B */
  blockDigestBytes: number
  messageHash: QdsHashName
  blockHash: QdsHashName
  /** The most wrong blocks that each verifier still accepts. */
  bobTolerates: number
  charlieTolerates: number
}

/** The example that ends the paper's section 3: Charlie rejects from e = 4 wrong blocks on. */
export const paperQdsParameters: QdsParameters = {
  keyBytes: 1024,
  blocks: 16,
  blockDigestBytes: 64,
  messageHash: 'SHAKE256',
  blockHash: 'SHAKE256',
  bobTolerates: 0,
  charlieTolerates: 3,
}

export const qdsLimits = { keyBytes: 65_536, blocks: 1024, blockDigestBytes: 1024, messageBytes: 100_000_000 }

export type QdsSizes = {
  /** The length of a key when it is cut: δ_k, or l_k without expansion. */
  workingKeyBytes: number
  blockBytes: number
  /** δ_m. The one-time pad fixes it at the length of both keys. */
  messageDigestBytes: number
  signatureBytes: number
}

export function checkBlockCount(blocks: number): void {
  requireInteger('The number of blocks n', blocks, 2, qdsLimits.blocks)
  if (blocks % 2) throw new ParameterError(`The number of blocks n must be even, not ${blocks}: half are exchanged.`)
}

function checkHash(name: QdsHashName, bytes: number, use: string, remedy: (digestBytes: number) => string): void {
  if (!Object.hasOwn(qdsHashes, name)) {
    throw new ParameterError(`There is no hash named “${name}”. Choose from ${Object.keys(qdsHashes).join(', ')}.`)
  }
  const { digestBytes = bytes } = qdsHashes[name]
  if (digestBytes === bytes) return
  throw new ParameterError(
    `${name} gives ${digestBytes} bytes, but ${use} needs ${bytes}. ${remedy(digestBytes)}, or choose a SHAKE.`,
  )
}

/** The lengths that follow from the parameters. Throws a `ParameterError` if the protocol cannot run with them. */
export function qdsSizes(parameters: QdsParameters): QdsSizes {
  const { keyBytes, expandedKeyBytes: workingKeyBytes = keyBytes, blocks, blockDigestBytes } = parameters
  requireInteger('The key length l_k in bytes', keyBytes, 1, qdsLimits.keyBytes)
  requireInteger('The expanded key length δ_k in bytes', workingKeyBytes, keyBytes, qdsLimits.keyBytes)
  checkBlockCount(blocks)
  if (workingKeyBytes % blocks) {
    const fitting = Math.ceil(workingKeyBytes / blocks) * blocks
    throw new ParameterError(
      `A key of ${workingKeyBytes} bytes does not divide into ${blocks} equal blocks. One of ${fitting} does.`,
    )
  }
  requireInteger('The block digest δ_B in bytes', blockDigestBytes, 1, qdsLimits.blockDigestBytes)
  checkHash(
    parameters.messageHash,
    2 * workingKeyBytes,
    'the message digest δ_m',
    (bytes) => `Use keys of ${bytes / 2} bytes`,
  )
  checkHash(parameters.blockHash, blockDigestBytes, 'the block digest δ_B', (bytes) => `Set δ_B to ${bytes}`)
  // A verifier checks 3n/2 blocks. One who tolerated that many would accept anything.
  requireInteger('The wrong blocks that Bob tolerates', parameters.bobTolerates, 0, 1.5 * blocks - 1)
  requireInteger('The wrong blocks that Charlie tolerates', parameters.charlieTolerates, 0, 1.5 * blocks - 1)
  return {
    workingKeyBytes,
    blockBytes: workingKeyBytes / blocks,
    messageDigestBytes: 2 * workingKeyBytes,
    signatureBytes: 2 * blocks * blockDigestBytes,
  }
}
