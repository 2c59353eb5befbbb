import { Point } from '@noble/secp256k1'
import { encode, Tagged } from 'cborg'
import {
  bytesToBigInt,
  bytesToHex,
  concat,
  getTypesForEIP712Domain,
  hexToBytes,
  hexToNumber,
  numberToHex,
  stringify,
  stringToBytes,
  type Hex,
  type TypedDataDefinition,
} from 'viem'
import * as z from 'zod/mini'
import { InputError } from '../../input/errors.ts'
import type { HardwareOwner } from './pairing.ts'
import { bytesShape, damaged, mapShape, readCbor, type Ur } from './ur.ts'

// ERC-4527's eth-sign-request and eth-signature. A request's id is a UUID.

const TAG = { uuid: 37, keypath: 304 }
const TYPED_DATA = 2

const idBytes = (id: string): Hex => `0x${id.replaceAll('-', '')}`

/** The device needs the owner's `path` to find its key. */
export function signRequest(id: string, owner: HardwareOwner & { path: string }, typed: TypedDataDefinition): Ur {
  const { domain, types, primaryType, message } = typed
  const json = stringify({
    types: { EIP712Domain: getTypesForEIP712Domain({ domain }), ...types },
    primaryType,
    domain,
    message,
  })
  const steps = owner.path.split('/').slice(1)
  const keypath = new Map<number, unknown>([[1, steps.flatMap((step) => [parseInt(step), step.endsWith("'")])]])
  if (owner.fingerprint) keypath.set(2, hexToNumber(owner.fingerprint))
  const request = new Map<number, unknown>([
    [1, new Tagged(TAG.uuid, hexToBytes(idBytes(id)))],
    [2, stringToBytes(json)],
    [3, TYPED_DATA],
    [5, new Tagged(TAG.keypath, keypath)],
    [6, hexToBytes(owner.address)],
    [7, 'Twofold'],
  ])
  if (domain?.chainId) request.set(4, domain.chainId)
  return { type: 'eth-sign-request', cbor: encode(request) }
}

const signatureShape = mapShape({ 1: z.optional(bytesShape), 2: bytesShape })

/** As the chain takes it: a low s, and a v of 27 or 28. Devices also give 0 or 1, or the v of EIP-155. */
export function signatureOf({ type, cbor }: Ur, id: string): Hex {
  if (type !== 'eth-signature') {
    throw new InputError('This code is not a signature. Sign on the device, and use the code that it shows then.')
  }
  const { 1: answered, 2: bytes } = readCbor(cbor, signatureShape)
  if (answered && bytesToHex(answered) !== idBytes(id)) {
    throw new InputError('This is the answer to another request. Have the device scan the code that is shown here.')
  }
  if (bytes.length < 65) throw damaged()
  const [s, v] = [bytesToBigInt(bytes.subarray(32, 64)), bytesToBigInt(bytes.subarray(64))]
  const { n } = Point.CURVE()
  if (s >= n) throw damaged()
  const isHigh = s > n / 2n
  const parity = (v < 27n ? v : v + 1n) + (isHigh ? 1n : 0n)
  return concat([
    bytesToHex(bytes.subarray(0, 32)),
    numberToHex(isHigh ? n - s : s, { size: 32 }),
    numberToHex(27n + (parity % 2n), { size: 1 }),
  ])
}
