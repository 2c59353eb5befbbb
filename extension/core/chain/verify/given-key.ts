import { Point } from '@noble/secp256k1'
import { bytesToHex, isAddressEqual, type Address, type Hex } from 'viem'
import { publicKeyToAddress } from 'viem/utils'
import { walletSchemes } from '../../../../wasm/schemes.ts'
import { InputError } from '../../input/errors.ts'
import { signedAlgorithm } from '../../protocol/choice.ts'
import { parseKeyBytes } from '../../protocol/key-file.ts'
import type { Keys } from '../../protocol/keys.ts'
import { decodeTlv, isTlv } from '../../protocol/tlv.ts'
import { failed, passed, skipped, unknown, type Finding } from './checks.ts'

/** The public key that the reader expects the signer to have. */
export type GivenKey =
  | { kind: 'hybrid'; algorithm: string; owner: Address; publicKey: Hex }
  | { kind: 'ecdsa'; owner: Address }
  | { kind: 'postQuantum'; publicKey: Hex }

export class PrivateKeyError extends InputError {
  override name = 'PrivateKeyError'
  constructor(what: string) {
    super(
      `${what} Whoever sees it can take the funds, so never share it. ` +
        'It was not sent anywhere. The verifier needs only the public key.',
    )
  }
}

// An ECDSA key and an ML-DSA seed both have 32 bytes. No public key of a wallet scheme has any of these lengths.
const PRIVATE_LENGTHS = [32, ...walletSchemes.map(({ lengths }) => lengths.secretKey)]
const PHRASE = /^(?:[\s\d.,)]*[a-z]{3,8}\b){12,24}[\s.,]*$/i
const LONGEST_PHRASE = 1024

function ownerOf(publicKey: Uint8Array): Address {
  try {
    const point = Point.fromBytes(publicKey.length === 64 ? Uint8Array.of(4, ...publicKey) : publicKey)
    return publicKeyToAddress(bytesToHex(point.toBytes(false)))
  } catch {
    throw new InputError('The ECDSA public key is no point of secp256k1. Copy it again.')
  }
}

function fromTlv(bytes: Uint8Array): GivenKey {
  const { algorithm, ecdsaPrivateKey, ecdsaPublicKey, pqPublicKey } = decodeTlv(bytes)
  if (ecdsaPrivateKey) throw new PrivateKeyError('This is a private key.')
  if (!ecdsaPublicKey || !pqPublicKey) throw new InputError('This is a signature, not a public key.')
  return { kind: 'hybrid', algorithm, owner: ownerOf(ecdsaPublicKey), publicKey: bytesToHex(pqPublicKey) }
}

function isPhrase(text: string): boolean {
  // Hex that was wrapped into short groups has no letter after f.
  return text.length <= LONGEST_PHRASE && /[g-w]/i.test(text) && PHRASE.test(text)
}

/** A TLV or raw public key, as pasted or as saved. Anything that looks secret is refused with a warning. */
export function parseGivenKey(input: string | Uint8Array): GivenKey {
  if (typeof input === 'string' && isPhrase(input)) throw new PrivateKeyError('This looks like a recovery phrase.')
  const bytes = parseKeyBytes(input)
  const { length } = bytes
  if (isTlv(bytes)) return fromTlv(bytes)
  if (PRIVATE_LENGTHS.includes(length)) throw new PrivateKeyError('This has the length of a private key.')
  if ([33, 64, 65].includes(length)) return { kind: 'ecdsa', owner: ownerOf(bytes) }
  if (walletSchemes.some(({ lengths }) => lengths.publicKey === length)) {
    return { kind: 'postQuantum', publicKey: bytesToHex(bytes) }
  }
  throw new InputError(
    length === 20
      ? 'This is an address, not a public key. Leave the key out, and compare the address with the sender shown.'
      : `This is no public key: it has ${length} bytes, which fits no algorithm of the wallet. Copy all of it again.`,
  )
}

const DIFFERS = "The account's keys are not the given ones"

export function checkGivenKey(given: GivenKey | null, keys: Keys | null): Finding {
  if (!given) return skipped('None was given.')
  if (!keys) return unknown("The account's keys could not be read.")
  if (given.kind === 'hybrid' && given.algorithm !== signedAlgorithm(keys)) {
    return failed(`${DIFFERS}: the algorithm or mode differs.`)
  }
  if ('publicKey' in given && given.publicKey !== keys.publicKey) {
    return failed(`${DIFFERS}: the post-quantum key differs.`)
  }
  if ('owner' in given && !isAddressEqual(given.owner, keys.owner)) return failed(`${DIFFERS}: the ECDSA key differs.`)
  // Whoever steals one half can pair it with a key of his own, in an account of his own.
  const whole = given.kind === 'ecdsa' ? keys.publicKey === '0x' : given.kind === 'hybrid' || keys.mode === 'single'
  return whole
    ? passed("It equals the account's keys.")
    : unknown("It matches, but is only a part of the account's keys. Give the whole public key.")
}
