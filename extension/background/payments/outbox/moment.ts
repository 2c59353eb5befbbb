import type { Address, Hash, PublicClient } from 'viem'
import { atBlock, genesisHash, headerAt, type Header } from '../../../core/chain/blocks.ts'
import { larger } from '../../../core/chain/fees.ts'
import { NodeUnavailableError, WrongChainError } from '../../../core/chain/node-errors.ts'
import { probe, servedChain, type Answers, type Questions } from '../../../core/chain/probe.ts'
import { receiptOf, type Receipt } from '../../../core/chain/transactions.ts'
import { connection, type Connection } from '../../accounts/context.ts'
import { mayRestart } from '../../accounts/settings.ts'
import type { OutboxContext } from './context.ts'

/** For this long, a block at which a row was settled shows a lower head to be stale. After that it may have been false. */
const HEIGHT_TRUSTED_MS = 10 * 60_000

/** One look at a chain. `client` reads at `head`, and later receipts are left for the next look. */
export interface Moment extends Connection {
  head: Header
  now: number
  /**
   * Each is asked for once, since a second answer may come from a node that is behind. Null also for one of a block that
   * is not known to be on the chain up to `head`: some nodes keep those of blocks that a reorg took away.
   */
  receiptOf(hash: Hash): Promise<Receipt | null>
}

/** What is known before a look: a head that was read a moment ago, and receipts that have just come. */
export interface News {
  head?: Header
  receipts?: Receipt[]
}

/** Notices a development chain that was restarted, and gives its first block's hash. Null on any other chain. */
export async function noteGenesis(wallet: OutboxContext, { client, network }: Connection): Promise<Hash | null> {
  const restarts = mayRestart(network)
  const known = (await wallet.outbox.geneses.get())[network.chainId] ?? null
  const genesis = restarts ? ((await genesisHash(client)) ?? known) : null
  if (genesis !== known) {
    await wallet.outbox.geneses.update((all) => ({ ...all, [network.chainId]: genesis }))
    if (known) wallet.heads.forget(network)
  }
  return genesis
}

/** The highest block that a row of this chain has lately been seen in. */
async function leastHeight(wallet: OutboxContext, chainId: number): Promise<bigint> {
  const heights = (await wallet.outbox.onChain(chainId)).flatMap(({ settledAt }) =>
    settledAt && wallet.now() - settledAt.time < HEIGHT_TRUSTED_MS ? settledAt.number : [],
  )
  return heights.reduce(larger, 0n)
}

/** An answer from behind would undo what is known, and sign at a nonce that is spent. So it ends the look. */
async function currentHead(wallet: OutboxContext, node: Connection, receipts: Receipt[]): Promise<Header> {
  const { client, network } = node
  const read = async (): ReturnType<OutboxContext['heads']['read']> => {
    const least = await leastHeight(wallet, network.chainId)
    return wallet.heads.read(network, client, least)
  }
  let { head, behind } = await read()
  if (behind && mayRestart(network)) {
    await noteGenesis(wallet, node)
    ;({ head, behind } = await read())
  }
  if (behind) {
    const what = `is behind the chain: it is at block ${head.number}, and a later one has been seen`
    throw new NodeUnavailableError(new URL(network.rpcUrl).host, what, 'behind')
  }
  const newest = receipts.reduce((most, { blockNumber }) => larger(most, blockNumber), 0n)
  return head.number < newest ? (await wallet.heads.read(network, client, newest)).head : head
}

export async function momentOf(
  wallet: OutboxContext,
  chainId: number,
  { head, receipts = [] }: News = {},
): Promise<Moment> {
  const node = await connection(wallet, chainId)
  const current = head ?? (await currentHead(wallet, node, receipts))
  const asked = new Map<Hash, Promise<Receipt | null>>()
  async function standingReceipt(hash: Hash): Promise<Receipt | null> {
    const receipt = receipts.find((it) => it.transactionHash === hash) ?? (await receiptOf(node.client, hash))
    const block = receipt && { number: receipt.blockNumber, hash: receipt.blockHash }
    return block && (await stands(node.client, current, block)) ? receipt : null
  }
  return {
    network: node.network,
    client: atBlock(node.client, current),
    head: current,
    now: wallet.now(),
    receiptOf(hash) {
      const receipt = asked.get(hash) ?? standingReceipt(hash)
      asked.set(hash, receipt)
      return receipt
    },
  }
}

/** A probe at the moment's block, which also makes sure that the node serves this chain. */
export async function sight<Q extends Questions | []>(
  { client, head, network }: Moment,
  questions: Q,
  from?: Address,
): Promise<Answers<Q>> {
  const { served, answers } = await probe(client, head, { served: servedChain, answers: questions as Questions }, from)
  if (served !== network.chainId) throw new WrongChainError(network.chainId, served)
  return answers as never
}

/**
 * Whether a block is still on the chain that ends in `head`. Null if that cannot be told: a node that is behind lacks
 * blocks too, so only another block at its height shows that it is gone.
 */
export async function stands(
  client: PublicClient,
  head: Header,
  { number, hash }: { number: bigint; hash: Hash },
): Promise<boolean | null> {
  if (number > head.number) return null
  if (number >= head.number - 1n) return hash === (number === head.number ? head.hash : head.parentHash)
  const header = await headerAt(client, number)
  return header && header.hash === hash
}
