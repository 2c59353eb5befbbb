import type { Posting } from '../../core/chain/movement.ts'
import { formatAmount } from '../../core/input/amount.ts'
import { writeCsv } from '../../core/input/csv.ts'
import { revealText } from '../../core/input/text.ts'
import type { Status } from './page.ts'
import type { HistoryRow } from './views.ts'

const HEADER = [
  ...['Time (UTC)', 'Kind', 'Direction', 'Address', 'Amount', 'Symbol', 'Token address', 'Token ID'],
  ...['Message', 'Verdict', 'Nonce', 'Block', 'Transaction'],
]
const NO_MOVEMENT = Array<string>(6).fill('')
const UNEXPLAINED = 'The balance differs by this much from the sum of the other lines.'
const FLOODED = 'Some transfers of tokens that are not added are left out, because there were too many.'

function cellsOf({ direction, party, amount, token, tokenId }: Posting, coin: string): string[] {
  const shown = formatAmount(amount, token?.decimals ?? 18)
  return [
    direction,
    party ?? '',
    shown,
    revealText(token?.symbol ?? coin).text,
    token?.address ?? '',
    `${tokenId ?? ''}`,
  ]
}

/** A line that stands for no transaction. */
function remark(kind: string, text: string, cells = NO_MOVEMENT): string[] {
  return ['', kind, ...cells, revealText(text).text, '', '', '', '']
}

/**
 * One line per movement, oldest first. A row that moved nothing, such as a key change, has one line too. The last
 * lines say what the others do not explain, and whether the history is incomplete.
 */
export function historyCsv(rows: readonly HistoryRow[], status: Status, coin: string): string {
  const lines = rows.flatMap(({ time, kind, movements, message, verdict, nonce, blockNumber, hash }) => {
    const moved = movements.filter((it) => it.kind !== 'repayment').map((it) => cellsOf(it, coin))
    const repaid = movements.filter((it) => it.kind === 'repayment').map((it) => cellsOf(it, coin))
    const when = new Date(time * 1000).toISOString().slice(0, 19).replace('T', ' ')
    const rest = [verdict ?? '', `${nonce ?? ''}`, `${blockNumber}`, hash]
    const { text } = revealText(message)
    return [
      ...(moved.length > 0 ? moved : [NO_MOVEMENT]).map((cells) => [when, kind, ...cells, text, ...rest]),
      ...repaid.map((cells) => [when, 'Fee repaid', ...cells, '', ...rest]),
    ]
  })

  const { unlogged, differences, flooded, complete, problem, progress } = status
  for (const { token, amount } of [{ token: null, amount: unlogged }, ...differences]) {
    if (amount === 0n) continue
    const [direction, size] = amount > 0n ? (['in', amount] as const) : (['out', -amount] as const)
    lines.push(remark('unexplained', UNEXPLAINED, cellsOf({ direction, party: null, amount: size, token }, coin)))
  }
  if (flooded) lines.push(remark('omitted', FLOODED))
  if (!complete) {
    const cause = problem ?? `${Math.floor(progress * 100)}% of the chain has been read.`
    lines.push(remark('incomplete', `This history is incomplete. ${cause}`))
  }
  return writeCsv([HEADER, ...lines])
}
