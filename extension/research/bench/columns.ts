import { missesTarget, type Ratio } from '../measure/ratios.ts'
import type { BenchmarkRow } from '../measure/row.ts'
import type { Publication } from '../published/types.ts'
import type { Operation } from '../schemes/contender.ts'
import { formatCount, formatMs } from '../ui/format.ts'
import type { Column } from '../ui/table.ts'
import { ofMeasured, publishedRow, roundTrip, type Statistic } from './figures.ts'
import { shortName } from './names.ts'

export type View = { statistic: Statistic; publication: Publication }

/** With the paper's own digits. */
function paperTime(row: BenchmarkRow, figure: Operation | 'roundTrip', publication: Publication): string | undefined {
  const time = publishedRow(row, publication)?.[figure]
  const digits = (value: number) => value.toFixed(publication.decimals)
  return time && `paper ${digits(time.mean)}${time.sd === undefined ? '' : ` ± ${digits(time.sd)}`}`
}

export const paperCount = (count: number | undefined): string | undefined =>
  count === undefined ? undefined : `paper ${formatCount(count)}`

function timeColumn(label: string, operation: Operation, { statistic, publication }: View): Column<BenchmarkRow> {
  return {
    label: `${label} (ms)`,
    numeric: true,
    value: ofMeasured((row) => row[operation]?.[statistic]),
    text: ofMeasured(
      ({ [operation]: time }) =>
        time && formatMs(time[statistic]) + (statistic === 'mean' && time.samples > 1 ? ` ± ${formatMs(time.sd)}` : ''),
    ),
    note: ofMeasured((row) => {
      const time = row[operation]
      if (!time) return undefined
      const spread =
        statistic === 'mean' ? `median ${formatMs(time.median)}` : `${formatMs(time.q1)}–${formatMs(time.q3)}`
      return [time.samples > 1 ? spread : 'one reading', paperTime(row, operation, publication)]
    }),
  }
}

export function resultColumns(view: View): Column<BenchmarkRow>[] {
  return [
    { label: 'Algorithm', value: (row) => shortName(row.algorithm), note: (row) => row.implementation },
    { label: 'NIST level', numeric: true, value: (row) => row.level ?? 0, text: (row) => `${row.level ?? 'none'}` },
    timeColumn('Keygen', 'keygen', view),
    timeColumn('Sign', 'sign', view),
    timeColumn('Verify', 'verify', view),
    {
      label: 'Round trip (ms)',
      value: ofMeasured((row) => roundTrip(row, view.statistic)),
      note: (row) => paperTime(row, 'roundTrip', view.publication),
    },
    {
      label: 'Signature (B)',
      value: ofMeasured((row) => Math.round(row.signatureBytes)),
      note: (row) => paperCount(publishedRow(row, view.publication)?.signatureBytes),
    },
    { label: 'Public key (B)', value: ofMeasured((row) => row.publicKeyBytes) },
    { label: 'Runs', value: ofMeasured(({ sign, verify }) => Math.min(sign?.count ?? Infinity, verify.count)) },
  ]
}

export const times = (factor: number | undefined): string | undefined =>
  factor === undefined ? undefined : `${factor.toFixed(2)}×`

function speedupColumn(
  peer: string,
  of: (ratio: Ratio) => Pick<Ratio, 'speedup' | 'target'> | undefined,
): Column<Ratio> {
  return {
    label: `Speed-up over ${peer}`,
    numeric: true,
    value: (ratio) => of(ratio)?.speedup,
    text: (ratio) => times(of(ratio)?.speedup),
    note(ratio) {
      const it = of(ratio)
      return it?.target ? `${it.target}× ${missesTarget(it) ? 'missed' : 'met'}` : undefined
    },
  }
}

export const ratioColumns: Column<Ratio>[] = [
  { label: 'Algorithm', value: (ratio) => ratio.algorithm },
  { label: 'Operation', value: (ratio) => ratio.operation },
  {
    label: 'Twofold (µs)',
    value: (ratio) => Math.round(1000 * ratio.oursMs),
    note: ({ addedMs }) => (addedMs === undefined ? undefined : `the check adds ${formatCount(1000 * addedMs)}`),
  },
  { label: 'WebCrypto (µs)', numeric: true, value: ({ webCrypto }) => webCrypto && Math.round(1000 * webCrypto.ms) },
  speedupColumn('WebCrypto', (ratio) => ratio.webCrypto),
  { label: 'liboqs-js (µs)', value: (ratio) => Math.round(1000 * ratio.peerMs) },
  speedupColumn('liboqs-js', ({ speedup, target }) => ({ speedup, target })),
  speedupColumn('noble', ({ nobleSpeedup }) => (nobleSpeedup ? { speedup: nobleSpeedup } : undefined)),
]
