import {
  bytesToHex,
  concat,
  decodeAbiParameters,
  encodeAbiParameters,
  keccak256,
  parseAbiParameters,
  size,
  stringToHex,
  type Hex,
} from 'viem'
import { InputError } from '../input/errors.ts'
import { isMlDsa } from './choice.ts'
import type { SigningKeys } from './derive.ts'
import { contractVersion } from './versions.ts'

// An exported key that TLV cannot hold. An account's address follows from its first keys, so after a rotation the keys
// in force do not name it; a single-mode key lacks the owner, on which the address also depends; and TLV names no
// contract version.

const MAGIC = stringToHex('TFAK')
const HEADER = concat([MAGIC, '0x01'])
const CHECKSUM_BYTES = 32
const BODY = parseAbiParameters([
  'uint32 version, KeySet[] sets',
  'struct KeySet { uint32 generation; Keys keys; bytes32 ownerKey; bytes pqSecret; }',
  'struct Keys { address owner; string algorithm; bool hybrid; bytes publicKey; address verifier; bytes32 verifierKeyHash; }',
])

export interface AccountKey {
  /** Of the contracts. */
  version: number
  /** The first keys, then later ones. */
  sets: (SigningKeys & { generation: number })[]
}

export function isAccountKey(bytes: Uint8Array): boolean {
  return bytesToHex(bytes.subarray(0, size(MAGIC))) === MAGIC
}

export function encodeAccountKey({ version, sets }: AccountKey): Hex {
  const encoded = sets.map(({ generation, keys, ownerKey, pqSecret }) => ({
    generation,
    keys: { ...keys, hybrid: keys.mode === 'hybrid' },
    ownerKey,
    pqSecret: pqSecret === null ? '0x' : 'seed' in pqSecret ? pqSecret.seed : pqSecret.secretKey,
  }))
  const content = concat([HEADER, encodeAbiParameters(BODY, [version, encoded])])
  return concat([content, keccak256(content)])
}

function secretOf(algorithm: string, secret: Hex): SigningKeys['pqSecret'] {
  if (secret === '0x') return null
  return isMlDsa(algorithm) && size(secret) === 32 ? { seed: secret } : { secretKey: secret }
}

/** Only the form is checked. The caller tries the keys out. */
export function decodeAccountKey(bytes: Uint8Array): AccountKey {
  const damaged = 'This key is damaged or cut short. Copy all of it again.'
  const content = bytes.subarray(0, -CHECKSUM_BYTES)
  if (keccak256(content) !== bytesToHex(bytes.subarray(-CHECKSUM_BYTES))) throw new InputError(damaged)
  if (bytesToHex(content.subarray(0, size(HEADER))) !== HEADER) {
    throw new InputError('This key was exported by a newer version of Twofold. Update the wallet.')
  }
  let body
  try {
    body = decodeAbiParameters(BODY, content.subarray(size(HEADER)))
  } catch {
    // The decoder's own message would quote the key.
    throw new InputError(damaged)
  }
  const [version, sets] = body
  if (sets.length === 0) throw new InputError(damaged)
  const { ownerKind } = contractVersion(version)
  return {
    version,
    sets: sets.map(({ generation, keys: { hybrid, ...keys }, ownerKey, pqSecret }) => ({
      generation,
      keys: { ...keys, mode: hybrid ? 'hybrid' : 'single', ...(ownerKind && { ownerKind }) },
      ownerKey,
      pqSecret: secretOf(keys.algorithm, pqSecret),
    })),
  }
}
