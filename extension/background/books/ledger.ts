import { zeroAddress, type Address, type Hash } from 'viem'
import type { Token } from '../../core/chain/tokens.ts'
import type { HistoryRow } from '../history/views.ts'
import type { Dealing, Moved } from './dealings.ts'
import type { Holder } from './holders.ts'
import { changeOf, type Reconciled, type Unexplained } from './reconcile.ts'

// From what is known of a network to the lines of its books. Pure.

export type LineKind =
  | 'Opening balance'
  | 'Received'
  | 'Sent'
  | 'Own transfer'
  | 'Network fee'
  | 'Fee repaid'
  | 'Operation'
  | 'Unexplained'
  | 'Closing balance'
  | 'Left out'
  | 'Incomplete'

/** At most one of the four amounts is set. Each balance is the one before, plus `in` and `unexplained`, less the others. */
export interface Line {
  kind: LineKind
  holder?: Holder
  /** Null for the coin. */
  token?: Token | null
  tokenId?: bigint
  in?: bigint
  out?: bigint
  fee?: bigint
  unexplained?: bigint
  balance?: bigint
  /** In seconds since 1970. */
  time?: number
  block?: bigint
  hash?: Hash
  party?: Address
  label?: string
  message?: string
  verdict?: HistoryRow['verdict']
  note?: string
}

/** What the lines of one network share. */
export interface Sheet {
  open: bigint
  close: bigint
  /** The period's first and last second. The first is not known if it starts at the beginning. */
  times: { first?: number; last: number }
  /** In the chain's order. */
  dealings: Dealing[]
  holders: ReadonlyMap<Address, Holder>
  labels: ReadonlyMap<Moved, string>
  /** What the wallet called each transaction when it sent it. */
  titles: ReadonlyMap<Hash, string>
}

const OPERATIONS: Partial<Record<HistoryRow['kind'], string>> = {
  sent: 'A payment of nothing',
  batch: 'A contract call',
  cancellation: 'A cancellation',
  keyChange: 'Keys changed',
  recoveryChange: 'Recovery changed',
  deviceAdded: 'Device added',
  deviceRevoked: 'Device revoked',
  expressOff: 'Express turned off',
  expressOn: 'Express turned on',
}

const placeOf = ({ time, block, hash }: Dealing): Pick<Line, 'time' | 'block' | 'hash'> => ({ time, block, hash })

/**
 * A fee counts where money leaves the wallet. So a repayment to one of its fee addresses is a transfer, since that
 * address has the line with the fee. A repayment to anyone else is the fee.
 */
function movementLine(sheet: Sheet, address: Address, dealing: Dealing, movement: Moved): Line {
  const { from, to, amount, tokenId, row } = movement
  const [party, isRepayment] = [to === address ? from : to, movement.kind === 'repayment']
  const isOwn = sheet.holders.has(party)
  const line = { ...placeOf(dealing), tokenId, verdict: row?.verdict, party }
  const moved = to === address ? { in: amount } : { out: amount }
  if (!isRepayment) {
    const kind = isOwn ? 'Own transfer' : to === address ? 'Received' : 'Sent'
    // A message belongs to the payment in the coin, and not to what else its transaction brought.
    const message = movement.contract ? '' : row?.message
    return { ...line, ...moved, kind, message, label: sheet.labels.get(movement) }
  }
  if (isOwn) return { ...line, ...moved, kind: 'Own transfer', note: 'The account repays the fee address for gas.' }
  if (to === address) return { ...line, ...moved, kind: 'Received', note: "Repaid for another wallet's gas." }
  const note = 'Repaid to someone outside this wallet for gas.'
  return { ...line, kind: 'Fee repaid', fee: amount, party: party === zeroAddress ? undefined : party, note }
}

function feeLine({ holders, titles }: Sheet, dealing: Dealing): Line {
  const { fee, failed } = dealing.gas!
  const [operation] = dealing.operations
  const purpose = operation?.row.kind === 'cancellation' ? 'A cancellation' : 'An operation'
  const note = operation ? `${purpose} of ${holders.get(operation.account)!.account.name}.` : undefined
  const label = titles.get(dealing.hash)
  return { ...placeOf(dealing), kind: 'Network fee', fee, label, note: failed ? 'It failed, and moved nothing.' : note }
}

/** An operation that moved nothing has a line too, for its verdict. */
function operationLines(address: Address, dealing: Dealing): Line[] {
  return dealing.operations
    .filter(
      ({ account, row }) => account === address && !row.movements.some(({ kind, amount }) => !kind && amount > 0n),
    )
    .map(({ row: { kind, verdict, message } }) => {
      const note = verdict === 'declined' ? 'The token paid nobody.' : `${OPERATIONS[kind]}.`
      return { ...placeOf(dealing), kind: 'Operation', message, verdict, note }
    })
}

function linesOf(sheet: Sheet, { address }: Holder, contract: Address | null, isNft: boolean): Line[] {
  return sheet.dealings
    .filter(({ block }) => sheet.open < block && block <= sheet.close)
    .flatMap((dealing) => [
      ...(contract ? [] : operationLines(address, dealing)),
      ...(!contract && dealing.gas?.payer === address ? [feeLine(sheet, dealing)] : []),
      ...dealing.movements
        .filter((it) => it.contract === contract && (it.tokenId !== undefined) === isNft)
        .filter(({ from, to }) => from === address || to === address)
        .map((movement) => movementLine(sheet, address, dealing, movement)),
    ])
}

/** `createdAt` is the block of the account's creation. Before it, the coin can only have come as a payment. */
function gapLine({ open, close }: Sheet, gap: Unexplained, createdAt: bigint | null): Line {
  const { after, upTo, amount, time } = gap
  const isInside = open <= after && upTo <= close
  const place = time === null ? {} : { time, block: upTo }
  const span = time === null ? ` It happened in blocks ${after + 1n} to ${upTo}` : ''
  const when = span && (isInside ? `${span}.` : `${span}, and so perhaps outside this period.`)
  if (isInside && amount > 0n && createdAt !== null && upTo <= createdAt) {
    const note = `It came before the account's contract existed, and its sender is not on record.${when}`
    return { ...place, kind: 'Received', in: amount, note }
  }
  return { ...place, kind: 'Unexplained', unexplained: amount, note: `The balance changed with no record.${when}` }
}

/** The lines of one address in the coin, if `index` is 0, or in a token. None if it had and did nothing. */
export function ledgerOf(
  sheet: Sheet,
  { holder, reconciled, createdAt }: { holder: Holder; reconciled: Reconciled; createdAt: bigint | null },
  token: Token | null,
  index: number,
): Line[] {
  const { open, close, times } = sheet
  const contract = token?.address ?? null
  const gaps = reconciled.unexplained[index]!.filter(({ after }) => after < close)
  const inPeriod = gaps.filter(({ upTo }) => upTo > open)
  const recorded = sheet.dealings
    .filter(({ block }) => block <= open)
    .reduce((sum, dealing) => sum + changeOf(dealing, holder.address, contract), 0n)
  const older = gaps.filter(({ upTo }) => upTo <= open).reduce((sum, { amount }) => sum + amount, recorded)
  let opening = reconciled.opening?.[index] ?? older
  // No balance is below zero, so that much of a gap that spans the period's start came before it.
  const [spanning] = inPeriod
  if (opening < 0n && spanning && spanning.after < open) {
    inPeriod[0] = { ...spanning, amount: spanning.amount + opening }
    opening = 0n
  }

  // A rise with no date stands as early as it may have come, and a fall as late, so that nothing is spent before it came.
  const placed = [
    ...inPeriod
      .filter(({ amount }) => amount !== 0n)
      .map((gap) => ({
        order: gap.amount > 0n ? 2n * gap.after + 1n : 2n * gap.upTo + 1n,
        line: gapLine(sheet, gap, token ? null : createdAt),
      })),
    ...linesOf(sheet, holder, contract, false).map((line) => ({ order: 2n * line.block!, line })),
  ].sort((a, b) => Number(a.order - b.order))
  if (placed.length === 0 && opening === 0n) return []

  let balance = opening
  const lines = placed.map(({ line }): Line => {
    balance += (line.in ?? 0n) - (line.out ?? 0n) - (line.fee ?? 0n) + (line.unexplained ?? 0n)
    return { ...line, balance }
  })
  const sourceOf = (read: bigint[] | null): string =>
    read ? 'Read from the chain.' : "Worked out from the lines and today's balance: the node keeps no old balances."
  const start = open < 0n ? {} : { time: times.first, block: open, note: sourceOf(reconciled.opening) }
  const all: Line[] = [
    { kind: 'Opening balance', balance: opening, ...start },
    ...lines,
    { kind: 'Closing balance', balance, time: times.last, block: close, note: sourceOf(reconciled.closing) },
  ]
  return all.map((line) => ({ ...line, holder, token }))
}

/** NFTs have no balance. */
export function nftLinesOf(sheet: Sheet, holder: Holder, token: Token): Line[] {
  return linesOf(sheet, holder, token.address, true).map((line) => ({ ...line, holder, token }))
}
