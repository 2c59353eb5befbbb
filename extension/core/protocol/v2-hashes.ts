import { hashStruct, hashTypedData, hexToBigInt, stringToHex, type Address, type Hex, type TypedDataDomain } from 'viem'
import { signedAlgorithm } from './choice.ts'
import type { Hashes } from './contract-version.ts'
import { signingKeys } from './device.ts'
import { CALL_TYPE, transferHashOfBytes, type Call, type Scope } from './hashes.ts'
import { ROOT_KEYS_TYPE, toRootStruct, type Keys } from './keys.ts'
import { TERMS_TYPE, toTermsStruct, type TermsStruct } from './v2-terms.ts'

const TERMS = { name: 'terms', type: 'Terms' } as const

const types = {
  Batch: [{ name: 'calls', type: 'Call[]' }, TERMS],
  Call: CALL_TYPE,
  KeyChange: [{ name: 'keys', type: 'Keys' }, TERMS],
  Keys: ROOT_KEYS_TYPE,
  Message: [
    { name: 'hash', type: 'bytes32' },
    { name: 'epoch', type: 'uint24' },
  ],
  RecoveryChange: [{ name: 'recovery', type: 'RecoveryTerms' }, TERMS],
  RecoveryTerms: [
    { name: 'keysHash', type: 'bytes32' },
    { name: 'delay', type: 'uint32' },
  ],
  Terms: TERMS_TYPE,
} as const

function domainOf({ chainId, account }: Scope): TypedDataDomain {
  return { name: 'Twofold', version: '2', chainId, verifyingContract: account }
}

function batchHash(scope: Scope, terms: TermsStruct, calls: readonly Call[]): Hex {
  return hashTypedData({ domain: domainOf(scope), types, primaryType: 'Batch', message: { calls, terms } })
}

function keyChangeHash(scope: Scope, terms: TermsStruct, next: Keys): Hex {
  const message = { keys: toRootStruct(next), terms }
  return hashTypedData({ domain: domainOf(scope), types, primaryType: 'KeyChange', message })
}

/** The paper's hash, with the hash of the terms as its nonce. */
function paymentHash(
  { chainId, account }: Scope,
  terms: TermsStruct,
  signing: Keys,
  { receiver, amount }: { receiver: Address; amount: bigint },
  message: Hex,
): Hex {
  return transferHashOfBytes({
    chainId: BigInt(chainId),
    nonce: hexToBigInt(hashStruct({ primaryType: 'Terms', types: { Terms: TERMS_TYPE }, data: terms })),
    sender: account,
    receiver,
    algorithm: signedAlgorithm(signing),
    mode: 'hybrid',
    message,
    amount,
  })
}

export const hashes: Hashes = {
  operation(scope, operation) {
    const { action } = operation
    const terms = toTermsStruct({ ...operation, deadline: action.deadline })
    if (action.kind === 'batch') return batchHash(scope, terms, action.calls)
    if (action.kind === 'keyChange') return keyChangeHash(scope, terms, action.next)
    return paymentHash(scope, terms, signingKeys(operation), action, stringToHex(action.message))
  },

  recorded(chainId, event, keys) {
    const scope = { chainId, account: event.account }
    const terms = toTermsStruct(event)
    if (event.kind === 'batch') return batchHash(scope, terms, event.calls)
    if (event.kind === 'keyChange') return keyChangeHash(scope, terms, event.keys)
    if (event.kind === 'transfer') {
      return paymentHash(scope, terms, signingKeys({ keys, device: event.device }), event, event.message)
    }
    const message = { recovery: event.recovery, terms }
    return hashTypedData({ domain: domainOf(scope), types, primaryType: 'RecoveryChange', message })
  },

  message(scope, hash, epoch = 0) {
    return hashTypedData({ domain: domainOf(scope), types, primaryType: 'Message', message: { hash, epoch } })
  },
}
