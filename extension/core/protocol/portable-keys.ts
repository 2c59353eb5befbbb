import { bytesToHex, hexToBytes, type Hex } from 'viem'
import { walletSchemes } from '../../../wasm/schemes.ts'
import { InputError } from '../input/errors.ts'
import { parsePrivateKey } from '../input/private-key.ts'
import { CLASSICAL_CHOICE, HYBRID_PREFIX, signedAlgorithm, type Protection } from './choice.ts'
import { generateKeys, ownerAddress, ownerPublicKey, pqSecretKey, type SigningKeys } from './derive.ts'
import { buildKeys, hasOutsideOwner } from './keys.ts'
import { signHash } from './signatures.ts'
import { signerOf } from './signer.ts'
import { decodeTlv, encodeTlv, isTlv } from './tlv.ts'

/**
 * Keys as people copy and save them: TLV if hybrid, else the raw bytes of the one key that signs. `account` is
 * the form of account-key.ts.
 */
export interface PortableKey {
  algorithm: string
  format: 'tlv' | 'raw' | 'account'
  key: Hex
}

export function portablePublicKey({ keys, ownerKey }: SigningKeys): PortableKey {
  const algorithm = signedAlgorithm(keys)
  const ecdsaPublicKey = ownerPublicKey(ownerKey)
  if (keys.mode === 'single' || hasOutsideOwner(keys)) {
    return { algorithm, format: 'raw', key: keys.publicKey === '0x' ? bytesToHex(ecdsaPublicKey) : keys.publicKey }
  }
  const key = bytesToHex(encodeTlv({ algorithm, ecdsaPublicKey, pqPublicKey: hexToBytes(keys.publicKey) }))
  return { algorithm, format: 'tlv', key }
}

/** The TLV form holds the public keys too, since liboqs cannot compute them from a secret key. */
export async function portablePrivateKey(signer: SigningKeys): Promise<PortableKey> {
  const { keys, ownerKey } = signer
  const algorithm = signedAlgorithm(keys)
  if (!signer.pqSecret) return { algorithm, format: 'raw', key: ownerKey }
  const pqPrivateKey = await pqSecretKey(signer)
  if (keys.mode === 'single') return { algorithm, format: 'raw', key: bytesToHex(pqPrivateKey) }
  const ecdsa = { ecdsaPrivateKey: hexToBytes(ownerKey), ecdsaPublicKey: ownerPublicKey(ownerKey) }
  const key = bytesToHex(encodeTlv({ algorithm, ...ecdsa, pqPrivateKey, pqPublicKey: hexToBytes(keys.publicKey) }))
  return { algorithm, format: 'tlv', key }
}

/** Signs random bytes and checks the result, so that no address is offered for keys that cannot sign. */
export async function proveKeys(signer: SigningKeys): Promise<void> {
  await signHash(bytesToHex(crypto.getRandomValues(new Uint8Array(32))), signerOf(signer), { withEcdsa: true })
}

/** The keys of a hybrid private key in TLV, or of a bare ECDSA key. Neither says how its account is protected. */
export async function keysFromBytes(bytes: Uint8Array, protection: Protection): Promise<SigningKeys> {
  if (!isTlv(bytes) && protection === 'classical')
    return generateKeys(CLASSICAL_CHOICE, parsePrivateKey(bytesToHex(bytes)))
  if (protection === 'classical') throw new InputError('This is a hybrid key, so its account is Enforced or Anchored.')
  if (!isTlv(bytes) && walletSchemes.some(({ lengths }) => bytes.length === lengths.secretKey || bytes.length === 32)) {
    const classical = bytes.length === 32 ? ' If it is the key of a Classical account, choose Classical.' : ''
    throw new InputError(
      `This is one bare key. An Enforced or Anchored account needs its owner and public key too: export it again with this version of Twofold, or restore the phrase or backup file.${classical}`,
    )
  }
  return keysFromTlv(bytes, protection)
}

async function keysFromTlv(bytes: Uint8Array, protection: 'enforced' | 'anchored'): Promise<SigningKeys> {
  const { algorithm, ecdsaPrivateKey, ecdsaPublicKey, pqPrivateKey, pqPublicKey } = decodeTlv(bytes)
  if (!ecdsaPrivateKey || !pqPrivateKey) {
    throw new InputError('This is a public key or a signature, not a private key. It cannot sign.')
  }
  if (!pqPublicKey) {
    throw new InputError("This private key lacks its post-quantum public key, which the account's address depends on.")
  }
  const ownerKey = parsePrivateKey(bytesToHex(ecdsaPrivateKey))
  const choice = { protection, algorithm: algorithm.slice(HYBRID_PREFIX.length), mode: 'hybrid' } as const
  const keys = await buildKeys(choice, ownerAddress(ownerKey), bytesToHex(pqPublicKey))
  const signer = { keys, ownerKey, pqSecret: { secretKey: bytesToHex(pqPrivateKey) } }
  const mismatch = new InputError('The private and public halves of this key do not belong together. It is damaged.')
  if (ecdsaPublicKey && bytesToHex(ecdsaPublicKey) !== bytesToHex(ownerPublicKey(ownerKey))) throw mismatch
  await proveKeys(signer).catch((error: Error) => {
    throw error.name === 'ModuleLoadError' ? error : mismatch
  })
  return signer
}
