import {
  decodeAbiParameters,
  decodeEventLog,
  hexToBigInt,
  hexToNumber,
  keccak256,
  slice,
  toEventSelector,
  zeroHash,
  type Hex,
} from 'viem'
import { accountAbi } from '../../../contracts/dist/v2.ts'
import { LMS } from '../../../wasm/schemes.ts'
import type { Events, RawLog } from './contract-version.ts'
import { fromRootStruct, OWNER_KINDS } from './keys.ts'
import type { AccountEvent, AccountNote, Located, LoggedStart, OperationEvent } from './records.ts'
import { markOf } from './v2-storage.ts'
import { PACKED_TERMS_BYTES, unpackSlotChange, unpackTerms } from './v2-terms.ts'

const abi = accountAbi.filter((item) => item.type === 'event')

function topicOf(name: (typeof abi)[number]['name']): Hex {
  return toEventSelector(abi.find((event) => event.name === name)!)
}

const TOPICS = {
  created: topicOf('Created'),
  keysShown: topicOf('KeysShown'),
  transfer: topicOf('Transferred'),
  batch: topicOf('BatchExecuted'),
  keyChange: topicOf('KeysChanged'),
  recoveryChange: topicOf('RecoveryChanged'),
  voided: topicOf('CountersVoided'),
  repaymentShort: topicOf('RepaymentShort'),
  recoveryStart: topicOf('RecoveryStarted'),
  received: topicOf('Received'),
}

/** The start of `Transferred`'s data, with the message as bytes. */
const AMOUNT_AND_MESSAGE = [{ type: 'uint256' }, { type: 'bytes' }] as const

/** Which word of an operation's data holds the offset of its proof, which starts with the origin. */
const PROOF_OFFSET_WORD: Record<Hex, number> = {
  [TOPICS.transfer]: 2,
  [TOPICS.batch]: 1,
  [TOPICS.keyChange]: 4,
  [TOPICS.recoveryChange]: 2,
}

/** What stands in a Full operation's proof where an Express one has its slot. */
const FULL = 0xff

function claimedFirstKeysHash({ data, topics: [topic] }: RawLog): Hex | null {
  const bytes = (offset: number, length = 32): Hex => slice(data, offset, offset + length, { strict: true })
  try {
    if (topic === TOPICS.created) return keccak256(bytes(0, 96))
    if (topic === TOPICS.keysShown) return bytes(0)
    const position = topic && PROOF_OFFSET_WORD[topic]
    return position ? bytes(Number(bytes(32 * position)) + 32) : null
  } catch {
    return null
  }
}

/** IAccountV2.sol has the format. */
function unpackProof(packed: Hex): Pick<OperationEvent, 'proof' | 'terms' | 'device'> & { deadline: bigint } {
  let at = 0
  const take = (length: number): Hex => (length === 0 ? '0x' : slice(packed, at, (at += length)))
  const rest = (): Hex => slice(packed, at)
  const head = {
    firstKeysHash: take(32),
    signedHash: take(32),
    previousMark: markOf(hexToBigInt(take(8))),
    keysMark: markOf(hexToBigInt(take(8))),
  }
  const { deadline, terms } = unpackTerms(take(PACKED_TERMS_BYTES))
  const slot = hexToNumber(take(1))
  if (slot !== FULL) {
    const device = { slot, ownerKind: OWNER_KINDS[hexToNumber(take(1))]!, publicKey: take(LMS.publicKeyLength) }
    const proof = { ...head, keysHash: zeroHash, pqSignature: take(LMS.signatureLength), ecdsaSignature: rest() }
    return { deadline, terms, device, proof }
  }
  const slotChange = unpackSlotChange(take(34))
  const proof = { ...head, keysHash: take(32), pqSignature: take(hexToNumber(take(4))), ecdsaSignature: rest() }
  return { deadline, terms: { ...terms, ...(slotChange && { slotChange }) }, proof }
}

function decode({ data, topics }: RawLog, located: Located): AccountEvent | null {
  const { eventName, args } = decodeEventLog({ abi, data, topics })
  if (eventName === 'Created') return { ...located, ...args, kind: 'created', keys: null }
  if (eventName === 'KeysShown')
    return { ...located, kind: 'keysShown', keys: fromRootStruct(args.keys, args.publicKey) }
  if (!args || !('proof' in args)) return null
  const common = { ...located, nonce: args.counter, ...unpackProof(args.proof) }
  if ('calls' in args) return { ...common, kind: 'batch', calls: args.calls }
  if ('recovery' in args) return { ...common, kind: 'recoveryChange', recovery: args.recovery }
  if ('receiver' in args) {
    const [amount, message] = decodeAbiParameters(AMOUNT_AND_MESSAGE, data)
    return { ...common, kind: 'transfer', receiver: args.receiver, amount, message }
  }
  const nextSignatures = { ecdsa: args.newOwnerSignature, pq: args.newPqSignature }
  return { ...common, kind: 'keyChange', keys: fromRootStruct(args.keys, args.publicKey), nextSignatures }
}

function decodeNote({ data, topics }: RawLog): AccountNote | null {
  if (topics[0] === TOPICS.voided) {
    const { first, cancellation } = decodeEventLog({ abi, eventName: 'CountersVoided', data, topics }).args
    return { kind: 'voided', nonce: cancellation, first }
  }
  if (topics[0] !== TOPICS.repaymentShort) return null
  const { counter, paid } = decodeEventLog({ abi, eventName: 'RepaymentShort', data, topics }).args
  return { kind: 'repaymentShort', nonce: counter, paid }
}

function decodeStart({ data, topics }: RawLog): LoggedStart | null {
  if (topics[0] !== TOPICS.recoveryStart) return null
  const { args } = decodeEventLog({ abi, eventName: 'RecoveryStarted', data, topics })
  const [ecdsa, pq, nextEcdsa, nextPq] = args.signatures
  const { keysHash, keysMark, recoveryMark } = args.replaced
  return {
    signed: {
      kind: 'recovery',
      epoch: args.epoch,
      counter: args.counter,
      deadline: BigInt(args.deadline),
      recovery: args.next,
      recoveryKeys: fromRootStruct(args.recoveryKeys, args.recoveryPublicKey),
      signatures: { ecdsa, pq },
      nextSignatures: { ecdsa: nextEcdsa, pq: nextPq },
    },
    replaced: { keysHash, keysMark: markOf(keysMark), recoveryMark: markOf(recoveryMark) },
  }
}

export const events: Events = {
  topics: TOPICS,
  claimedFirstKeysHash,
  decode,
  decodeNote,
  decodeStart,
  decodeReceived: ({ topics, data }) => decodeEventLog({ abi, eventName: 'Received', topics, data }).args,
}
