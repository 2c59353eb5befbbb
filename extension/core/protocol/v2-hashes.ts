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
  type TypedData,
  type TypedDataDefinition,
  type TypedDataDomain,
} from 'viem'
import { signedAlgorithm } from './choice.ts'
import type { Hashes } from './contract-version.ts'
import { signingKeys } from './device.ts'
import { CALL_TYPE, transferHashOfBytes, type Call, type Scope } from './hashes.ts'
import { ROOT_KEYS_TYPE, toRootStruct, type Keys, type RecoveryTerms } from './keys.ts'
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
  Transfer: [
    { name: 'receiver', type: 'address' },
    { name: 'amount', type: 'uint256' },
    { name: 'message', type: 'string' },
    TERMS,
    { name: 'hash', type: 'bytes32' },
  ],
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

/** It names only the types that it uses, since a hardware wallet has little memory. */
function typedData(
  scope: Scope,
  primaryType: keyof typeof types,
  message: Record<string, unknown>,
): TypedDataDefinition {
  const used = [primaryType, ...types[primaryType].map(({ type }) => type.replace('[]', ''))]
  const needed = Object.entries<unknown>(types).filter(([name]) => used.includes(name))
  return { domain: domainOf(scope), types: Object.fromEntries(needed) as TypedData, primaryType, message }
}

type Change =
  | { kind: 'batch'; calls: readonly Call[] }
  | { kind: 'keyChange'; next: Keys }
  | { kind: 'recoveryChange'; recovery: RecoveryTerms }

/** Every operation but a transfer is signed as EIP-712. */
function typedChange(scope: Scope, terms: TermsStruct, change: Change): TypedDataDefinition {
  if (change.kind === 'batch') return typedData(scope, 'Batch', { calls: change.calls, terms })
  if (change.kind === 'keyChange') return typedData(scope, 'KeyChange', { keys: toRootStruct(change.next), terms })
  return typedData(scope, 'RecoveryChange', { recovery: change.recovery, terms })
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

const typedMessage = (scope: Scope, hash: Hex, epoch = 0): TypedDataDefinition =>
  typedData(scope, 'Message', { hash, epoch })

export const hashes: Hashes = {
  operation(scope, operation) {
    const { action } = operation
    const terms = toTermsStruct({ ...operation, deadline: action.deadline })
    if (action.kind !== 'transfer') return hashTypedData(typedChange(scope, terms, action))
    return paymentHash(scope, terms, signingKeys(operation), action, stringToHex(action.message))
  },

  recorded(chainId, event, keys) {
    const scope = { chainId, account: event.account }
    const terms = toTermsStruct(event)
    if (event.kind === 'transfer') {
      return paymentHash(scope, terms, signingKeys({ keys, device: event.device }), event, event.message)
    }
    return hashTypedData(typedChange(scope, terms, event.kind === 'keyChange' ? { ...event, next: event.keys } : event))
  },

  message: (scope, hash, epoch) => hashTypedData(typedMessage(scope, hash, epoch)),

  typed: {
    operation(scope, operation) {
      const { action } = operation
      const terms = toTermsStruct({ ...operation, deadline: action.deadline })
      if (action.kind !== 'transfer') return typedChange(scope, terms, action)
      const { receiver, amount, message } = action
      return typedData(scope, 'Transfer', {
        receiver,
        amount,
        message,
        terms,
        hash: hashes.operation(scope, operation),
      })
    },
    message: typedMessage,
  },
}
