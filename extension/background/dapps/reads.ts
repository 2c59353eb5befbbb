import { findCause, NodeRefusedError } from '../../chain/node-errors.ts'
import { CODES } from '../../provider/wire.ts'
import { connection, type Wallet } from '../wallet.ts'
import { RpcError } from './errors.ts'

/** Passed to the node as they are. None of them signs, sends, or tells which node it is. */
export const READ_METHODS = [
  ...['eth_blockNumber', 'eth_getBlockByHash', 'eth_getBlockByNumber', 'eth_getBlockReceipts'],
  ...['eth_getBlockTransactionCountByHash', 'eth_getBlockTransactionCountByNumber'],
  ...['eth_getTransactionByBlockHashAndIndex', 'eth_getTransactionByBlockNumberAndIndex'],
  ...['eth_getBalance', 'eth_getCode', 'eth_getStorageAt', 'eth_getProof', 'eth_getTransactionCount'],
  ...['eth_call', 'eth_estimateGas', 'eth_createAccessList', 'eth_simulateV1'],
  ...['eth_gasPrice', 'eth_maxPriorityFeePerGas', 'eth_feeHistory', 'eth_blobBaseFee', 'eth_syncing'],
  ...['eth_getLogs', 'eth_newFilter', 'eth_newBlockFilter', 'eth_getFilterChanges', 'eth_getFilterLogs'],
  'eth_uninstallFilter',
]

/** A refusal keeps its code and revert data, which libraries decode, but loses whatever names the node. */
export async function askNode(wallet: Wallet, chainId: number, method: string, params: unknown[]): Promise<unknown> {
  const { client, network } = await connection(wallet, chainId)
  try {
    return await client.request({ method, params } as never)
  } catch (error) {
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
