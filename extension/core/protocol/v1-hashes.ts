import { hashTypedData, stringToHex, zeroHash, type Hex, type TypedDataDomain } from 'viem'
import { TwofoldError } from '../base/errors.ts'
import { signedAlgorithm } from './choice.ts'
import type { Hashes } from './contract-version.ts'
import { CALL_TYPE, transferHashOfBytes, type Call, type Scope } from './hashes.ts'
import { KEYS_TYPE, toStruct, type Keys } from './keys.ts'
import type { Action } from './records.ts'

const NONCE_AND_DEADLINE = [
  { name: 'nonce', type: 'uint256' },
  { name: 'deadline', type: 'uint256' },
] as const

const types = {
  Batch: [...NONCE_AND_DEADLINE, { name: 'calls', type: 'Call[]' }],
  Call: CALL_TYPE,
  KeyChange: [...NONCE_AND_DEADLINE, { name: 'keys', type: 'Keys' }],
  Keys: KEYS_TYPE,
  Message: [{ name: 'hash', type: 'bytes32' }],
} as const

function domainOf({ chainId, account }: Scope): TypedDataDomain {
  return { name: 'Twofold', version: '1', chainId, verifyingContract: account }
}

function batchHash(scope: Scope, nonce: bigint, deadline: bigint, calls: readonly Call[]): Hex {
  return hashTypedData({ domain: domainOf(scope), types, primaryType: 'Batch', message: { nonce, deadline, calls } })
}

function keyChangeHash(scope: Scope, nonce: bigint, deadline: bigint, next: Keys): Hex {
  const message = { nonce, deadline, keys: toStruct(next) }
  return hashTypedData({ domain: domainOf(scope), types, primaryType: 'KeyChange', message })
}

function paymentHash(
  { chainId, account }: Scope,
  nonce: bigint,
  keys: Keys,
  { receiver, amount }: Pick<Extract<Action, { kind: 'transfer' }>, 'receiver' | 'amount'>,
  message: Hex,
): Hex {
  return transferHashOfBytes({
    chainId: BigInt(chainId),
    nonce,
    sender: account,
    receiver,
    algorithm: signedAlgorithm(keys),
    mode: keys.mode,
    message,
    amount,
  })
}

export const hashes: Hashes = {
  operation(scope, { keys, nonce, action }) {
    if (action.kind === 'batch') return batchHash(scope, nonce, action.deadline, action.calls)
    if (action.kind === 'keyChange') return keyChangeHash(scope, nonce, action.deadline, action.next)
    if (action.kind === 'recoveryChange') throw new TwofoldError('Version 1 of the contracts has no recovery.')
    return paymentHash(scope, nonce, keys, action, stringToHex(action.message))
  },

  recorded(chainId, event, keys) {
    const scope = { chainId, account: event.account }
    if (event.kind === 'batch') return batchHash(scope, event.nonce, event.deadline, event.calls)
    if (event.kind === 'keyChange') return keyChangeHash(scope, event.nonce, event.deadline, event.keys)
    if (event.kind === 'recoveryChange') return zeroHash // Version 1 has no such operation, so nothing signs one.
    return paymentHash(scope, event.nonce, keys, event, event.message)
  },

  message(scope, hash) {
    return hashTypedData({ domain: domainOf(scope), types, primaryType: 'Message', message: { hash } })
  },
}
