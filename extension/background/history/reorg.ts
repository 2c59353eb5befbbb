import { maxUint64, type PublicClient } from 'viem'
import { latestHeader, type Header } from '../../core/chain/blocks.ts'
import { without } from '../../core/chain/history/ranges.ts'
import { askAgain, knownHeader } from '../../core/chain/lag.ts'
import { nodeIsBehind, unlessRefused } from '../../core/chain/node-errors.ts'
import { TAIL_BLOCKS, type Checkpoint, type Cursor, type Sync } from './cursor.ts'
import { readTail, writeRows, writeTail } from './store.ts'

/** An ancestor is never the younger block, so a lower head with a later time is on another branch. */
function isBehind(head: Header, { number, timestamp }: Checkpoint): boolean {
  return head.number < number && head.timestamp <= timestamp
}

/** The chain's head, and never one from before what has been read: that would look like a reorg. */
export async function headSince(client: PublicClient, last: Checkpoint | undefined): Promise<Header> {
  const isFresh = (head: Header): boolean => !last || !isBehind(head, last)
  const head = await askAgain(() => latestHeader(client), isFresh)
  if (!isFresh(head)) throw nodeIsBehind()
  return head
}

async function stands({ client, head }: Sync, { number, hash }: Checkpoint): Promise<boolean> {
  if (number >= head.number) return hash === head.hash
  if (number === head.number - 1n) return hash === head.parentHash
  const header = await unlessRefused(knownHeader(client, number))
  if (!header && head.number - number < TAIL_BLOCKS) throw nodeIsBehind()
  // A block that the node has pruned is too old to be reorganised.
  return !header || header.hash === hash
}

/** Goes back to the last checkpoint whose block still stands. Null if none does. */
export async function rewound(sync: Sync, cursor: Cursor): Promise<Cursor | null> {
  const { area, key } = sync
  const checkpoints = [...cursor.checkpoints]
  while (checkpoints.length > 0 && !(await stands(sync, checkpoints.at(-1)!))) checkpoints.pop()
  if (checkpoints.length === 0) return null
  if (checkpoints.length === cursor.checkpoints.length) return cursor

  const gone = { fromBlock: checkpoints.at(-1)!.number + 1n, toBlock: maxUint64 }
  const standing = (await readTail(area, key)).filter(({ blockNumber }) => blockNumber < gone.fromBlock)
  await writeTail(area, key, standing)
  const unread = without(cursor.unread, gone)
  const firstBlock = cursor.firstBlock < gone.fromBlock ? cursor.firstBlock : gone.fromBlock
  return writeRows(
    area,
    key,
    { ...cursor, checkpoints, unread, firstBlock, quiet: 0, doubt: null, reckoning: null, sought: undefined },
    gone,
    [],
  )
}

/** Takes away recent rows that came from a node on another branch than the head's. */
export async function withoutOrphans(sync: Sync, before: Cursor): Promise<Cursor> {
  const { area, key, client } = sync
  let cursor = before
  let tail = await readTail(area, key)
  for (const [block, hash] of new Map(tail.map(({ blockNumber, blockHash }) => [blockNumber, blockHash]))) {
    const header = await knownHeader(client, block)
    if (!header || header.hash === hash) continue
    cursor = await writeRows(area, key, cursor, { fromBlock: block, toBlock: block }, [])
    tail = tail.filter(({ blockNumber }) => blockNumber !== block)
    await writeTail(area, key, tail)
  }
  return cursor
}
