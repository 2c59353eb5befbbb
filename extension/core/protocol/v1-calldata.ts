import { encodeAbiParameters, encodeFunctionData, getAbiItem, type Hex } from 'viem'
import { accountAbi, factoryAbi } from '../../../contracts/dist/abi.ts'
import { sharedAddresses } from '../../../contracts/dist/addresses.ts'
import { TwofoldError } from '../base/errors.ts'
import type { Calldata } from './contract-version.ts'
import { toStruct, verifierKeyOf, type Keys, type KeysStruct } from './keys.ts'
import type { SignedOperation } from './records.ts'
import type { Signatures } from './signatures.ts'

interface Authorization {
  keys: KeysStruct
  verifierKey: Hex
  ecdsaSignature: Hex
  pqSignature: Hex
}

async function authorization(keys: Keys, { ecdsa, pq }: Signatures): Promise<Authorization> {
  return { keys: toStruct(keys), verifierKey: await verifierKeyOf(keys), ecdsaSignature: ecdsa, pqSignature: pq }
}

async function accountCalldata({ keys, nonce, action, signatures, nextSignatures }: SignedOperation): Promise<Hex> {
  const abi = accountAbi
  const auth = await authorization(keys, signatures)
  if (action.kind === 'transfer') {
    const args = [nonce, action.receiver, action.amount, action.message, auth] as const
    return encodeFunctionData({ abi, functionName: 'transfer', args })
  }
  if (action.kind === 'batch') {
    return encodeFunctionData({ abi, functionName: 'execute', args: [nonce, action.deadline, action.calls, auth] })
  }
  if (action.kind === 'recoveryChange') throw new TwofoldError('Version 1 of the contracts has no recovery.')
  const next = await authorization(action.next, nextSignatures ?? { ecdsa: '0x', pq: '0x' })
  const args = [nonce, action.deadline, action.next.publicKey, next, auth] as const
  return encodeFunctionData({ abi, functionName: 'changeKeys', args })
}

const factory = sharedAddresses.Factory

export const calldata: Calldata = {
  async operation(account, operation) {
    const data = await accountCalldata(operation)
    if (operation.nonce > 0n) return { to: account, data }
    // The first one always goes through the factory, which creates the account if need be. Sent straight to an account
    // that does not exist, it would succeed and do nothing.
    const args = [toStruct(operation.firstKeys), operation.firstKeys.publicKey, data] as const
    return { to: factory, data: encodeFunctionData({ abi: factoryAbi, functionName: 'createAndCall', args }) }
  },

  creation(firstKeys) {
    const args = [toStruct(firstKeys), firstKeys.publicKey] as const
    return { to: factory, data: encodeFunctionData({ abi: factoryAbi, functionName: 'create', args }) }
  },

  async erc1271Signature(keys, signatures) {
    const parameter = getAbiItem({ abi: accountAbi, name: 'execute' }).inputs[3]
    return encodeAbiParameters([parameter], [await authorization(keys, signatures)])
  },
}
