import type { Address, PublicClient } from 'viem'
import type { Header } from '../../core/chain/blocks.ts'
import { BEFORE_ALL, findGaps, isOneBlock, type Gap, type Sample } from '../../core/chain/history/gaps.ts'
import { holdingsOf, pastHoldings, unlessLacking } from '../../core/chain/history/holdings.ts'
import { accountLogs } from '../../core/chain/history/logs.ts'
import { transactionsWith } from '../../core/chain/history/plain.ts'
import { askAgain, knownHeader } from '../../core/chain/lag.ts'
import { nodeIsBehind } from '../../core/chain/node-errors.ts'
import { probe } from '../../core/chain/probe.ts'
import { coinOf } from '../history/deposits.ts'
import type { HistoryRow } from '../history/views.ts'
import { addReceipt, type Dealing, type Dealings } from './dealings.ts'
import type { Holder } from './holders.ts'

// Compares what is known of one address with the chain's balances, and looks for what is missing.

/** Per address. Finding one transaction takes about 25. */
const MAX_BLOCKS_SAMPLED = 500
/** This near the head, a node that lacks a block's state is behind, and has not pruned it. */
const RECENT_BLOCKS = 16n

/** What one network's books are made from. The period is the blocks after `open`, up to `close`. */
export interface Desk {
  client: PublicClient
  head: Header
  open: bigint
  close: bigint
  tokens: Address[]
  feeAddresses: ReadonlySet<Address>
  dealings: Dealings
  hasTime(): boolean
}

/** A change of a balance that no record explains. `time` is known if it lies in one block. */
export type Unexplained = Pick<Gap, 'after' | 'upTo'> & { amount: bigint; time: number | null }

export interface Reconciled {
  /** For the coin and then each token. Null where the node no longer has the balance. */
  opening: bigint[] | null
  closing: bigint[] | null
  /** In the same order. */
  unexplained: Unexplained[][]
}

/** What a transaction did to an address's balance of the coin, if `contract` is null, or of a token. */
export function changeOf({ movements, gas }: Dealing, address: Address, contract: Address | null): bigint {
  const moved = movements
    .filter((movement) => movement.contract === contract && movement.tokenId === undefined)
    .reduce((sum, { from, to, amount }) => sum + (to === address ? amount : from === address ? -amount : 0n), 0n)
  return !contract && gas?.payer === address ? moved - gas.fee : moved
}

/** The balances at a block, and last how many transactions a fee address had sent. Null if the node does not tell. */
type FiguresAt = (block: bigint) => Promise<bigint[] | null>

function chainFigures(
  { client, head, tokens, hasTime }: Desk,
  { address, isFeeAddress }: Holder,
): FiguresAt & { must: FiguresAt } {
  const past = pastHoldings(client, head, address, tokens)
  const known = new Map<bigint, bigint[] | null>([[BEFORE_ALL, Array<bigint>(tokens.length + 2).fill(0n)]])
  async function read(blockNumber: bigint): Promise<bigint[] | null> {
    const held = await (blockNumber === head.number
      ? unlessLacking(probe(client, head, holdingsOf(address, tokens)))
      : past(blockNumber))
    const sent = held && isFeeAddress ? await unlessLacking(client.getTransactionCount({ address, blockNumber })) : 0
    return held && sent !== null ? [...held.map((amount) => amount ?? 0n), BigInt(sent)] : null
  }
  async function must(block: bigint): Promise<bigint[] | null> {
    const isOld = head.number - block > RECENT_BLOCKS
    if (!known.has(block))
      known.set(
        block,
        await askAgain(
          () => read(block),
          (figures) => isOld || !!figures,
        ),
      )
    return known.get(block)!
  }
  const may: FiguresAt = async (block) =>
    known.has(block) || (known.size < MAX_BLOCKS_SAMPLED && hasTime()) ? must(block) : null
  return Object.assign(may, { must })
}

/** The same figures by the dealings, as they stand now. */
function recordedFigures({ dealings, tokens }: Desk, { address }: Holder): (block: bigint) => bigint[] {
  const changes = [...dealings.values()]
    .filter(
      ({ gas, movements }) =>
        gas?.payer === address || movements.some(({ from, to }) => from === address || to === address),
    )
    .map((dealing) => ({
      block: dealing.block,
      amounts: [
        ...[null, ...tokens].map((contract) => changeOf(dealing, address, contract)),
        dealing.gas?.payer === address ? 1n : 0n,
      ],
    }))
  return (block) => {
    const sums = Array<bigint>(tokens.length + 2).fill(0n)
    for (const change of changes) if (change.block <= block) change.amounts.forEach((amount, i) => (sums[i]! += amount))
    return sums
  }
}

/** Reads the transactions of a block in which an address's figures changed. */
async function readBlock(desk: Desk, { address, isFeeAddress }: Holder, block: bigint): Promise<void> {
  const { client, dealings, feeAddresses, tokens } = desk
  for (const { hash, value } of (await transactionsWith(client, address, block))?.transactions ?? []) {
    await addReceipt(dealings, client, feeAddresses, hash, value)
  }
  if (!isFeeAddress) return
  const logs = await unlessLacking(accountLogs(client, address, { fromBlock: block, toBlock: block }, tokens))
  for (const hash of new Set(logs?.map((log) => log.transactionHash))) {
    await addReceipt(dealings, client, feeAddresses, hash, 0n)
  }
}

/**
 * Gives two steps for an address. `search` adds to the dealings what only old balances lead to. `settle` says what is
 * left, and must wait until every address has been searched, since one's transaction can explain another's balance.
 */
export function reconciler(
  desk: Desk,
  holder: Holder,
  rows: readonly HistoryRow[],
): { search(): Promise<void>; settle(): Promise<Reconciled> } {
  const { client, head, open, close, tokens } = desk
  const chain = chainFigures(desk, holder)
  const assets = [null, ...tokens].map((_, i) => i)

  /** The event of the creation has the balance, and so dates the first deposits where the node has pruned it. */
  function beforeCreation(): { block: bigint; balance: bigint } | null {
    const at = rows.findIndex(({ kind }) => kind === 'created')
    if (at < 0) return null
    const { blockNumber, movements } = rows[at]!
    const sameBlock = coinOf(rows.slice(0, at).filter((row) => row.blockNumber === blockNumber))
    return { block: blockNumber - 1n, balance: movements[0]!.amount - sameBlock }
  }

  /** The gaps that touch the period, in the figures at `indexes`. */
  async function gapsOf(indexes: number[], recorded: (block: bigint) => bigint[]): Promise<Gap[]> {
    const excessOf = (block: bigint, figures: bigint[] | null): bigint[] | null => {
      const sums = figures && recorded(block)
      return figures && indexes.map((i) => figures[i]! - sums![i]!)
    }
    const sampleAt = async (block: bigint): Promise<Sample | null> => {
      const excess = excessOf(block, await chain.must(block))
      return excess && { block, excess }
    }
    const [opening, closing] = [await sampleAt(open), await sampleAt(close)]
    const [first, last] = [opening ?? (await sampleAt(BEFORE_ALL))!, closing ?? (await sampleAt(head.number))]
    if (!last) throw nodeIsBehind()
    const isCoin = indexes[0] === 0
    const created = isCoin ? beforeCreation() : null
    const stops = [first, last]
    if (created && first.block < created.block && created.block < last.block) {
      const { block, balance } = created
      stops.splice(1, 0, (await sampleAt(block)) ?? { block, excess: [balance - recorded(block)[0]!, 0n] })
    }
    // The history has all of an account's token logs. What they leave is interest or the like, which has no one block.
    const isSought = isCoin || holder.isFeeAddress
    const at = async (block: bigint): Promise<bigint[] | null> =>
      isSought ? excessOf(block, await chain(block)) : null
    const gaps: Gap[] = []
    for (const [i, to] of stops.slice(1).entries()) gaps.push(...(await findGaps(at, stops[i]!, to)))
    return gaps
  }

  // With the count of transactions beside the coin, money that came and went again is found too.
  const indexesOf = (asset: number): number[] => [asset, tokens.length + 1].slice(0, asset === 0 ? 2 : 1)

  return {
    async search() {
      const read = new Set<bigint>()
      for (let before = -1; read.size > before;) {
        before = read.size
        const recorded = recordedFigures(desk, holder)
        const gaps: Gap[] = []
        for (const asset of assets) gaps.push(...(await gapsOf(indexesOf(asset), recorded)))
        for (const { upTo } of gaps.filter(isOneBlock)) {
          if (!read.has(upTo)) await readBlock(desk, holder, upTo)
          read.add(upTo)
        }
      }
    },

    async settle() {
      const recorded = recordedFigures(desk, holder)
      const unexplained: Unexplained[][] = []
      for (const asset of assets) {
        const found: Unexplained[] = []
        for (const gap of await gapsOf(indexesOf(asset), recorded)) {
          if (gap.amounts[0] === 0n) continue
          const header = isOneBlock(gap) ? await unlessLacking(knownHeader(client, gap.upTo)) : null
          const time = header && Number(header.timestamp)
          found.push({ after: gap.after, upTo: gap.upTo, amount: gap.amounts[0]!, time })
        }
        unexplained.push(found)
      }
      return { opening: await chain.must(open), closing: await chain.must(close), unexplained }
    },
  }
}
