import { findScheme } from '../../../wasm/schemes.ts'
import { InputError } from '../input/errors.ts'

/** A hybrid private key (with or without its public key), public key or signature. */
export type TlvFields = {
  /** `Hybrid-Secp256k1-` and a liboqs name. */
  algorithm: string
  ecdsaPrivateKey?: Uint8Array
  ecdsaPublicKey?: Uint8Array
  pqPrivateKey?: Uint8Array
  pqPublicKey?: Uint8Array
  ecdsaSignature?: Uint8Array
  pqSignature?: Uint8Array
}

/** In the order of their tags, from 1. */
export const TLV_FIELDS = [
  { name: 'algorithm', label: 'algorithm' },
  { name: 'ecdsaPrivateKey', label: 'ECDSA private key', half: 'ecdsa', part: 'secretKey' },
  { name: 'ecdsaPublicKey', label: 'ECDSA public key', half: 'ecdsa', part: 'publicKey' },
  { name: 'pqPrivateKey', label: 'post-quantum private key', half: 'pq', part: 'secretKey' },
  { name: 'pqPublicKey', label: 'post-quantum public key', half: 'pq', part: 'publicKey' },
  { name: 'ecdsaSignature', label: 'ECDSA signature', half: 'ecdsa', part: 'signature' },
  { name: 'pqSignature', label: 'post-quantum signature', half: 'pq', part: 'signature' },
] as const

const [, ...PARTS] = TLV_FIELDS

export class TlvError extends InputError {
  override name = 'TlvError'
  constructor(fault: string) {
    super(`This is not a valid hybrid key or signature: ${fault}.`)
  }
}

/** Holds on the way in and out, so that whatever is encoded decodes. */
export function checkTlvFields(fields: Partial<TlvFields>): asserts fields is TlvFields {
  if (fields.algorithm === undefined) throw new TlvError('tag 1, the algorithm, is missing')
  const pq = findScheme(/^Hybrid-Secp256k1-(.+)$/.exec(fields.algorithm)?.[1] ?? '')
  if (!pq || pq.family === 'ECDSA') throw new TlvError('its algorithm is not a hybrid one that Twofold knows')

  const parts = new Set(PARTS.filter(({ name }) => fields[name] !== undefined).map(({ part }) => part))
  if (parts.size === 0) throw new TlvError('the tags of a key or signature are missing')
  if (parts.has('signature') && parts.size > 1) throw new TlvError('it mixes a key and a signature')

  for (const [index, { name, label, half, part }] of PARTS.entries()) {
    if (!parts.has(part)) continue
    const length = fields[name]?.length
    if (length === undefined) throw new TlvError(`tag ${index + 2}, the ${label}, is missing`)
    const scheme = half === 'pq' ? pq : findScheme('ECDSA')!
    const most = scheme.lengths[part]
    const least = part === 'signature' && scheme.variableSignature ? 1 : most
    if (length < least || length > most) {
      const expected = least === most ? most : `${least} to ${most}`
      throw new TlvError(`the ${label} has the wrong length, ${length} bytes where ${scheme.name} has ${expected}`)
    }
  }
}
