import { concat, encodeAbiParameters, encodeFunctionData, getAbiItem, numberToHex, type Hex } from 'viem'
import { sharedAddresses } from '../../../contracts/dist/addresses.ts'
import { accountAbi as abi, factoryAbi } from '../../../contracts/dist/v2.ts'
import { TwofoldError } from '../base/errors.ts'
import type { Calldata } from './contract-version.ts'
import { firstKeysHashOf, NO_RECOVERY, toRootStruct, verifierKeyOf, type Keys, type RootKeysStruct } from './keys.ts'
import { isCancellation, mayBeExpress, type DeviceKey, type SignedOperation, type Transaction } from './records.ts'
import type { Signatures } from './signatures.ts'
import { packTerms, toTermsStruct, type TermsStruct } from './v2-terms.ts'

interface Authorization {
  keys: RootKeysStruct
  publicKey: Hex
  verifierKey: Hex
  ownerSignature: Hex
  pqSignature: Hex
}

/** The public key goes along only where the chain `shows` it. */
export async function authorization(keys: Keys, { ecdsa, pq }: Signatures, shows: boolean): Promise<Authorization> {
  return {
    keys: toRootStruct(keys),
    publicKey: shows ? keys.publicKey : '0x',
    verifierKey: await verifierKeyOf(keys),
    ownerSignature: ecdsa,
    pqSignature: pq,
  }
}

async function fullCalldata(operation: SignedOperation, terms: TermsStruct, mayBeFirst: boolean): Promise<Hex> {
  const { keys, action, signatures, nextSignatures } = operation
  const auth = await authorization(keys, signatures, mayBeFirst)
  if (action.kind === 'transfer') {
    const args = [terms, action.receiver, action.amount, action.message, auth] as const
    return encodeFunctionData({ abi, functionName: 'transfer', args })
  }
  if (action.kind === 'batch')
    return encodeFunctionData({ abi, functionName: 'execute', args: [terms, action.calls, auth] })
  if (action.kind === 'recoveryChange') {
    return encodeFunctionData({ abi, functionName: 'changeRecovery', args: [terms, action.recovery, auth] })
  }
  const next = await authorization(action.next, nextSignatures ?? { ecdsa: '0x', pq: '0x' }, true)
  return encodeFunctionData({ abi, functionName: 'changeKeys', args: [terms, next, auth] })
}

function expressCalldata({ keys, action, signatures }: SignedOperation, terms: TermsStruct, device: DeviceKey): Hex {
  if (!mayBeExpress(action)) throw new TwofoldError('Only a transfer or a batch can be Express.')
  const bytes = [device.slot, toRootStruct(keys).ownerKind].map((byte) => numberToHex(byte, { size: 1 }))
  const express = concat([packTerms(terms), ...bytes, device.publicKey, signatures.pq, signatures.ecdsa])
  if (action.kind === 'batch')
    return encodeFunctionData({ abi, functionName: 'executeExpress', args: [action.calls, express] })
  const args = [action.receiver, action.amount, action.message, express] as const
  return encodeFunctionData({ abi, functionName: 'transferExpress', args })
}

const factory = sharedAddresses['Factory 2']

/** The factory creates the account if need be. Sent straight to one that does not exist, `data` would do nothing. */
export function throughFactory(firstKeys: Keys, data: Hex): Transaction {
  const args = [firstKeysHashOf(firstKeys), firstKeys.recovery ?? NO_RECOVERY, data] as const
  return { to: factory, data: encodeFunctionData({ abi: factoryAbi, functionName: 'createAndCall', args }) }
}

export const calldata: Calldata = {
  async operation(account, operation) {
    const { firstKeys, action, device } = operation
    const terms = toTermsStruct({ ...operation, deadline: action.deadline })
    if (device) return { to: account, data: expressCalldata(operation, terms, device) }
    // A cancellation may run ahead of the account's counter, and so be its first operation at any nonce.
    const mayBeFirst = terms.counter === 0 || (terms.epoch === 0 && isCancellation(operation))
    const data = await fullCalldata(operation, terms, mayBeFirst)
    return mayBeFirst ? throughFactory(firstKeys, data) : { to: account, data }
  },

  creation(firstKeys) {
    const args = [firstKeysHashOf(firstKeys), firstKeys.recovery ?? NO_RECOVERY] as const
    return { to: factory, data: encodeFunctionData({ abi: factoryAbi, functionName: 'create', args }) }
  },

  async erc1271Signature(keys, signatures) {
    const parameter = getAbiItem({ abi, name: 'execute' }).inputs[2]
    return encodeAbiParameters([parameter], [await authorization(keys, signatures, false)])
  },
}
