import { encodePacked, getAddress, hexToBigInt, hexToNumber, slice, zeroHash, type Address, type Hex } from 'viem'
import { TwofoldError } from '../base/errors.ts'
import type { SignedTerms, SlotChange } from './records.ts'

// The terms of version 2, as its contracts take them and as they pack them. IAccountV2.sol has the format.

const SLOT_CHANGES = [undefined, 'register', 'revoke', 'close', 'open'] as const

export const TERMS_TYPE = [
  { name: 'counter', type: 'uint48' },
  { name: 'epoch', type: 'uint24' },
  { name: 'deadline', type: 'uint40' },
  { name: 'gas', type: 'uint32' },
  { name: 'repayment', type: 'uint96' },
  { name: 'payer', type: 'address' },
  { name: 'change', type: 'uint8' },
  { name: 'slot', type: 'uint8' },
  { name: 'deviceKeyHash', type: 'bytes32' },
] as const

export type TermsStruct = {
  counter: number
  epoch: number
  deadline: number
  gas: number
  repayment: bigint
  payer: Address
  change: number
  slot: number
  deviceKeyHash: Hex
}

export const PACKED_TERMS_BYTES = 50
export const LATEST_DEADLINE = 2n ** 40n - 1n

/** All that the struct holds, in the wallet's words. */
export interface WholeTerms {
  nonce: bigint
  deadline?: bigint
  terms?: SignedTerms
}

function fitting(name: string, value: bigint, bits: bigint): bigint {
  if (value >= 0n && value < 2n ** bits) return value
  throw new TwofoldError(`The ${name} must be from 0 to ${2n ** bits - 1n} in version 2, not ${value}.`)
}

export function toTermsStruct({ nonce, deadline, terms }: WholeTerms): TermsStruct {
  if (!terms || deadline === undefined) throw new TwofoldError('An operation of version 2 needs a deadline and terms.')
  const { slotChange } = terms
  return {
    counter: Number(fitting('nonce', nonce, 48n)),
    epoch: Number(fitting('epoch', BigInt(terms.epoch), 24n)),
    deadline: Number(fitting('deadline', deadline, 40n)),
    gas: Number(fitting('gas', terms.gas, 32n)),
    repayment: fitting('repayment', terms.repayment, 96n),
    payer: terms.payer,
    change: SLOT_CHANGES.indexOf(slotChange?.kind),
    slot: slotChange && 'slot' in slotChange ? slotChange.slot : 0,
    deviceKeyHash: slotChange?.kind === 'register' ? slotChange.keyHash : zeroHash,
  }
}

/** It has no room for a change to a slot, which is why no Express operation can make one. */
export function packTerms({ counter, epoch, deadline, gas, repayment, payer }: TermsStruct): Hex {
  return encodePacked(
    ['uint48', 'uint24', 'uint40', 'uint32', 'uint96', 'address'],
    [counter, epoch, deadline, gas, repayment, payer],
  )
}

export function unpackTerms(packed: Hex): { deadline: bigint; terms: SignedTerms } {
  const field = (start: number, end: number): bigint => hexToBigInt(slice(packed, start, end))
  const payer = getAddress(slice(packed, 30, PACKED_TERMS_BYTES))
  return {
    deadline: field(9, 14),
    terms: { epoch: Number(field(6, 9)), gas: field(14, 18), repayment: field(18, 30), payer },
  }
}

/** From the 34 bytes in which a Full operation's event has it. */
export function unpackSlotChange(packed: Hex): SlotChange | undefined {
  const kind = SLOT_CHANGES[hexToNumber(slice(packed, 0, 1))]
  const slot = hexToNumber(slice(packed, 1, 2))
  if (kind === 'register') return { kind, slot, keyHash: slice(packed, 2, 34) }
  return kind === 'revoke' ? { kind, slot } : kind && { kind }
}
