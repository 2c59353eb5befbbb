// What the verifier does about a node whose answers cannot be used.
import { isHex, type Client, type Hash } from 'viem'
import { TwofoldError } from '../../base/errors.ts'
import { explain, findCause, NodeUnavailableError } from '../node-errors.ts'

type Shape = (value: unknown) => boolean

const bytes: Shape = (value) => isHex(value) && value.length % 2 === 0
const word: Shape = (value) => isHex(value) && value.length === 66
const address: Shape = (value) => isHex(value) && value.length === 42
const quantity: Shape = (value) => isHex(value) && value.length > 2
const nothing: Shape = (value) => value === null || value === undefined

function either(...shapes: Shape[]): Shape {
  return (value) => shapes.some((fits) => fits(value))
}

function listOf(fits: Shape): Shape {
  return (value) => Array.isArray(value) && value.every(fits)
}

function having(fields: Record<string, Shape>): Shape {
  return (value) =>
    typeof value === 'object' &&
    value !== null &&
    Object.entries(fields).every(([name, fits]) => fits((value as Record<string, unknown>)[name]))
}

const logs = listOf(
  having({
    address,
    topics: listOf(word),
    data: bytes,
    blockNumber: quantity,
    logIndex: quantity,
    transactionHash: word,
  }),
)

/** A receipt from before Byzantium has a state root in the place of a status. */
const outcome = either(having({ status: (status) => status === '0x0' || status === '0x1' }), having({ root: word }))
const mined = having({ blockNumber: quantity, blockHash: word, to: either(nothing, address), logs })

const SHAPES: Record<string, Shape> = {
  eth_chainId: (value) => quantity(value) && Number(value) > 0 && Number.isSafeInteger(Number(value)),
  eth_call: bytes,
  eth_getLogs: logs,
  eth_getBlockByNumber: either(nothing, having({ number: quantity, hash: word, timestamp: quantity })),
  eth_getBlockReceipts: either(nothing, listOf(having({ logs }))),
  eth_getTransactionByHash: either(nothing, having({ hash: word })),
  eth_getTransactionReceipt: either(
    nothing,
    having({ transactionHash: word, blockNumber: nothing }),
    (value) => mined(value) && outcome(value),
  ),
}

/** The same client, except that an empty or malformed answer is an error that names the request. */
export function withCheckedAnswers(client: Client): Client {
  async function request(call: { method: string }, options?: object): Promise<unknown> {
    const answer: unknown = await client.request(call as never, options)
    if (SHAPES[call.method]?.(answer) ?? true) return answer
    throw new NodeUnavailableError(
      null,
      `gave ${nothing(answer) ? 'an empty' : 'a malformed'} answer to ${call.method}`,
    )
  }
  return { ...client, request: request as Client['request'] }
}

/** As `explain`, with advice that holds where there is no wallet. */
export function explainNode(error: unknown): string {
  const problem = findCause(error, TwofoldError)?.problem
  return problem ? `${problem} Try again, or ask another node.` : explain(error)
}

/**
 * For an operation whose signed hash does not fit `chainId`. An account makes that hash from its chain's id, so the
 * node is wrong about the id or about the contents. Only the transaction itself can clear the id.
 */
export async function assertChainOf(client: Client, hash: Hash, chainId: number): Promise<void> {
  const transaction = await client.request({ method: 'eth_getTransactionByHash', params: [hash] })
  const own = Number(transaction?.chainId)
  if (own === chainId) return
  const signedFor = own > 0 ? `chain ${own}` : 'another chain'
  throw new TwofoldError(
    `The node says that it serves chain ${chainId}, but this transaction was signed for ${signedFor}. ` +
      'That is a fault of the node, and says nothing against the payment. Ask another node.',
  )
}
