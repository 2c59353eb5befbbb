import { encodeAbiParameters, encodeFunctionData, getAbiItem, type Address, type Hex } from 'viem'
import { accountAbi, factoryAbi } from '../../../contracts/dist/abi.ts'
import { toStruct, verifierKeyOf, type Keys, type KeysStruct } from './keys.ts'
import { scopeOf, type SignedOperation } from './operation.ts'
import type { Signatures } from './signatures.ts'
import { contractVersion } from './versions.ts'

export interface Transaction {
  to: Address
  data: Hex
}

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
  const next = await authorization(action.next, nextSignatures ?? { ecdsa: '0x', pq: '0x' })
  const args = [nonce, action.deadline, action.next.publicKey, next, auth] as const
  return encodeFunctionData({ abi, functionName: 'changeKeys', args })
}

/**
 * The transaction that executes an operation. The first one always goes through the factory, which creates the account
 * if need be: sent straight to an account that does not exist, it would succeed and do nothing.
 */
export async function operationTransaction(operation: SignedOperation): Promise<Transaction> {
  const data = await accountCalldata(operation)
  if (operation.nonce > 0n) return { to: scopeOf(operation).account, data }
  const args = [toStruct(operation.firstKeys), operation.firstKeys.publicKey, data] as const
  return {
    to: contractVersion(operation.version).factory,
    data: encodeFunctionData({ abi: factoryAbi, functionName: 'createAndCall', args }),
  }
}

/** The transaction that only creates an account. ERC-6492 wraps it around a signature. */
export function creationTransaction(firstKeys: Keys, version: number): Transaction {
  const args = [toStruct(firstKeys), firstKeys.publicKey] as const
  return {
    to: contractVersion(version).factory,
    data: encodeFunctionData({ abi: factoryAbi, functionName: 'create', args }),
  }
}

/** The `signature` argument of ERC-1271, for signatures over `messageHash`. */
export async function erc1271Signature(keys: Keys, signatures: Signatures): Promise<Hex> {
  const parameter = getAbiItem({ abi: accountAbi, name: 'execute' }).inputs[3]
  return encodeAbiParameters([parameter], [await authorization(keys, signatures)])
}
