import { calldataFloorGas, paperGas } from '../measure/gas.ts'
import { engineRatios, type Ratio } from '../measure/ratios.ts'
import type { BenchmarkRow } from '../measure/row.ts'
import type { Publication } from '../published/types.ts'
import type { Run } from '../run-file.ts'
import { OPERATIONS } from '../schemes/contender.ts'
import type { Cell, Column } from '../ui/table.ts'
import { citation, ofMeasured, publishedRow, roundTrip } from './figures.ts'
import { transferGas } from './transfer-gas.ts'

type Figures = Record<string, (row: BenchmarkRow) => Cell>

function timeFigures(publication: Publication): Figures {
  const figures: Figures = {}
  for (const operation of OPERATIONS) {
    for (const statistic of ['median', 'q1', 'q3', 'midmean', 'mean', 'sd', 'min', 'max'] as const)
      figures[`${operation}_${statistic}_ms`] = ofMeasured((row) => row[operation]?.[statistic])
    figures[`${operation}_calls`] = ofMeasured((row) => row[operation]?.count)
    figures[`${operation}_readings`] = ofMeasured((row) => row[operation]?.samples)
    for (const statistic of ['mean', 'sd'] as const)
      figures[`published_${operation}_${statistic}_ms`] = (row) =>
        publishedRow(row, publication)?.[operation]?.[statistic]
  }
  return figures
}

function ratioFigures(rows: readonly BenchmarkRow[]): Figures {
  const ratios = engineRatios(rows)
  const figures: Figures = {}
  for (const operation of OPERATIONS) {
    const of = (row: BenchmarkRow): Ratio | undefined =>
      ratios.find(({ source }) => source.id === row.id && source.operation === operation)
    figures[`${operation}_speedup_over_webcrypto`] = (row) => of(row)?.webCrypto?.speedup
    figures[`${operation}_target_over_webcrypto`] = (row) => of(row)?.webCrypto?.target
    figures[`${operation}_speedup_over_liboqs_js`] = (row) => of(row)?.speedup
    figures[`${operation}_target_over_liboqs_js`] = (row) => of(row)?.target
    figures[`${operation}_speedup_over_noble`] = (row) => of(row)?.nobleSpeedup
    if (operation === 'sign') figures.check_adds_ms = (row) => of(row)?.addedMs
  }
  return figures
}

/** One flat line for each row. Every line names its machine, so that files from several can be joined. */
export function csvColumns({ environment, plan, ...run }: Run, publication: Publication): Column<BenchmarkRow>[] {
  const paper = (row: BenchmarkRow) => publishedRow(row, publication)
  const figures: Figures = {
    id: (row) => row.id,
    algorithm: (row) => row.algorithm,
    implementation: (row) => row.implementation,
    nist_level: (row) => row.level ?? undefined,
    status: (row) => row.status,
    error: (row) => (row.status === 'failed' ? row.error : undefined),
    ...timeFigures(publication),
    ...ratioFigures(run.rows),
    round_trip_median_ms: ofMeasured((row) => roundTrip(row, 'median')),
    round_trip_mean_ms: ofMeasured((row) => roundTrip(row, 'mean')),
    published_round_trip_mean_ms: (row) => paper(row)?.roundTrip?.mean,
    published_round_trip_sd_ms: (row) => paper(row)?.roundTrip?.sd,
    signature_bytes: ofMeasured((row) => row.signatureBytes),
    published_signature_bytes: (row) => paper(row)?.signatureBytes,
    public_key_bytes: ofMeasured((row) => row.publicKeyBytes),
    estimated_gas: ofMeasured((row) => paperGas(row.calldata)),
    published_estimated_gas: (row) => paper(row)?.estimatedGas,
    eip7623_calldata_gas: ofMeasured((row) => calldataFloorGas(row.calldata)),
    transfer_gas: (row) => transferGas(row.algorithm, 'anchored', 'classical')?.later,
    enforced_transfer_gas: (row) => transferGas(row.algorithm, 'enforced')?.later,
    published_on_other_hardware: (row) => paper(row) && citation(publication),
    started_at: () => run.startedAt,
    preset: () => run.preset,
    warmups: () => plan.warmups,
    message_bytes: () => plan.messageBytes,
    machine: () => environment.machine,
    browser: () => environment.browser,
    platform: () => environment.platform,
    cores: () => environment.cores,
    memory_gib: () => environment.memoryGiB,
    cross_origin_isolated: () => `${environment.crossOriginIsolated}`,
    timer_tick_ms: () => environment.timerTickMs,
  }
  return Object.entries(figures).map(([label, value]) => ({ label, value }))
}
