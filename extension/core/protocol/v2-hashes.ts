import {
  concat,
  domainSeparator,
  encodeAbiParameters,
  hashStruct,
  hashTypedData,
  hexToBigInt,
  keccak256,
  parseAbiParameters,
  stringToHex,
  type Address,
  type Hex,
  type TypedDataDomain,
} from 'viem'
import { signedAlgorithm } from './choice.ts'
import type { Hashes } from './contract-version.ts'
import { signingKeys } from './device.ts'
import { CALL_TYPE, transferHashOfBytes, type Call, type Scope } from './hashes.ts'
import { ROOT_KEYS_TYPE, toRootStruct, type Keys } from './keys.ts'
import type { Recorded, RecordedRecovery } from './records.ts'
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
  Recovery: [
    { name: 'epoch', type: 'uint24' },
    { name: 'counter', type: 'uint48' },
    { name: 'deadline', type: 'uint40' },
    { name: 'keys', type: 'Keys' },
    { name: 'recovery', type: 'RecoveryTerms' },
  ],
  RecoveryChange: [{ name: 'recovery', type: 'RecoveryTerms' }, TERMS],
  RecoveryTerms: [
    { name: 'keysHash', type: 'bytes32' },
    { name: 'delay', type: 'uint32' },
  ],
  Terms: TERMS_TYPE,
} as const

const TRANSFER_FIELDS = parseAbiParameters('bytes32, address, uint256, bytes32, bytes32, bytes32')
const TRANSFER_TYPE_HASH = keccak256(
  stringToHex(
    'Transfer(address receiver,uint256 amount,string message,Terms terms,bytes32 hash)' +
      `Terms(${TERMS_TYPE.map(({ name, type }) => `${type} ${name}`).join()})`,
  ),
)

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

/** What the owner signs: the signed hash, except that a hardware wallet signs a transfer in a wrapper that it can show. */
export function ownerHash(chainId: number, event: Recorded, { ownerKind }: Keys): Hex {
  const hash = event.proof.signedHash
  if (ownerKind !== 'hardware' || event.kind !== 'transfer') return hash
  const { account, receiver, amount } = event
  const terms = hashStruct({ primaryType: 'Terms', types, data: toTermsStruct(event) })
  // It is encoded by hand, since the chain does not demand UTF-8 of the message, and viem does.
  const fields = [TRANSFER_TYPE_HASH, receiver, amount, keccak256(event.message), terms, hash] as const
  const domain = domainSeparator({ domain: domainOf({ chainId, account }) })
  return keccak256(concat(['0x1901', domain, keccak256(encodeAbiParameters(TRANSFER_FIELDS, fields))]))
}

/** What both the recovery keys and the new keys sign. */
export function recoveryHash(
  chainId: number,
  start: Omit<RecordedRecovery, 'kind' | 'recoveryKeys' | 'signatures' | 'nextSignatures'>,
): Hex {
  const { account, epoch, recovery } = start
  const [counter, deadline] = [Number(start.counter), Number(start.deadline)]
  const message = { epoch, counter, deadline, keys: toRootStruct(start.keys), recovery }
  return hashTypedData({ domain: domainOf({ chainId, account }), types, primaryType: 'Recovery', message })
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
