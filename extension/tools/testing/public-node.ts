import { createClient, http, numberToHex } from 'viem'
import { seededRandom } from '../../research/base/random.ts'
import type { Hook } from './proxy.ts'

/** Which parameter of a method names the block. */
const BLOCK_PARAMETER = {
  eth_getBlockByNumber: 0,
  eth_getBlockReceipts: 0,
  eth_getBalance: 1,
  eth_getCode: 1,
  eth_getTransactionCount: 1,
  eth_call: 1,
  eth_estimateGas: 1,
  eth_simulateV1: 1,
  eth_getStorageAt: 2,
}

const isNumber = (tag) => typeof tag === 'string' && tag.startsWith('0x')

/** Answers as a node whose head is block `head` would. It cuts a range of logs short without saying so. */
export function fromBehind(head: number): Hook {
  const capped = (tag) => (tag === 'earliest' || (isNumber(tag) && Number(tag) <= head) ? tag : numberToHex(head))
  return async ({ method, params }, forward) => {
    if (method === 'eth_blockNumber') return { result: numberToHex(head) }
    if (method === 'eth_getTransactionReceipt' || method === 'eth_getTransactionByHash') {
      const answer = await forward()
      return Number(answer.result?.blockNumber ?? 0) > head ? { result: null } : answer
    }
    if (method === 'eth_getLogs') {
      const answer = await forward()
      return answer.result ? { result: answer.result.filter(({ blockNumber }) => Number(blockNumber) <= head) } : answer
    }
    const position = BLOCK_PARAMETER[method]
    if (position === undefined) return
    if (isNumber(params[position]) && Number(params[position]) > head) {
      return position === 0 ? { result: null } : { error: { code: -32000, message: 'header not found' } }
    }
    params[position] = capped(params[position])
  }
}

/**
 * A hook that makes the node at `url` behave as a public endpoint does. A share `lag` of the answers comes from 1 to 3
 * blocks behind, more than `perSecond` requests get HTTP 429, and logs older than `logsKept` blocks get HTTP 403.
 */
export function publicNode(url: string, { seed = 1, lag = 0.3, perSecond = 10, logsKept = 128 } = {}): Hook {
  const random = seededRandom(seed)
  const direct = createClient({ transport: http(url, { retryCount: 0 }) })
  let served: number[] = []
  return async (request, forward) => {
    served = served.filter((time) => time > Date.now() - 1000)
    if (served.length >= perSecond) return { status: 429, headers: { 'retry-after': '1' } }
    served.push(Date.now())

    const behind = random() < lag ? 1 + Math.floor(random() * 3) : 0
    if (behind === 0 && request.method !== 'eth_getLogs') return
    const head = Number(await direct.request({ method: 'eth_blockNumber' }).catch(() => NaN))
    if (Number.isNaN(head)) return 'cut'
    if (request.method === 'eth_getLogs' && Number(request.params[0].fromBlock) <= head - logsKept) {
      const error = { code: -32602, message: 'Archive requests require a personal token.' }
      return { status: 403, body: JSON.stringify({ jsonrpc: '2.0', id: 1, error }) }
    }
    return behind > 0 ? fromBehind(Math.max(head - behind, 0))(request, forward) : undefined
  }
}
