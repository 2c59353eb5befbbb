import { deployContracts } from '../../extension/chain/deploy.ts'
import { choiceId, KEY_CHOICES, signedAlgorithm } from '../../extension/protocol/choice.ts'
import { PARAMETER_SETS } from '../../extension/protocol/expanded-key-layout.ts'
import { RAIHAN } from '../../extension/research/published/raihan.ts'
import { startAnvil, type Anvil } from '../../extension/testing/anvil.ts'
import { range } from '../generator/words.ts'
import { gasByStage, measureTransfers, measureVerify, type TransferGas } from './gas-measure.ts'

/** ETHDILITHIUM's published figures at commit d46aa70, with the expanded key in calldata. 1,760,000 is approximate. */
const RECORDS = { execution: [1_006_093, 1_198_467, 1_633_524], transaction: [1_332_382, 1_760_000, 2_584_979] }
const SIGNATURES = 20

const sum = (values: Iterable<number>) => [...values].reduce((a, b) => a + b, 0)

/** Markdown that reads in a terminal too: a column of labels, then figures. */
function printTable(title: string, header: string[], rows: (string | number)[][]): void {
  const cells = [header, ...rows].map((row) => row.map((cell) => cell.toLocaleString('en-US')))
  const widths = header.map((_, column) => Math.max(...cells.map((row) => row[column]!.length)))
  const rule = widths.map((width, i) => (i === 0 ? '' : ':').padStart(width, '-'))
  const pad = (cell: string, i: number) => (i === 0 ? cell.padEnd(widths[i]!) : cell.padStart(widths[i]!))
  const lines = cells.toSpliced(1, 0, rule).map((row) => `| ${row.map(pad).join(' | ')} |`)
  console.log(`\n## ${title}\n\n${lines.join('\n')}`)
}

async function reportVerify(anvil: Anvil): Promise<void> {
  const results = []
  for (const set of PARAMETER_SETS) {
    const runs = []
    for (const seed of range(SIGNATURES)) runs.push(await measureVerify(anvil, set, seed))
    runs.sort((a, b) => a.transaction - b.transaction)
    const middle = runs[SIGNATURES / 2]!
    const stages = await gasByStage(anvil, set, middle)
    results.push({ ...middle, least: runs[0]!.transaction, most: runs.at(-1)!.transaction, stages })
  }
  const names = PARAMETER_SETS.map(({ name }) => name)
  const executions = results.map(({ stages }) => sum(stages.values()))
  const saving = (gas: number, record: number) => `${Math.round(100 * (1 - gas / record))}%`
  printTable(
    `One verify transaction (the median of ${SIGNATURES} keys and signatures)`,
    ['', ...names],
    [
      ['Transaction', ...results.map(({ transaction }) => transaction)],
      ['Least', ...results.map(({ least }) => least)],
      ['Most', ...results.map(({ most }) => most)],
      ['ETHDILITHIUM, transaction', ...RECORDS.transaction],
      ['Saving', ...results.map(({ transaction }, i) => saving(transaction, RECORDS.transaction[i]!))],
      ['Execution', ...executions],
      ['ETHDILITHIUM, execution', ...RECORDS.execution],
      ['Saving', ...executions.map((gas, i) => saving(gas, RECORDS.execution[i]!))],
    ],
  )
  const columns = results.map(({ stages }) => stages)
  const stageRows = [...columns[0]!]
    .sort(([, a], [, b]) => b - a)
    .map(([name]) => [name, ...columns.map((gas) => gas.get(name)!)])
  printTable(
    'The same transaction by stage',
    ['', ...names],
    [
      ['21,000 and calldata', ...results.map(({ base }) => base)],
      ...stageRows,
      ['Up to the calldata floor', ...results.map(({ base, floor }, i) => Math.max(0, floor - base - executions[i]!))],
    ],
  )
}

async function reportTransfers(anvil: Anvil): Promise<Record<string, TransferGas>> {
  const figures: Record<string, TransferGas> = {}
  const rows = []
  for (const choice of KEY_CHOICES) {
    const { first, later } = (figures[choiceId(choice)] = await measureTransfers(anvil, choice))
    rows.push([choiceId(choice), first, later, RAIHAN.rows[signedAlgorithm(choice)]!.estimatedGas!])
  }
  printTable('Transfers', ['Configuration', 'First', 'Later', "Paper's estimate"], rows)
  return figures
}

/** Prints the report as it is measured, and returns the gas of a transfer in each configuration. */
export async function reportGas(): Promise<Record<string, TransferGas>> {
  const anvil = await startAnvil()
  try {
    await deployContracts(anvil.client)
    await reportVerify(anvil)
    return await reportTransfers(anvil)
  } finally {
    await anvil.stop()
  }
}
