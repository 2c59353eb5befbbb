import { calldataFloorGas, paperGas } from '../measure/gas.ts'
import type { BenchmarkRow } from '../measure/row.ts'
import { RAIHAN } from '../published/raihan.ts'
import { formatCount } from '../ui/format.ts'
import type { Column } from '../ui/table.ts'
import { paperCount } from './columns.ts'
import { ofMeasured, publishedRow } from './figures.ts'
import { transferGas } from './transfer-gas.ts'

function transferNote({ algorithm }: BenchmarkRow): string | undefined {
  const enforced = transferGas(algorithm, 'enforced')
  return enforced && `Enforced ${formatCount(enforced.later)}`
}

export const gasColumns: Column<BenchmarkRow>[] = [
  {
    label: 'Est. gas',
    value: ofMeasured((row) => paperGas(row.calldata)),
    note: (row) => paperCount(publishedRow(row, RAIHAN)?.estimatedGas),
  },
  { label: 'Calldata gas', value: ofMeasured((row) => calldataFloorGas(row.calldata)) },
  {
    label: 'Transfer gas',
    numeric: true,
    value: ({ algorithm }) => transferGas(algorithm, 'anchored', 'classical')?.later,
    note: transferNote,
  },
]
