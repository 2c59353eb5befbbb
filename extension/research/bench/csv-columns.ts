import { calldataFloorGas, paperGas } from '../measure/gas.ts'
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
    round_trip_mean_ms: ofMeasured((row) => roundTrip(row, 'mean')),
    published_round_trip_mean_ms: (row) => paper(row)?.roundTrip?.mean,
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
