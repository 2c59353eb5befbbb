import { Point } from '@noble/secp256k1'
import { HARDENED_OFFSET, HDKey } from '@scure/bip32'
import { bytesToHex, numberToHex } from 'viem'
import { publicKeyToAddress } from 'viem/utils'
import * as z from 'zod/mini'
import { InputError } from '../../input/errors.ts'
import type { OutsideOwner } from '../outside-owner.ts'
import { bytesShape, damaged, mapShape, readCbor, wordShape, type Ur } from './ur.ts'

// The public keys that a hardware wallet shows for pairing: ERC-4527's crypto-hdkey, or a crypto-account of them.

export type HardwareOwner = Extract<OutsideOwner, { kind: 'hardware' }>

/** Each step of a path is an index, or an empty list for any index, and then whether it is hardened. */
const keypathShape = mapShape({
  1: z.array(z.union([wordShape.check(z.lt(HARDENED_OFFSET)), z.tuple([]), z.boolean()])).check(z.maxLength(10)),
  2: z.optional(wordShape),
})

const keyShape = mapShape({
  1: z.optional(z.boolean()), // whether it is the master key, which is private
  2: z.optional(z.boolean()), // whether it is private
  3: bytesShape,
  4: z.optional(bytesShape), // the chain code
  6: z.optional(keypathShape), // where it is
  7: z.optional(keypathShape), // where its addresses are, from there
})

const accountShape = mapShape({ 1: wordShape, 2: z.array(keyShape).check(z.minLength(1), z.maxLength(100)) })

/** The depth of an address in BIP-44. */
const ADDRESS_DEPTH = 5
const ETHEREUM = /^44'\/60'(\/|$)/

function stepsOf({ 1: parts }: z.output<typeof keypathShape>): string[] {
  return parts.flatMap((part, i) => {
    if ((typeof part === 'boolean') !== (i % 2 === 1)) throw damaged()
    return i % 2 === 1 ? [] : `${Array.isArray(part) ? '*' : part}${parts[i + 1] ? "'" : ''}`
  })
}

function ownersOfKey(key: z.output<typeof keyShape>, count: number, master?: number): HardwareOwner[] {
  const { 1: isMaster, 2: isPrivate, 3: publicKey, 4: chainCode, 6: origin, 7: children } = key
  if (isMaster || isPrivate) {
    throw new InputError('This code holds a private key, which must never leave the device. It was not used.')
  }
  const above = origin ? stepsOf(origin) : []
  if (!ETHEREUM.test(above.join('/'))) return []
  if (above.some((step) => step.includes('*'))) throw damaged()
  const isAddress = !chainCode || above.length === ADDRESS_DEPTH
  const named = children ? stepsOf(children) : []
  const below = isAddress ? [] : named.length > 0 ? named : ['0', '*']
  const source = origin?.[2] ?? master
  const fingerprint = source === undefined ? undefined : numberToHex(source, { size: 4 })
  return Array.from({ length: below.includes('*') ? count : 1 }, (_, index) => {
    const steps = below.map((step) => step.replace('*', `${index}`))
    try {
      const child = isAddress
        ? publicKey
        : new HDKey({ publicKey, chainCode }).derive(`m/${steps.join('/')}`).publicKey!
      const address = publicKeyToAddress(bytesToHex(Point.fromBytes(child).toBytes(false)))
      return { kind: 'hardware', address, path: ['m', ...above, ...steps].join('/'), fingerprint }
    } catch {
      throw damaged() // The key is on no point, or a step below it is hardened.
    }
  })
}

/** The first Ethereum addresses of the device: about `count`, if its keys have children. */
export function ownersOf({ type, cbor }: Ur, count: number): HardwareOwner[] {
  if (type !== 'crypto-hdkey' && type !== 'crypto-account') {
    throw new InputError(
      'This is not a pairing code. On the device, choose to connect to MetaMask or another Ethereum wallet.',
    )
  }
  const { 1: master, 2: keys } =
    type === 'crypto-account' ? readCbor(cbor, accountShape) : { 1: undefined, 2: [readCbor(cbor, keyShape)] }
  const owners = keys.flatMap((key) => ownersOfKey(key, Math.ceil(count / keys.length), master))
  if (owners.length === 0) throw new InputError('This code holds no Ethereum key. On the device, choose Ethereum.')
  return owners
}
