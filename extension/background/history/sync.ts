import { keccak256, stringToHex, type Address, type Hash } from 'viem'
import { createQueue, type Queue } from '../../core/base/queue.ts'
import { accountState, deployedMark } from '../../core/chain/account.ts'
import { genesisHash } from '../../core/chain/blocks.ts'
import { larger, smaller } from '../../core/chain/fees.ts'
import { blockOfChange, holdingsOf, pastHoldings } from '../../core/chain/history/holdings.ts'
import { holds, widthOf, withNewest } from '../../core/chain/history/ranges.ts'
import { LAG_TRIES } from '../../core/chain/lag.ts'
import { markedBlocks } from '../../core/chain/marks.ts'
import { assertChain } from '../../core/chain/node.ts'
import { probe } from '../../core/chain/probe.ts'
import { versionAt } from '../../core/chain/stranger.ts'
import { operationVerifier, verifyTransaction } from '../../core/chain/verify/index.ts'
import { CONTRACT_VERSIONS } from '../../core/protocol/versions.ts'
import type { AccountsContext } from '../accounts/context.ts'
import { type Connection } from '../accounts/context.ts'
import { tokensOf } from '../accounts/settings.ts'
import { emptyCursor, FIRST_SPAN, TAIL_BLOCKS, wanted, type Cursor, type Sync } from './cursor.ts'
import { withDeposits } from './deposits.ts'
import { readAside, readNewest } from './range.ts'
import { deepened, reconcile, withTotals } from './reckon.ts'
import { headSince, rewound } from './reorg.ts'
import { tokenLookup } from './rows.ts'
import { hasLostPage, positionOf, readCursor, readRows, startOver, writeCursor, writeRows } from './store.ts'

/** One sync starts no further range after this long or this many, so that the screen can show progress. */
const SYNC_FOR_MS = 3000
const RANGES_OF_SYNC = 10
const CHECKPOINTS_KEPT = 32
const VERDICTS_RETRIED = 3
/** With fewer ranges than this left, reading on is as quick as looking ahead. */
const RANGES_WORTH_SCOUTING = 4n

/** Marks as unread what is new, and the blocks that were near the head when they were read. */
function advanced({ head }: Sync, cursor: Cursor): Cursor {
  const last = cursor.checkpoints.at(-1)
  const quiet = last?.hash === head.hash ? cursor.quiet + 1 : 0
  if (quiet >= LAG_TRIES) return cursor
  const { number, hash, parentHash, timestamp } = head
  const fresh = { fromBlock: last ? larger(last.number - TAIL_BLOCKS + 1n, 0n) : 0n, toBlock: number }
  // With its parent as a checkpoint, a reorg of the head alone does not cost a new history all its rows.
  const known = last || number === 0n ? cursor.checkpoints : [{ number: number - 1n, hash: parentHash, timestamp }]
  return {
    ...cursor,
    quiet,
    checkpoints: quiet > 0 ? known : [...known, { number, hash, timestamp }].slice(-CHECKPOINTS_KEPT),
    unread: withNewest(cursor.unread, fresh),
    scouted: cursor.scouted && widthOf(fresh) < FIRST_SPAN,
  }
}

/** Has the whole chain read anew if another node, another token or the user's wish may bring more. The rows stay. */
function adapted({ head, tokens }: Sync, before: Cursor, node: Hash, again: boolean): Cursor {
  const addresses = tokens.map(({ address }) => address)
  const moved = node !== before.node
  let cursor: Cursor = { ...before, node, tokens: addresses, readsPermit2: true }
  if (`${addresses}` !== `${before.tokens}`) cursor = { ...cursor, totals: null, reckoning: null, bottomed: false }
  if (moved || again)
    cursor = { ...cursor, span: FIRST_SPAN, served: null, narrow: false, bottomed: false, sought: undefined }

  const added = addresses.some((address) => !before.tokens.includes(address))
  // What a node has openly refused is still unread, and explains a mismatch well enough.
  const suspect = before.narrow || (before.doubt !== null && !before.refused)
  const mayBringMore = (added && (before.narrow || before.flooded)) || ((moved || again) && suspect)
  if (!mayBringMore && before.readsPermit2) return cursor
  return { ...cursor, unread: [{ fromBlock: 0n, toBlock: head.number }], flooded: false, reckoning: null }
}

/** On a node that serves few blocks at a time, finds the latest payment without reading all the way to it. */
async function scouted(sync: Sync, before: Cursor): Promise<Cursor> {
  const { area, key, client, head, account, state, holdings } = sync
  let cursor = { ...before, scouted: true }
  const gap = wanted(cursor).at(-1)!
  const newer = await readRows(area, key, cursor, { fromBlock: gap.toBlock + 1n, toBlock: head.number })
  let { fromBlock } = gap
  if (state) {
    const marked = await markedBlocks(client, state.lastMark)
    const range = { fromBlock: marked.fromBlock, toBlock: smaller(marked.toBlock, head.number) }
    if (holds(gap, range.fromBlock)) cursor = await readAside(sync, cursor, range)
    fromBlock = larger(fromBlock, range.toBlock)
  }
  if (newer.length > 0 || fromBlock >= gap.toBlock) return cursor
  const past = pastHoldings(client, head, account, cursor.tokens)
  const block = await blockOfChange(past, holdings, { fromBlock, toBlock: gap.toBlock })
  return block === null ? cursor : readAside(sync, cursor, { fromBlock: block, toBlock: block })
}

async function retryVerdicts({ area, client, key, account }: Sync, before: Cursor): Promise<Cursor> {
  let cursor = before
  for (const id of before.undecided.slice(0, VERDICTS_RETRIED)) {
    const [block] = positionOf(id)
    const range = { fromBlock: block, toBlock: block }
    const rows = await readRows(area, key, cursor, range)
    const row = rows.find((it) => it.id === id)!
    const { operations } = await verifyTransaction(client, row.hash)
    const verdict = operations.find((it) => it.account === account && it.nonce === row.nonce)?.verdict ?? 'unknown'
    const undecided = [...cursor.undecided.filter((other) => other !== id), id]
    const judged = rows.map((it) => (it === row ? { ...row, verdict } : it))
    cursor = await writeRows(area, key, { ...cursor, undecided }, range, judged)
  }
  return cursor
}

/** Reads the newest unread blocks until none is left, the node refuses, or it is time to show what there is. */
async function readOn(sync: Sync, before: Cursor, timeIsUp: () => boolean): Promise<Cursor> {
  let cursor = before
  for (let ranges = 0, steps = 0; ; steps++) {
    if (wanted(cursor).length === 0) {
      const checked = await reconcile(sync, { ...cursor, refused: null })
      cursor = checked.bottomed ? checked : await deepened(sync, checked)
      // A node that leaves out the account's events cannot give the keys for a verdict either.
      if (cursor.reckoning) return cursor.reckoning.missing === 0n ? retryVerdicts(sync, cursor) : cursor
    }
    if (ranges >= RANGES_OF_SYNC || (steps > 1 && timeIsUp())) return { ...cursor, reckoning: null }
    const gap = cursor.unread.at(-1)!
    const step = await readNewest(sync, cursor, gap)
    cursor = step.cursor
    if (cursor.refused && !step.read && cursor.refused.block === gap.toBlock) return reconcile(sync, cursor)
    if (!step.read) continue
    ranges++
    const left = wanted(cursor).at(-1)
    if (!cursor.scouted && cursor.served !== null && left && widthOf(left) > RANGES_WORTH_SCOUTING * cursor.span) {
      return { ...(await scouted(sync, cursor)), reckoning: null }
    }
  }
}

/** Whose history is read. A watched address has no version until the chain shows one. */
export interface Subject {
  id: string
  address: Address
  version?: number
}

export interface SyncOptions {
  /** Tries anew what the node did not give. */
  again?: boolean
  /** Also looks for the transactions that paid the account before its creation, which takes old balances. */
  deposits?: boolean
}

/** By wallet, and then by history. Two syncs of one history would each overwrite the other's cursor. */
const queues = new WeakMap<AccountsContext, Map<string, Queue>>()

/** Reads on from where the last sync ended. Each range is stored as it arrives, so a failure loses nothing. */
export function syncHistory(
  wallet: AccountsContext,
  node: Connection,
  subject: Subject,
  options: SyncOptions = {},
): Promise<void> {
  const name = `${node.network.chainId}.${subject.id}`
  const ofWallet = queues.get(wallet) ?? new Map<string, Queue>()
  const queue = ofWallet.get(name) ?? createQueue()
  queues.set(wallet, ofWallet.set(name, queue))
  return queue(() => syncAlone(wallet, node, subject, options))
}

async function syncAlone(
  wallet: AccountsContext,
  { client, network }: Connection,
  subject: Subject,
  { again = false, deposits = false }: SyncOptions,
): Promise<void> {
  const { chainId } = network
  const [area, key, account] = [wallet.bulk, { chainId, accountId: subject.id }, subject.address]
  const stopAt = wallet.now() + SYNC_FOR_MS
  const [stored, settings, genesis] = await Promise.all([
    readCursor(area, key),
    wallet.settings.get(),
    genesisHash(client),
    assertChain(client, chainId),
  ])
  const sameChain = !genesis || !stored.genesis || genesis === stored.genesis
  const head = await headSince(client, sameChain ? stored.checkpoints.at(-1) : undefined)
  const tokens = tokensOf(settings, chainId)
  const addresses = tokens.map(({ address }) => address)
  const version = subject.version ?? (await versionAt(client, head, account))
  const versions = version ? [version] : CONTRACT_VERSIONS.map((known) => known.version)
  const { state, holdings, deployed } = await probe(client, head, {
    // Where nothing has been created, the state is null under any version.
    state: accountState({ address: account, version: versions[0]! }),
    holdings: holdingsOf(account, addresses),
    deployed: versions.map(deployedMark),
  })
  const lookUp = tokenLookup(client, head, tokens)
  const verify = operationVerifier(client, chainId)
  const sync: Sync = { area, client, key, account, head, state, holdings, tokens, lookUp, verify }

  let cursor = sameChain && !hasLostPage(key) ? await rewound(sync, stored) : null
  if (!cursor) {
    let firstBlock = head.number
    for (const mark of deployed)
      if (mark) firstBlock = smaller(firstBlock, (await markedBlocks(client, mark)).fromBlock)
    const { payees, grants } = sameChain ? stored : emptyCursor()
    cursor = { ...emptyCursor(), genesis, firstBlock, payees, grants }
    await startOver(area, key, stored, cursor)
  }
  cursor = adapted(sync, advanced(sync, cursor), keccak256(stringToHex(network.rpcUrl)), again)
  // Until this sync has compared them anew, the rows are not known to add up.
  cursor = await readOn(sync, { ...cursor, reckoning: null }, () => wallet.now() > stopAt)
  const searched = deposits && wanted(cursor).length === 0 && (await withDeposits(sync, await withTotals(sync, cursor)))
  if (searched) cursor = searched.totals ? searched : await reconcile(sync, searched)
  await writeCursor(area, key, await withTotals(sync, cursor))
}
