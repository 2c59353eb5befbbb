import { p256 } from '@noble/curves/nist.js'
import { sha256 } from '@noble/hashes/sha2.js'
import {
  bytesToHex,
  concat,
  concatBytes,
  getAddress,
  hexToBytes,
  keccak256,
  numberToHex,
  slice,
  stringToBytes,
  type Address,
  type Hex,
} from 'viem'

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
  return isValid ? passkeyAddress(bytesToHex(point)) : null
}

/** What an account calls the passkey whose public point is x ‖ y. */
export function passkeyAddress(point: Hex): Address {
  return getAddress(slice(keccak256(point), 12))
}

/** What `navigator.credentials.get` answers. Its signature is in DER. */
export type Assertion = Record<'authenticatorData' | 'clientDataJSON' | 'signature', Uint8Array>

/** An assertion in the form that the chain takes. An authenticator may give a high s, which the chain refuses. */
export function packAssertion(point: Hex, { authenticatorData, clientDataJSON, signature }: Assertion): Hex {
  const { r, s } = p256.Signature.fromBytes(signature, 'der')
  const order = p256.Point.Fn.ORDER
  const text = String.fromCharCode(...clientDataJSON)
  const places = [text.indexOf('"type":'), text.indexOf('"challenge":'), authenticatorData.length]
  return concat([
    point,
    ...[r, s > order / 2n ? order - s : s].map((number) => numberToHex(number, { size: 32 })),
    ...places.map((place) => numberToHex(Math.max(place, 0), { size: 2 })),
    bytesToHex(authenticatorData),
    bytesToHex(clientDataJSON),
  ])
}

/** Nobody can register this name, and unlike the extension's id it is the same in every build. */
export const RELYING_PARTY = 'twofold.invalid'

/** As long as the longest that a browser adds to the client data. */
const PADDING = 'x'.repeat(200)

/** A passkey in memory, which stands in for a real one where gas is estimated. */
export function softwarePasskey(secretKey = p256.keygen().secretKey): { point: Hex; sign(hash: Hex): Promise<Hex> } {
  const point = bytesToHex(p256.getPublicKey(secretKey, false).subarray(1))
  const authenticatorData = Uint8Array.of(
    ...sha256(stringToBytes(RELYING_PARTY)),
    FLAG.present | FLAG.verified,
    0,
    0,
    0,
    1,
  )
  return {
    point,
    async sign(hash) {
      const client = { type: 'webauthn.get', challenge: base64Url(hexToBytes(hash)), origin: PADDING }
      const clientDataJSON = stringToBytes(JSON.stringify(client))
      const signature = p256.sign(concatBytes([authenticatorData, sha256(clientDataJSON)]), secretKey, {
        format: 'der',
      })
      return packAssertion(point, { authenticatorData, clientDataJSON, signature })
    },
  }
}
