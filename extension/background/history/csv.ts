import { formatAmount } from '../../input/amount.ts'
import { writeCsv } from '../../input/csv.ts'
import { revealText } from '../../input/text.ts'
import type { HistoryRow } from '../views/history.ts'

const HEADER = [
  ...['Time (UTC)', 'Kind', 'Direction', 'Address', 'Amount', 'Symbol', 'Token address', 'Token ID'],
  ...['Message', 'Verdict', 'Nonce', 'Block', 'Transaction'],
]

/** One line per movement, oldest first. A row that moved nothing, such as a key change, has one line too. */
export function historyCsv(rows: readonly HistoryRow[]): string {
  const lines = rows.flatMap(({ time, kind, movements, message, verdict, nonce, blockNumber, hash }) => {
    const moved = movements.map(({ direction, party, amount, token, tokenId }) => [
      ...[direction, party ?? '', formatAmount(amount, token?.decimals ?? 18)],
      ...[revealText(token?.symbol ?? 'ETH').text, token?.address ?? '', `${tokenId ?? ''}`],
    ])
    const when = new Date(time * 1000).toISOString().slice(0, 19).replace('T', ' ')
    const rest = [revealText(message).text, verdict ?? '', `${nonce ?? ''}`, `${blockNumber}`, hash]
    return (moved.length > 0 ? moved : [Array<string>(6).fill('')]).map((cells) => [when, kind, ...cells, ...rest])
  })
  return writeCsv([HEADER, ...lines])
}
