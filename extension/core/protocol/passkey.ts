import { p256 } from '@noble/curves/nist.js'
import { sha256 } from '@noble/hashes/sha2.js'
import { concatBytes, getAddress, hexToBytes, keccak256, slice, type Address, type Hex } from 'viem'

// A passkey's signature, in the one form that PasskeyVerifier.sol takes.

const HEAD = 134
const FLAGS_AT = 32
const LEAST_AUTHENTICATOR_BYTES = 37
const FLAG = { present: 0x01, verified: 0x04, mayBeBackedUp: 0x08, isBackedUp: 0x10 }

function base64Url(bytes: Uint8Array): string {
  return btoa(String.fromCharCode(...bytes))
    .replaceAll('+', '-')
    .replaceAll('/', '_')
    .replaceAll('=', '')
}

function holdsAt(bytes: Uint8Array, at: number, ascii: string): boolean {
  return [...ascii].every((letter, i) => bytes[at + i] === letter.charCodeAt(0))
}

function hasRightFlags(authenticatorData: Uint8Array): boolean {
  const has = (flag: number): boolean => (authenticatorData[FLAGS_AT]! & flag) !== 0
  return has(FLAG.present) && has(FLAG.verified) && (has(FLAG.mayBeBackedUp) || !has(FLAG.isBackedUp))
}

/** Who made this WebAuthn assertion with `hash` as its challenge. Null wherever the chain would refuse it. */
export function passkeySigner(hash: Hex, signature: Hex): Address | null {
  const bytes = hexToBytes(signature)
  if (bytes.length < HEAD) return null
  const short = (at: number): number => (bytes[at]! << 8) | bytes[at + 1]!
  const authenticatorData = bytes.subarray(HEAD, HEAD + short(132))
  const clientData = bytes.subarray(HEAD + short(132))
  const isAssertion =
    authenticatorData.length >= LEAST_AUTHENTICATOR_BYTES &&
    hasRightFlags(authenticatorData) &&
    holdsAt(clientData, short(128), '"type":"webauthn.get"') &&
    holdsAt(clientData, short(130), `"challenge":"${base64Url(hexToBytes(hash))}"`)
  const point = bytes.subarray(0, 64)
  const signed = concatBytes([authenticatorData, sha256(clientData)])
  const isValid =
    isAssertion && p256.verify(bytes.subarray(64, 128), signed, Uint8Array.of(4, ...point), { lowS: true })
  return isValid ? getAddress(slice(keccak256(point), 12)) : null
}
