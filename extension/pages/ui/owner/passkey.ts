import { bytesToHex, hexToBytes, type Hex } from 'viem'
import { TwofoldError } from '../../../core/base/errors.ts'
import type { OutsideOwner } from '../../../core/protocol/outside-owner.ts'
import { packAssertion, RELYING_PARTY } from '../../../core/protocol/passkey.ts'

// The browser's side of a passkey. The background checks every signature that comes of it.

export type PasskeyOwner = Extract<OutsideOwner, { kind: 'passkey' }>

const ES256 = -7
const TIMEOUT_MS = 3 * 60_000

export const UNSUPPORTED =
  'This browser does not let Twofold use passkeys. That takes Chrome 122 or Firefox 150 or later, and Twofold must be allowed on all sites.'

export const hasPasskeys = (): boolean => 'PublicKeyCredential' in globalThis

const random = (length: number): BufferSource => crypto.getRandomValues(new Uint8Array(length))
const bufferOf = (hex: Hex): BufferSource => Uint8Array.from(hexToBytes(hex))
const idOf = ({ rawId }: PublicKeyCredential): Hex => bytesToHex(new Uint8Array(rawId))

/** A browser gives one error for a refusal, a timeout and a missing passkey, so that no site can tell them apart. */
async function credentialOf(request: () => Promise<Credential | null>, failure: string): Promise<PublicKeyCredential> {
  if (!hasPasskeys()) throw new TwofoldError(UNSUPPORTED)
  const credential = await request().catch((cause: Error) => {
    throw new TwofoldError(['SecurityError', 'NotSupportedError'].includes(cause.name) ? UNSUPPORTED : failure, {
      cause,
    })
  })
  if (!credential) throw new TwofoldError(failure)
  return credential as PublicKeyCredential
}

export async function createPasskey(name: string, signal: AbortSignal): Promise<PasskeyOwner> {
  const label = `Twofold: ${name}`
  const publicKey: PublicKeyCredentialCreationOptions = {
    rp: { id: RELYING_PARTY, name: 'Twofold' },
    // A passkey with the id of an earlier one would overwrite it, and lock that one's account.
    user: { id: random(16), name: label, displayName: label },
    challenge: random(32),
    pubKeyCredParams: [{ type: 'public-key', alg: ES256 }],
    authenticatorSelection: { residentKey: 'required', requireResidentKey: true, userVerification: 'required' },
    timeout: TIMEOUT_MS,
  }
  const credential = await credentialOf(
    () => navigator.credentials.create({ publicKey, signal }),
    'No passkey was made: it was refused, took too long, or the device cannot check who you are. Try again, or use another device.',
  )
  const response = credential.response as AuthenticatorAttestationResponse
  const spki = response.getPublicKeyAlgorithm() === ES256 && response.getPublicKey()
  if (!spki) throw new TwofoldError('This passkey is not of the kind that the chain can check. Use another device.')
  const key = await crypto.subtle.importKey('spki', spki, { name: 'ECDSA', namedCurve: 'P-256' }, true, ['verify'])
  const point = bytesToHex(new Uint8Array(await crypto.subtle.exportKey('raw', key)).subarray(1))
  return { kind: 'passkey', point, credentialId: idOf(credential) }
}

/** Without a `credentialId`, as after a restore, the browser offers all of Twofold's passkeys. */
export async function signWithPasskey(
  owner: PasskeyOwner,
  hash: Hex,
  signal: AbortSignal,
): Promise<{ signature: Hex; found?: PasskeyOwner }> {
  const { point, credentialId } = owner
  const publicKey: PublicKeyCredentialRequestOptions = {
    rpId: RELYING_PARTY,
    challenge: bufferOf(hash),
    allowCredentials: credentialId ? [{ type: 'public-key', id: bufferOf(credentialId) }] : [],
    userVerification: 'required',
    timeout: TIMEOUT_MS,
  }
  const credential = await credentialOf(
    () => navigator.credentials.get({ publicKey, signal }),
    'The passkey did not sign: it was refused, took too long, or is not on that device. Nothing was sent. You can try again.',
  )
  const response = credential.response as AuthenticatorAssertionResponse
  const signature = packAssertion(point, {
    authenticatorData: new Uint8Array(response.authenticatorData),
    clientDataJSON: new Uint8Array(response.clientDataJSON),
    signature: new Uint8Array(response.signature),
  })
  return { signature, found: credentialId ? undefined : { ...owner, credentialId: idOf(credential) } }
}
