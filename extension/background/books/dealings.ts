import { getAddress, zeroAddress, type Address, type Hash, type PublicClient } from 'viem'
import { accountEvent, notesAmong } from '../../core/chain/events.ts'
import { unlessLacking } from '../../core/chain/history/holdings.ts'
import { askAgain, knownHeader } from '../../core/chain/lag.ts'
import type { MinedLog } from '../../core/chain/logs.ts'
import { repaymentOf, signedCoinMovements } from '../../core/chain/movement-calls.ts'
import { loggedMovements } from '../../core/chain/movement-logs.ts'
import { movementId, type Movement } from '../../core/chain/movement.ts'
import { receiptOf, type Receipt } from '../../core/chain/transactions.ts'
import { isOperation } from '../../core/protocol/records.ts'
import { positionOf } from '../history/store.ts'
import type { HistoryRow } from '../history/views.ts'

// All that is known of each transaction that touches the wallet, from the accounts' histories and from receipts. A
// payment between two of the wallet's addresses has several witnesses, and is kept once.

/** `row` is the history's row that lists it, and that of its payer if both ends have one. */
export type Moved = Movement & { row?: HistoryRow }

export interface Dealing {
  hash: Hash
  block: bigint
  /** Its first known log, by which a block's transactions are put in order. */
  position: number
  time: number
  movements: Moved[]
  operations: { account: Address; row: HistoryRow }[]
  /** Null without a receipt. */
  gas: { payer: Address; fee: bigint; failed: boolean } | null
}

export type Dealings = Map<Hash, Dealing>

/** Adds what one witness reports beyond the others. Two equal movements of one witness are two payments. */
function addMovements({ movements }: Dealing, reported: readonly Moved[]): void {
  const unmatched = new Map<string, Moved[]>()
  for (const known of movements) unmatched.set(movementId(known), [...(unmatched.get(movementId(known)) ?? []), known])
  for (const movement of reported.filter(({ from, to, amount }) => amount > 0n && from !== to)) {
    const known = unmatched.get(movementId(movement))?.shift()
    if (!known) movements.push({ ...movement })
    else if (!known.row || (movement.row?.nonce ?? null) !== null) Object.assign(known, movement)
  }
}

export function addRows(dealings: Dealings, account: Address, rows: readonly HistoryRow[]): void {
  const reported = new Map<Dealing, Moved[]>()
  for (const row of rows.filter(({ kind }) => kind !== 'created')) {
    const { hash, blockNumber: block, time } = row
    const position = positionOf(row.id)[1]
    const dealing = dealings.get(hash) ?? { hash, block, position, time, movements: [], operations: [], gas: null }
    dealings.set(hash, dealing)
    if (row.nonce !== null) dealing.operations.push({ account, row })
    const movements = row.movements.map(({ kind, direction, party, amount, token, tokenId }): Moved => {
      const other = party ?? zeroAddress
      const [from, to] = direction === 'in' ? [other, account] : [account, other]
      return { from, to, amount, contract: token?.address ?? null, tokenId, row, ...(kind && { kind }) }
    })
    reported.set(dealing, [...(reported.get(dealing) ?? []), ...movements])
  }
  for (const [dealing, movements] of reported) addMovements(dealing, movements)
}

/** The coin that any Twofold account sent in a transaction, as when a fee address submits a stranger's operation. */
function sentByAccounts(logs: readonly MinedLog[]): Movement[] {
  return logs.flatMap((log) => {
    const event = accountEvent(log)
    if (!event || !isOperation(event)) return []
    const repayment = repaymentOf(event, notesAmong(logs, event.account))
    return [...signedCoinMovements(event), ...(repayment ? [repayment] : [])]
  })
}

/** A repayment to whoever submits goes to the sender of a transaction that calls the account or its factory. */
function toSubmitter<T extends Movement>(movement: T, submitter: Address | null): T {
  return submitter && movement.kind === 'repayment' && movement.to === zeroAddress
    ? { ...movement, to: submitter }
    : movement
}

function feeOf({ gasUsed, effectiveGasPrice, surcharge, type, blobGasUsed, blobGasPrice }: Receipt): bigint {
  const blobs = type === 'eip4844' ? (blobGasUsed ?? 0n) * (blobGasPrice ?? 0n) : 0n
  return gasUsed * (effectiveGasPrice ?? 0n) + surcharge + blobs
}

/**
 * Adds a transaction's fee, and what it moved to or from the wallet's `feeAddresses`, which have no history. It does
 * nothing if the node has no receipt. `carried` is the coin that the transaction carries, if the caller knows that.
 */
export async function addReceipt(
  dealings: Dealings,
  client: PublicClient,
  feeAddresses: ReadonlySet<Address>,
  hash: Hash,
  carried?: bigint,
): Promise<void> {
  const known = dealings.get(hash)
  if (known?.gas) return
  const isMined = !!known || carried !== undefined
  const ask = (): Promise<Receipt | null> => unlessLacking(receiptOf(client, hash))
  const receipt = await askAgain(ask, (found) => !!found || !isMined)
  if (!receipt) return
  const { blockNumber: block, logs, status } = receipt
  const time = known?.time ?? (await unlessLacking(knownHeader(client, block)))?.timestamp
  if (time === undefined) return
  const payer = getAddress(receipt.from)
  const isOurs = feeAddresses.has(payer)
  const needsValue = isOurs && status === 'success' && !known?.operations.length
  const value = carried ?? (needsValue ? (await unlessLacking(client.getTransaction({ hash })))?.value : 0n)
  if (value === undefined) return

  const position = logs[0]?.logIndex ?? -1
  const dealing = known ?? { hash, block, position, time: Number(time), movements: [], operations: [], gas: null }
  dealings.set(hash, dealing)
  dealing.gas = { payer, fee: feeOf(receipt), failed: status !== 'success' }
  if (dealing.gas.failed) return
  const submitter = isOurs ? payer : null
  dealing.movements = dealing.movements.map((movement) => toSubmitter(movement, submitter))
  const to = getAddress(receipt.to ?? receipt.contractAddress ?? zeroAddress)
  const touches = (movement: Movement): boolean => feeAddresses.has(movement.from) || feeAddresses.has(movement.to)
  const sent = sentByAccounts(logs).map((movement) => toSubmitter(movement, submitter))
  addMovements(dealing, [{ from: payer, to, amount: value, contract: null }, ...sent.filter(touches)])
  addMovements(dealing, logs.flatMap(loggedMovements).filter(touches))
}
