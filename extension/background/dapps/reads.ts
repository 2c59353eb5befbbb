import { findCause, NodeRefusedError, NodeUnavailableError } from '../../core/chain/node-errors.ts'
import { CODES } from '../../provider/wire.ts'
import { connection } from '../accounts/context.ts'
import type { DappsContext } from './context.ts'
import { RpcError } from './errors.ts'
import type { Fields } from './params.ts'
import { chosenNetwork, permittedAccounts } from './sites.ts'

/** Passed to the node. None of them signs, sends, or tells which node it is. */
export const READ_METHODS = [
  ...['eth_blockNumber', 'eth_getBlockByHash', 'eth_getBlockByNumber', 'eth_getBlockReceipts'],
  ...['eth_getBlockTransactionCountByHash', 'eth_getBlockTransactionCountByNumber'],
  ...['eth_getTransactionByBlockHashAndIndex', 'eth_getTransactionByBlockNumberAndIndex'],
  ...['eth_getBalance', 'eth_getCode', 'eth_getStorageAt', 'eth_getProof'],
  ...['eth_call', 'eth_estimateGas', 'eth_createAccessList', 'eth_simulateV1'],
  ...['eth_gasPrice', 'eth_maxPriorityFeePerGas', 'eth_feeHistory', 'eth_blobBaseFee', 'eth_syncing'],
  ...['eth_getLogs', 'eth_newFilter', 'eth_newBlockFilter', 'eth_getFilterChanges', 'eth_getFilterLogs'],
  'eth_uninstallFilter',
]

/** A refusal keeps its code and revert data, which libraries decode, but loses whatever names the node. */
export async function askNode(
  wallet: DappsContext,
  chainId: number,
  method: string,
  params: unknown[],
): Promise<unknown> {
  const { client, network } = await connection(wallet, chainId)
  try {
    return await client.request({ method, params } as never)
  } catch (error) {
    const trouble = findCause(error, NodeUnavailableError)?.kind
    // These are geth's code and words, which libraries know.
    if (trouble === 'behind') throw new RpcError(CODES.noSuchBlock, 'header not found')
    if (trouble === 'limited')
      throw new RpcError(CODES.limit, "The wallet's node is limiting requests. Try again later.")
    const refusal = findCause(error, NodeRefusedError)
    if (!refusal) throw new RpcError(CODES.internal, "The wallet's node did not answer. Try again.")
    const { host, hostname } = new URL(network.rpcUrl)
    const reason = refusal.reason
      .replace(/\b(https?|wss?):\/\/\S+/gi, '…')
      .replaceAll(host, '…')
      .replaceAll(hostname, '…')
    throw new RpcError(Number.isInteger(refusal.code) ? refusal.code : CODES.internal, reason, refusal.data)
  }
}

const TRIAL_METHODS = ['eth_call', 'eth_estimateGas', 'eth_createAccessList']

/** The fee address pays the gas. With a price, a node would refuse to try a call from an account that holds no ETH. */
async function withoutFees(wallet: DappsContext, origin: string, params: unknown[]): Promise<unknown[]> {
  const [call, ...rest] = params as [Fields | null | undefined, ...unknown[]]
  const from = typeof call?.from === 'string' && call.from.toLowerCase()
  if (!(await permittedAccounts(wallet, origin)).some(({ address }) => address.toLowerCase() === from)) return params
  const { gasPrice, maxFeePerGas, maxPriorityFeePerGas, nonce, ...trial } = call!
  return [trial, ...rest]
}

export async function passRead(
  wallet: DappsContext,
  origin: string,
  method: string,
  params: unknown[],
): Promise<unknown> {
  const { chainId } = await chosenNetwork(wallet)
  return askNode(
    wallet,
    chainId,
    method,
    TRIAL_METHODS.includes(method) ? await withoutFees(wallet, origin, params) : params,
  )
}
