import { decodeAbiParameters, decodeEventLog, slice, toEventSelector, type Hex } from 'viem'
import { accountAbi } from '../../../contracts/dist/abi.ts'
import type { Events, RawLog } from './contract-version.ts'
import { fromStruct, keysHash } from './keys.ts'
import type { AccountEvent, Located } from './records.ts'

const abi = accountAbi.filter((item) => item.type === 'event')

function topicOf(name: (typeof abi)[number]['name']): Hex {
  return toEventSelector(abi.find((event) => event.name === name)!)
}

const TOPICS = {
  created: topicOf('Created'),
  transfer: topicOf('Transferred'),
  batch: topicOf('BatchExecuted'),
  keyChange: topicOf('KeysChanged'),
  received: topicOf('Received'),
}

/** The start of `Transferred`'s data, with the message as bytes. */
const AMOUNT_AND_MESSAGE = [{ type: 'uint256' }, { type: 'bytes' }] as const

/** Which word of an operation's data holds the offset of its `Proof`, whose first word is `firstKeysHash`. */
const PROOF_OFFSET_WORD: Record<Hex, number> = {
  [TOPICS.transfer]: 2,
  [TOPICS.batch]: 2,
  [TOPICS.keyChange]: 5,
}

/** Read before the rest, since decoding a stranger's batch whose calls all point at one large `data` is very slow. */
function claimedFirstKeysHash({ data, topics: [topic] }: RawLog): Hex | null {
  const word = (offset: number): Hex => slice(data, offset, offset + 32, { strict: true })
  try {
    if (topic === TOPICS.created) {
      const { args } = decodeEventLog({ abi, eventName: 'Created', data, topics: [topic] })
      return keysHash(fromStruct(args!.keys, args!.publicKey))
    }
    const position = topic && PROOF_OFFSET_WORD[topic]
    return position ? word(Number(word(32 * position))) : null
  } catch {
    return null
  }
}

function decode({ data, topics }: RawLog, located: Located): AccountEvent | null {
  const { eventName, args } = decodeEventLog({ abi, data, topics })
  if (eventName === 'Received') return null
  if (eventName === 'Created') {
    return { ...located, kind: 'created', keys: fromStruct(args.keys, args.publicKey), balance: args.balance }
  }
  if (eventName === 'BatchExecuted') return { ...located, ...args, kind: 'batch' }
  if (eventName === 'Transferred') {
    return { ...located, ...args, kind: 'transfer', message: decodeAbiParameters(AMOUNT_AND_MESSAGE, data)[1] }
  }
  const { nonce, deadline, proof } = args
  const nextSignatures = { ecdsa: args.newEcdsaSignature, pq: args.newPqSignature }
  const keys = fromStruct(args.keys, args.publicKey)
  return { ...located, kind: 'keyChange', nonce, deadline, proof, keys, nextSignatures }
}

export const events: Events = {
  topics: TOPICS,
  claimedFirstKeysHash,
  decode,
  decodeReceived: ({ topics, data }) => decodeEventLog({ abi, eventName: 'Received', topics, data }).args,
}
