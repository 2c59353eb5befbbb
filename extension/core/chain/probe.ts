import {
  bytesToHex,
  concat,
  encodeFunctionData,
  erc20Abi,
  getContractAddress,
  hexToBytes,
  numberToHex,
  size,
  type Address,
  type Client,
  type Hex,
} from 'viem'
import type { Header } from './blocks.ts'
import { nodeIsBehind, NodeUnavailableError } from './node-errors.ts'

// Many reads in one request, with no contract on the chain. The questions become the code of a contract creation that
// is only simulated, and its "code" is their answers. It uses no opcode newer than Istanbul's, so it runs anywhere.

/** A piece of that code, which writes `bytes` of answer at the offset that it is given. */
export interface Question<Answer> {
  bytes: number
  /** Code that writes a call's data. Questions in a row that have the same share it. */
  setup?: Hex
  code(at: number): Hex
  read(answer: Uint8Array): Answer
}

/** Questions in any nesting of lists and objects. The answers come in the same shape. */
export type Questions = Question<unknown> | readonly Questions[] | { readonly [name: string]: Questions }
export type Answers<Q> = Questions extends Q
  ? unknown
  : Q extends Question<infer Answer>
    ? Answer
    : { [Key in keyof Q]: Answers<Q[Key]> }

/** Memory below the answers holds a call's data. */
const SCRATCH_BYTES = 128
/** A contract that loops for ever must leave gas for the other questions. */
const VIEW_GAS = 400_000
/** Below what a creation may hold (EIP-3860) and return (EIP-170). Longer lists take several requests. */
const MAX_CODE_BYTES = 46_000
const MAX_ANSWER_BYTES = 12_000
const TRIES_IF_BEHIND = 4

/** Arbitrum's system contract, which has one byte of code. */
export const ARB_SYS: Address = '0x0000000000000000000000000000000000000064'

const OP = {
  LT: '0x10',
  ISZERO: '0x15',
  AND: '0x16',
  ADDRESS: '0x30',
  BALANCE: '0x31',
  EXTCODESIZE: '0x3b',
  RETURNDATASIZE: '0x3d',
  EXTCODEHASH: '0x3f',
  TIMESTAMP: '0x42',
  NUMBER: '0x43',
  CHAINID: '0x46',
  MSTORE: '0x52',
  MSTORE8: '0x53',
  TSTORE: '0x5d',
  MCOPY: '0x5e',
  PUSH0: '0x5f',
  RETURN: '0xf3',
  STATICCALL: '0xfa',
} as const

function push(value: number | Hex): Hex {
  const bytes = typeof value === 'number' ? bytesToHex(hexToBytes(numberToHex(value))) : value
  return concat([numberToHex(0x5f + size(bytes)), bytes])
}

function word(...code: Hex[]): Question<bigint> {
  return { bytes: 32, code: (at) => concat([...code, push(at), OP.MSTORE]), read: (it) => BigInt(bytesToHex(it)) }
}

function isNotZero(...code: Hex[]): Question<boolean> {
  return { bytes: 1, code: (at) => concat([...code, OP.ISZERO, push(at), OP.MSTORE8]), read: ([zero]) => !zero }
}

/** The same question, with its answer passed through `convert`. */
export function reading<From, To>(question: Question<From>, convert: (answer: From) => To): Question<To> {
  return { ...question, read: (answer) => convert(question.read(answer)) }
}

/** One question out of several, whose answer is whether any of theirs is true. */
export function anyOf(questions: readonly Question<boolean>[]): Question<boolean> {
  let bytes = 0
  const parts = questions.map((question) => ({ question, offset: (bytes += question.bytes) - question.bytes }))
  return {
    bytes,
    code: (at) => concat(parts.flatMap(({ question, offset }) => [question.setup ?? '0x', question.code(at + offset)])),
    read: (answer) =>
      parts.some(({ question, offset }) => question.read(answer.subarray(offset, offset + question.bytes))),
  }
}

export const balance = (address: Address): Question<bigint> => word(push(address), OP.BALANCE)
export const hasCode = (address: Address): Question<boolean> => isNotZero(push(address), OP.EXTCODESIZE)
export const codeSize = (address: Address): Question<bigint> => word(push(address), OP.EXTCODESIZE)
/** Whether the address has a balance, a nonce or code: EXTCODEHASH is zero for no other (EIP-1052). */
export const isUsed = (address: Address): Question<boolean> => isNotZero(push(address), OP.EXTCODEHASH)
export const servedChain: Question<number> = reading(word(OP.CHAINID), Number)

/** It has no answer. On a chain from before Cancun it makes the whole probe fail. */
export const cancunOpcodes: Question<null> = {
  bytes: 0,
  code: () => concat([OP.PUSH0, OP.PUSH0, OP.TSTORE, OP.PUSH0, OP.PUSH0, OP.PUSH0, OP.MCOPY]),
  read: () => null,
}

/** The first `words` that a view returns. Null if it reverts or returns less, as an address without code does. */
export function view(to: Address, data: Hex, words = 1): Question<Hex | null> {
  if (size(data) > SCRATCH_BYTES) throw new RangeError(`A probe takes at most ${SCRATCH_BYTES} bytes of calldata.`)
  const length = 32 * words
  const stores = (data.slice(2).match(/.{1,64}/g) ?? []).map((part, i) =>
    concat([push(`0x${part.padEnd(64, '0')}`), push(32 * i), OP.MSTORE]),
  )
  return {
    bytes: 1 + length,
    setup: concat(['0x', ...stores]),
    code: (at) =>
      concat([
        concat([push(length), push(at + 1), push(size(data)), push(0), push(to), push(VIEW_GAS), OP.STATICCALL]),
        concat([push(length), OP.RETURNDATASIZE, OP.LT, OP.ISZERO, OP.AND, push(at), OP.MSTORE8]),
      ]),
    read: (answer) => (answer[0] ? bytesToHex(answer.subarray(1)) : null),
  }
}

/** Null if the token does not answer. */
export function heldTokens(token: Address, holder: Address): Question<bigint | null> {
  const data = encodeFunctionData({ abi: erc20Abi, functionName: 'balanceOf', args: [holder] })
  return reading(view(token, data), (answer) => (answer === null ? null : BigInt(answer)))
}

/**
 * Tells whether `sender`, from which the probe must be sent, has a given nonce. A new contract's address follows from
 * its creator's nonce, so this is a second opinion on `eth_getTransactionCount`.
 */
export function nonceTest(sender: Address): Question<(nonce: number) => boolean> {
  return reading(
    word(OP.ADDRESS),
    (created) => (nonce) => BigInt(getContractAddress({ from: sender, nonce: BigInt(nonce) })) === created,
  )
}

function isQuestion(questions: Questions): questions is Question<unknown> {
  return typeof (questions as Question<unknown>).read === 'function'
}

function mapLeaves(questions: Questions, convert: (question: Question<unknown>) => unknown): unknown {
  if (isQuestion(questions)) return convert(questions)
  const entries = Object.entries(questions).map(([name, inner]) => [name, mapLeaves(inner, convert)] as const)
  return Array.isArray(questions) ? entries.map(([, answer]) => answer) : Object.fromEntries(entries)
}

async function ask(client: Client, head: Header, questions: Question<unknown>[], from?: Address): Promise<unknown[]> {
  // The first answer begins with a zero byte, which matters: code that begins with 0xef is refused (EIP-3541).
  const all = [word(OP.TIMESTAMP), word(OP.NUMBER), hasCode(ARB_SYS), ...questions]
  let length = 0
  const offsets = all.map(({ bytes }) => (length += bytes) - bytes)
  const pieces = all.flatMap(({ setup = '0x', code }, i) => [
    setup === all[i - 1]?.setup ? '0x' : setup,
    code(SCRATCH_BYTES + offsets[i]!),
  ])
  const data = concat([...pieces, push(length), push(SCRATCH_BYTES), OP.RETURN])

  for (let tries = 0; tries < TRIES_IF_BEHIND; tries++) {
    const returned = await client.request({ method: 'eth_call', params: [{ from, data }, numberToHex(head.number)] })
    if (returned?.length !== 2 + 2 * length) throw new NodeUnavailableError(null, 'does not run a simulated creation')
    const bytes = hexToBytes(returned)
    const [time, number, onArbitrum, ...answers] = all.map((question, i) =>
      question.read(bytes.subarray(offsets[i], offsets[i]! + question.bytes)),
    )
    // Some nodes run a call as if in the next block. On Arbitrum, NUMBER is that of an Ethereum block.
    if (onArbitrum ? (time as bigint) >= head.timestamp : (number as bigint) >= head.number) return answers
  }
  throw nodeIsBehind()
}

/** Answers `questions` at the block `head`, and refuses an answer from an earlier one. */
export async function probe<Q extends Questions | []>(
  client: Client,
  head: Header,
  questions: Q,
  from?: Address,
): Promise<Answers<Q>> {
  const parts: Question<unknown>[][] = [[]]
  let [codeBytes, answerBytes] = [0, 0]
  mapLeaves(questions, (question) => {
    const length = size(question.setup ?? '0x') + size(question.code(MAX_ANSWER_BYTES))
    codeBytes += length
    answerBytes += question.bytes
    if (codeBytes > MAX_CODE_BYTES || answerBytes > MAX_ANSWER_BYTES) {
      parts.push([])
      ;[codeBytes, answerBytes] = [length, question.bytes]
    }
    parts.at(-1)!.push(question)
  })
  const answers: unknown[] = []
  for (const part of parts) answers.push(...(await ask(client, head, part, from)))
  let next = 0
  return mapLeaves(questions, () => answers[next++]) as never
}
