import { maxUint256, type Address } from 'viem'
import { TwofoldError } from '../../core/base/errors.ts'
import { accountState } from '../../core/chain/account.ts'
import { genesisHash } from '../../core/chain/blocks.ts'
import { explain, nodeIsBehind, WrongChainError } from '../../core/chain/node-errors.ts'
import { balance, probe, servedChain } from '../../core/chain/probe.ts'
import { InputError } from '../../core/input/errors.ts'
import { findAccount, showsAddress } from '../accounts/accounts.ts'
import { connection, type Connection } from '../accounts/context.ts'
import { tokensOf } from '../accounts/settings.ts'
import { wanted, type Cursor } from '../history/cursor.ts'
import { statusOf } from '../history/page.ts'
import { readRows, withHistory } from '../history/store.ts'
import { syncHistory } from '../history/sync.ts'
import type { HistoryRow } from '../history/views.ts'
import type { AccountRecord } from '../vault/contents.ts'
import type { BooksContext } from './context.ts'
import { ownAddressesOf } from './holders.ts'
import { incomingOf, matchPayments, stateOf, sumOf, unrecordedOf } from './matching.ts'
import { withoutSpent, type PaymentRequest, type Snapshot } from './request-store.ts'
import type { PaymentRequests, PaymentRequestView } from './views.ts'

/** With the removed ones that are still kept. */
const MAX_REQUESTS = 1000
const MAX_LABEL_LENGTH = 64
/** A head from behind would let a payment count that came before the request, so the highest of several is taken. */
const HEADS_ASKED = 3
const EARLIER_KEPT = 10

async function snapshotOf(wallet: BooksContext, node: Connection, account: AccountRecord): Promise<Snapshot> {
  const { network, client } = node
  for (let asked = 1; asked < HEADS_ASKED; asked++) await wallet.heads.read(network, client)
  const { head, behind } = await wallet.heads.read(network, client)
  if (behind) throw nodeIsBehind()
  const questions = { served: servedChain, held: balance(account.address), state: accountState(account) }
  const { served, held, state } = await probe(client, head, questions)
  if (served !== network.chainId) throw new WrongChainError(network.chainId, served)
  return { block: head.number, time: Number(head.timestamp), balance: held, nonce: state?.nonce ?? 0n }
}

function storedHistory(
  { bulk }: BooksContext,
  chainId: number,
  accountId: string,
): Promise<{ cursor: Cursor; rows: HistoryRow[] }> {
  const key = { chainId, accountId }
  return withHistory(bulk, key, async (cursor) => ({ cursor, rows: await readRows(bulk, key, cursor) }))
}

/** Only a development chain that has been restarted has another first block. */
const isOfChain = (request: PaymentRequest, genesis: Cursor['genesis']): boolean =>
  !request.genesis || !genesis || request.genesis === genesis

export async function createRequest(
  wallet: BooksContext,
  asked: { accountId: string; token: Address | null; amount: bigint; label?: string },
): Promise<string> {
  const { accountId, amount } = asked
  const account = findAccount(await wallet.vault.read(), accountId)
  if (!showsAddress(account)) throw new TwofoldError("Save this account's backup or card before it receives.")
  if (amount <= 0n || amount > maxUint256) throw new InputError('Enter an amount above 0 that a balance can hold.')
  const label = (asked.label ?? '').replace(/\s+/g, ' ').trim()
  if (label.length > MAX_LABEL_LENGTH) throw new InputError(`A label can have at most ${MAX_LABEL_LENGTH} characters.`)
  const node = await connection(wallet)
  const { chainId } = node.network
  const added = tokensOf(await wallet.settings.get(), chainId)
  const token = asked.token && added.find(({ address }) => address.toLowerCase() === asked.token!.toLowerCase())
  if (token === undefined) throw new InputError('That token is not added on this network. Add it first.')

  const [opened, genesis] = await Promise.all([snapshotOf(wallet, node, account), genesisHash(node.client)])
  const { rows } = await storedHistory(wallet, chainId, accountId)
  const earlier = incomingOf(rows, [])
    .filter((payment) => payment.token === (token?.address ?? null) && payment.block <= opened.block)
    .slice(-EARLIER_KEPT)
    .map(({ record }) => record!.hash)
  const id = crypto.randomUUID()
  const request = { id, accountId, chainId, genesis, token, amount, label, createdAt: wallet.now(), opened, earlier }
  await wallet.paymentRequests.update((all) => {
    if (all.length >= MAX_REQUESTS)
      throw new TwofoldError(`A wallet keeps at most ${MAX_REQUESTS} requests. Remove the oldest ones.`)
    return [...all, request]
  })
  return id
}

/** It asks the node, since payments up to this moment stay with the request. */
export async function removeRequest(wallet: BooksContext, id: string): Promise<void> {
  const request = (await wallet.paymentRequests.get()).find((it) => it.id === id && !it.removed)
  if (!request) return
  const account = findAccount(await wallet.vault.read(), request.accountId)
  const removed = await snapshotOf(wallet, await connection(wallet, request.chainId), account)
  await wallet.paymentRequests.update((all) => withoutSpent(all.map((it) => (it.id === id ? { ...it, removed } : it))))
}

/** The balance and the nonce at the head that the history last compared its rows with. */
function presentOf({ checkpoints, totals, reckoning }: Cursor, rows: HistoryRow[]): Omit<Snapshot, 'time'>[] {
  const head = checkpoints.at(-1)
  if (!head || !totals || !reckoning) return []
  const difference = reckoning.differences.find(({ token }) => !token)?.amount ?? 0n
  const nonce = (rows.findLast((row) => row.nonce !== null)?.nonce ?? -1n) + 1n
  return [{ block: head.number, balance: totals.sums[0]! + reckoning.unlogged + difference, nonce }]
}

/** The account's requests on a network, as its stored history shows them. */
export async function readRequests(
  wallet: BooksContext,
  account: AccountRecord,
  chainId: number,
  ownAddresses: readonly Address[],
): Promise<PaymentRequests> {
  const own = (await wallet.paymentRequests.get()).filter((it) => it.accountId === account.id && it.chainId === chainId)
  if (own.length === 0) return { requests: [], isReading: false, problem: null }
  const { cursor, rows } = await storedHistory(wallet, chainId, account.id)
  const requests = own.filter((request) => isOfChain(request, cursor.genesis))
  const head = cursor.checkpoints.at(-1)?.number
  const lastUnread = wanted(cursor).at(-1)?.toBlock ?? -1n
  // Where blocks are unread, a rise of the balance may well have a record.
  const snapshots = requests
    .flatMap(({ opened, removed }) => (removed ? [opened, removed] : [opened]))
    .filter(({ block }) => head !== undefined && lastUnread <= block && block <= head)
  const matched = matchPayments(requests, [
    ...incomingOf(rows, ownAddresses),
    ...unrecordedOf(rows, [...snapshots, ...presentOf(cursor, rows)]),
  ])

  const shown = requests.filter(({ removed }) => !removed)
  const views = shown.map(({ id, token, amount, label, createdAt }): PaymentRequestView => {
    const payments = matched.get(id)!
    const latest = payments.findLast(({ record }) => record)?.record
    return {
      id,
      token,
      amount,
      label,
      createdAt,
      state: stateOf(amount, payments),
      received: sumOf(payments),
      payments,
      confirmations: latest ? Math.max(Number(head! - latest.blockNumber) + 1, 1) : null,
    }
  })
  const hasHole = shown.some(({ opened }) => head === undefined || opened.block < lastUnread)
  const isTokenUnread = cursor.narrow && shown.some(({ token }) => token && !cursor.tokens.includes(token.address))
  const problem = hasHole || isTokenUnread ? statusOf(cursor).problem : null
  return { requests: views.reverse(), isReading: hasHole && !problem, problem }
}

/** With `sync`, it first reads what is new on the chain, unless the account has no request there. */
export async function listRequests(wallet: BooksContext, accountId: string, sync = false): Promise<PaymentRequests> {
  const contents = await wallet.vault.read()
  const account = findAccount(contents, accountId)
  const node = await connection(wallet)
  const { chainId } = node.network
  const isWanted = (it: PaymentRequest): boolean => it.accountId === accountId && it.chainId === chainId && !it.removed
  const isDue = sync && (await wallet.paymentRequests.get()).some(isWanted)
  const problem = isDue ? await syncHistory(wallet, node, account, { deposits: true }).then(() => null, explain) : null
  const stored = await readRequests(wallet, account, chainId, ownAddressesOf(contents))
  return problem ? { ...stored, isReading: false, problem } : stored
}
