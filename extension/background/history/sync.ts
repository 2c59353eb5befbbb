import type { Address, PublicClient } from 'viem'
import { factoryAbi } from '../../../contracts/dist/abi.ts'
import { readAccount } from '../../chain/account.ts'
import { genesisHash, headerAt, latestHeader, type Header } from '../../chain/blocks.ts'
import { larger, smaller } from '../../chain/fees.ts'
import { activitiesOf, grantsOf, payeesOf } from '../../chain/history/activity.ts'
import { nextAccountLogs } from '../../chain/history/logs.ts'
import { blocksOfMark } from '../../chain/marks.ts'
import { refusalOf } from '../../chain/node-errors.ts'
import { assertChain } from '../../chain/node.ts'
import type { Token } from '../../chain/tokens.ts'
import { verifyTransaction } from '../../chain/verify/index.ts'
import { contractVersion } from '../../protocol/versions.ts'
import type { AccountRecord } from '../../vault/contents.ts'
import { tokensOf } from '../settings.ts'
import type { HistoryRow } from '../views/history.ts'
import type { Connection, Wallet } from '../wallet.ts'
import { rowsOf, tokenLookup } from './rows.ts'
import { readCursor, readRows, writeRows, type Cursor, type HistoryKey } from './store.ts'

/** One sync starts no further range after this long, so that the screen can show progress. */
const SYNC_FOR_MS = 3000
const CHECKPOINTS_KEPT = 16
const PAYEES_KEPT = 1000
/** Any contract can claim an allowance, so their number is bounded. */
export const MAX_GRANTS = 2000
const VERDICTS_RETRIED = 10

interface Sync {
  wallet: Wallet
  client: PublicClient
  key: HistoryKey
  account: Address
  head: Header
  tokens: Token[]
  tokenAt: (contract: Address) => Promise<Token>
}

function freshCursor({ genesis, firstBlock, contracts }: Pick<Cursor, 'genesis' | 'firstBlock' | 'contracts'>): Cursor {
  const empty = { checkpoints: [], undecided: [], payees: [], grants: [] }
  return { genesis, firstBlock, contracts, nextBlock: firstBlock, span: null, rows: 0, unlogged: 0n, ...empty }
}

/** Goes back to the last checkpoint whose block still stands. */
async function rewound({ client, head }: Sync, cursor: Cursor): Promise<Cursor> {
  for (let i = cursor.checkpoints.length - 1; i >= 0; i--) {
    const { number, hash, nextBlock, rows } = cursor.checkpoints[i]!
    if ((number < head.number ? await headerAt(client, number) : head)?.hash !== hash) continue
    const undecided = cursor.undecided.filter((position) => position < rows)
    return { ...cursor, nextBlock, rows, undecided, checkpoints: cursor.checkpoints.slice(0, i + 1) }
  }
  return freshCursor(cursor)
}

/** Null while the factory is not on the chain: no account can have done anything yet. */
async function startingCursor(sync: Sync, version: number): Promise<Cursor | null> {
  const { client, wallet, key, tokens } = sync
  const [stored, genesis] = await Promise.all([readCursor(wallet.bulk, key), genesisHash(client)])
  const missesToken = stored?.contracts && tokens.some(({ address }) => !stored.contracts!.includes(address))
  if (stored && stored.genesis === genesis && !missesToken) {
    const cursor = await rewound(sync, stored)
    if (cursor.checkpoints.length > 0) return cursor
  }
  const { factory } = contractVersion(version)
  if (!(await client.getCode({ address: factory }))) return null
  const mark = await client.readContract({ address: factory, abi: factoryAbi, functionName: 'deployedMark' })
  return freshCursor({ genesis, firstBlock: (await blocksOfMark(client, mark)).fromBlock, contracts: null })
}

function ethReceivedIn(rows: readonly HistoryRow[]): bigint {
  const movements = rows.flatMap((row) => row.movements).filter(({ direction, token }) => direction === 'in' && !token)
  return movements.reduce((sum, { amount }) => sum + amount, 0n)
}

/** The balance at creation includes Twofold payments that have rows of their own, so only the rest is shown there. */
async function netOpeningBalance({ wallet, key }: Sync, cursor: Cursor, rows: HistoryRow[]): Promise<void> {
  const position = rows.findIndex(({ kind }) => kind === 'created')
  if (position < 0) return
  const earlier = [...(await readRows(wallet.bulk, key, 0, cursor.rows)), ...rows.slice(0, position)]
  const created = rows[position]!
  const amount = created.movements[0]!.amount - ethReceivedIn(earlier)
  created.movements = amount > 0n ? [{ ...created.movements[0]!, amount }] : []
}

async function readRange(sync: Sync, cursor: Cursor): Promise<Cursor> {
  const { wallet, client, key, account, head, tokens, tokenAt } = sync
  const { nextBlock: fromBlock, contracts, span } = cursor
  const lastBlock = span ? smaller(head.number, fromBlock + span - 1n) : head.number
  const { logs, toBlock } = await nextAccountLogs(client, account, { fromBlock, lastBlock, contracts })

  const grantId = ({ contract, spender, scope }: Cursor['grants'][number]): string => contract + spender + scope
  const grants = new Map([...cursor.grants, ...grantsOf(account, logs)].map((grant) => [grantId(grant), grant]))
  const trusted = new Set([
    ...tokens.map(({ address }) => address),
    ...Array.from(grants.values(), (it) => it.contract),
  ])
  const activities = activitiesOf(account, logs, (contract) => trusted.has(contract))
  const rows = await rowsOf(client, key.chainId, activities, tokenAt)
  await netOpeningBalance(sync, cursor, rows)

  const paid = activities.flatMap(({ operation }) => (operation ? payeesOf(operation) : [])).reverse()
  const progress = { nextBlock: toBlock + 1n, rows: cursor.rows + rows.length }
  const earlier = cursor.checkpoints.filter(({ hash }) => hash !== head.hash)
  const next: Cursor = {
    ...{ ...cursor, ...progress },
    span: toBlock < lastBlock ? toBlock - fromBlock + 1n : span,
    checkpoints: [...earlier, { number: head.number, hash: head.hash, ...progress }].slice(-CHECKPOINTS_KEPT),
    undecided: [
      ...cursor.undecided,
      ...rows.flatMap(({ verdict }, i) => (verdict === 'unknown' ? cursor.rows + i : [])),
    ],
    payees: [...new Set([...paid, ...cursor.payees])].slice(0, PAYEES_KEPT),
    grants: [...grants.values()].slice(0, MAX_GRANTS),
  }
  await writeRows(wallet.bulk, key, next, cursor.rows, rows)
  return next
}

/** Some public nodes take no log query without an address. The tokens that the user added are then read alone. */
async function readRangeOrNarrow(sync: Sync, cursor: Cursor): Promise<Cursor> {
  try {
    return await readRange(sync, cursor)
  } catch (error) {
    if (cursor.contracts || !/address/i.test(refusalOf(error) ?? '')) throw error
    return readRange(sync, { ...cursor, contracts: sync.tokens.map(({ address }) => address) })
  }
}

async function retryVerdicts({ wallet, client, key, account }: Sync, before: Cursor): Promise<Cursor> {
  let cursor = before
  for (const position of before.undecided.slice(0, VERDICTS_RETRIED)) {
    const row = (await readRows(wallet.bulk, key, position, position + 1))[0]!
    const { operations } = await verifyTransaction(client, row.hash)
    const verdict = operations.find((it) => it.account === account && it.nonce === row.nonce)?.verdict ?? 'unknown'
    const others = cursor.undecided.filter((other) => other !== position)
    cursor = { ...cursor, undecided: verdict === 'unknown' ? [...others, position] : others }
    await writeRows(wallet.bulk, key, cursor, position, [{ ...row, verdict }])
  }
  return cursor
}

async function unloggedBalance({ wallet, client, key, account, head }: Sync, rows: number): Promise<bigint> {
  if (await readAccount(client, account, head.number)) return 0n
  const balance = await client.getBalance({ address: account, blockNumber: head.number })
  return larger(balance - ethReceivedIn(await readRows(wallet.bulk, key, 0, rows)), 0n)
}

/** Reads on from where the last sync ended. Each range is stored as it arrives, so a failure loses nothing. */
export async function syncHistory(
  wallet: Wallet,
  { client, network }: Connection,
  record: AccountRecord,
): Promise<void> {
  const { chainId } = network
  const [head, settings] = await Promise.all([
    latestHeader(client),
    wallet.settings.get(),
    assertChain(client, chainId),
  ])
  const tokens = tokensOf(settings, chainId)
  const key = { chainId, accountId: record.id }
  const sync: Sync = {
    wallet,
    client,
    key,
    account: record.address,
    head,
    tokens,
    tokenAt: tokenLookup(client, tokens),
  }

  const stopAt = wallet.now() + SYNC_FOR_MS
  let cursor =
    (await startingCursor(sync, record.version)) ??
    freshCursor({ genesis: null, firstBlock: head.number + 1n, contracts: null })
  cursor = await retryVerdicts(sync, cursor)
  // A cap may have been on the number of results, which a later stretch of the chain does not reach.
  if (cursor.span) cursor = { ...cursor, span: cursor.span * 2n }
  while (cursor.nextBlock <= head.number) {
    cursor = await readRangeOrNarrow(sync, cursor)
    if (cursor.nextBlock <= head.number && wallet.now() > stopAt) return
  }
  await writeRows(wallet.bulk, key, { ...cursor, unlogged: await unloggedBalance(sync, cursor.rows) }, 0, [])
}
