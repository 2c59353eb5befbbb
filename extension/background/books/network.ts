import { maxUint64, type Address } from 'viem'
import { TwofoldError } from '../../core/base/errors.ts'
import { knownHeader } from '../../core/chain/lag.ts'
import { nodeIsBehind } from '../../core/chain/node-errors.ts'
import { assertChain } from '../../core/chain/node.ts'
import { pastHoldings } from '../../core/chain/history/holdings.ts'
import { connection } from '../accounts/context.ts'
import { tokensOf } from '../accounts/settings.ts'
import type { BooksContext } from './context.ts'
import { addReceipt, addRows, type Dealings } from './dealings.ts'
import type { Holder } from './holders.ts'
import type { Note } from './journal.ts'
import { labelsOf } from './labels.ts'
import { ledgerOf, nftLinesOf, type Line, type Sheet } from './ledger.ts'
import { blockBefore, bookedTokens, holdersInUse, readHistory, type AccountHistory } from './reading.ts'
import { reconciler, type Desk } from './reconcile.ts'
import { readRequests } from './requests.ts'

/** A browser may end a message's work after five minutes. What has been read of the histories is kept. */
const TIME_MS = { histories: 100_000, inAll: 240_000 }
/** An operation expires within a week. One that was mined later is found by the search. */
const NOTE_MARGIN_MS = 8 * 86_400_000

/** In seconds since 1970, without `end`. Either may be infinite. */
export interface Span {
  start: number
  end: number
}

/**
 * Fetches the receipts that the period needs. Where the node lacks the balances at one of its ends, those are worked
 * out, and so all receipts on that side are needed too.
 */
async function addReceipts(desk: Desk, span: Span, notes: readonly Note[], anyone: Holder): Promise<void> {
  const { client, head, open, close, dealings, feeAddresses } = desk
  const past = pastHoldings(client, head, anyone.address, [])
  const [hasOpening, hasClosing] = [open >= 0n && !!(await past(open)), close < head.number && !!(await past(close))]
  const mined = [...dealings.values()]
    .filter(({ block }) => (!hasOpening || block > open) && (!hasClosing || block <= close))
    .filter(({ operations, movements }) => operations.length > 0 || movements.some((it) => feeAddresses.has(it.from)))
  const sent = notes
    .filter(({ createdAt }) => !hasOpening || createdAt > span.start * 1000 - NOTE_MARGIN_MS)
    .filter(({ createdAt }) => !hasClosing || createdAt < span.end * 1000 + NOTE_MARGIN_MS)
  for (const hash of new Set([...mined.map((dealing) => dealing.hash), ...sent.flatMap(({ hashes }) => hashes)])) {
    if (desk.hasTime()) await addReceipt(dealings, client, feeAddresses, hash)
  }
}

function remarksOf({ holder, cursor, rows, problem }: AccountHistory, sheet: Sheet, booked: Set<string>): Line[] {
  const leftOut = rows
    .filter(({ blockNumber }) => sheet.open < blockNumber && blockNumber <= sheet.close)
    .flatMap(({ movements }) => movements.filter(({ token }) => token && !booked.has(token.address)))
  const count = `${cursor.flooded ? 'at least ' : ''}${leftOut.length}`
  const note = `Transfers of tokens and NFTs that were neither added nor used, mostly spam: ${count}. Add a token to give it books.`
  return [
    ...(leftOut.length > 0 ? [{ kind: 'Left out' as const, holder, note }] : []),
    ...(problem ? [{ kind: 'Incomplete' as const, holder, note: problem }] : []),
  ]
}

/** One network's lines, by address and then by asset. `progress` is told a share from 0 to 1. */
export async function networkLines(
  wallet: BooksContext,
  chainId: number,
  everyone: readonly Holder[],
  ownAddresses: readonly Address[],
  span: Span,
  progress: (share: number) => void,
): Promise<Line[]> {
  const startedAt = wallet.now()
  const within = (ms: number): boolean => wallet.now() - startedAt < ms
  const node = await connection(wallet, chainId)
  const { client, network } = node
  await assertChain(client, chainId)
  const { head, behind } = await wallet.heads.read(network, client)
  if (behind) throw nodeIsBehind()
  const added = tokensOf(await wallet.settings.get(), chainId)
  const used = await holdersInUse(node, head, everyone, added)
  if (used.length === 0) return []

  const histories: AccountHistory[] = []
  const accounts = used.filter(({ isFeeAddress }) => !isFeeAddress)
  for (const [i, holder] of accounts.entries()) {
    const goesOn = (part: number): boolean => {
      progress((i + part) / accounts.length / 2)
      return within(TIME_MS.histories)
    }
    histories.push(await readHistory(wallet, node, head, holder, goesOn))
  }
  const rows = histories.flatMap((history) => history.rows)
  const [open, close] = [await blockBefore(node, head, span.start, rows), await blockBefore(node, head, span.end, rows)]
  const { tokens, collections } = bookedTokens(added, histories)
  const dealings: Dealings = new Map()
  for (const { holder, rows } of histories) addRows(dealings, holder.address, rows)

  let share = 0.5
  const desk: Desk = {
    client,
    head,
    open,
    close,
    tokens: tokens.map(({ address }) => address),
    feeAddresses: new Set(everyone.filter(({ isFeeAddress }) => isFeeAddress).map(({ address }) => address)),
    dealings,
    // The work left is not known, but each report also keeps the browser from ending the worker as idle.
    hasTime() {
      progress((share += (1 - share) / 100))
      return within(TIME_MS.inAll)
    },
  }
  await wallet.journal.keep(await wallet.outbox.all()).catch(() => {})
  const { notes, isDamaged } = await wallet.journal.read(chainId)
  await addReceipts(desk, span, notes, used[0]!)
  const rowsOf = (holder: Holder): AccountHistory['rows'] => histories.find((it) => it.holder === holder)?.rows ?? []
  const reconcilers = used.map((holder) => reconciler(desk, holder, rowsOf(holder)))
  for (const { search } of reconcilers) await search()

  const requests = []
  for (const { account, address: to } of accounts) {
    const read = await readRequests(wallet, account, chainId, ownAddresses)
    requests.push(...read.requests.map((request) => ({ ...request, to })))
  }
  const labels = labelsOf(dealings, notes, requests)
  const titles = new Map(notes.flatMap(({ hashes, title }) => hashes.map((hash) => [hash, title])))
  const now = Math.max(Math.floor(startedAt / 1000), Number(head.timestamp))
  const sheet: Sheet = {
    open,
    close,
    times: { first: open < 0n ? undefined : span.start, last: Math.max(Math.min(span.end - 1, now), span.start) },
    dealings: [...dealings.values()].sort((a, b) => Number(a.block - b.block) || a.position - b.position),
    holders: new Map(everyone.map((holder) => [holder.address, holder])),
    labels,
    titles,
  }

  const lines: Line[][] = []
  for (const [i, holder] of used.entries()) {
    const created = rowsOf(holder).find(({ kind }) => kind === 'created')
    const isWhole = histories.some((it) => it.holder === holder && !it.problem)
    const createdAt = created?.blockNumber ?? (isWhole ? maxUint64 : null)
    const books = { holder, reconciled: await reconcilers[i]!.settle(), createdAt }
    lines.push(...[null, ...tokens].map((token, index) => ledgerOf(sheet, books, token, index)))
    lines.push(...collections.map((collection) => nftLinesOf(sheet, holder, collection)))
  }
  if ((await knownHeader(client, head.number))?.hash !== head.hash) {
    throw new TwofoldError('The chain was reorganised while it was being read. Export again.')
  }

  const booked = new Set<string>([...tokens, ...collections].map(({ address }) => address))
  const feeless = sheet.dealings.filter(
    (it) => it.operations.length > 0 && !it.gas && open < it.block && it.block <= close,
  )
  const problems = [
    feeless.length > 0 &&
      `Operations whose receipt the node did not give: ${feeless.length}. Their fees are among the unexplained amounts.`,
    !within(TIME_MS.inAll) && 'The node was too slow to look into every unexplained amount. Export a shorter period.',
    isDamaged && 'Some stored labels could not be read.',
  ]
  return [
    ...lines.flat(),
    ...histories.flatMap((history) => remarksOf(history, sheet, booked)),
    ...problems.flatMap((note) => (note ? { kind: 'Incomplete' as const, note } : [])),
  ]
}
