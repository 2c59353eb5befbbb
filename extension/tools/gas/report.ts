import { range } from '../../../contracts/verifiers/generator/words.ts'
import { PARAMETER_SETS, type ParameterSet } from '../../../contracts/verifiers/layout.ts'
import { choiceId, DEFAULT_CHOICE, KEY_CHOICES, signedAlgorithm } from '../../core/protocol/choice.ts'
import { RAIHAN } from '../../research/published/raihan.ts'
import { VERSION_2 } from '../../core/protocol/v2.ts'
import { gethObstacle } from '../cli/geth-program.ts'
import { startAnvil, type Anvil } from '../testing/anvil.ts'
import { startGeth } from '../testing/geth.ts'
import { expressByPart, measureVersion2, median } from './express.ts'
import {
  gasByStage,
  measureDeployments,
  measurePlainTransfers,
  measureTransfers,
  measureVerify,
  type Chain,
  type TransferGas,
  type VerifyGas,
} from './measure.ts'

/** ETHDILITHIUM's published figures at commit d46aa70, with the expanded key in calldata. 1,760,000 is approximate. */
const RECORDS = { execution: [1_006_093, 1_198_467, 1_633_524], transaction: [1_332_382, 1_760_000, 2_584_979] }
const SIGNATURES = 20
const EXPRESS_PAYMENTS = 101

/** The chains that are measured, by the name of their fork. Osaka's is always there. */
type Forks = Record<string, Chain> & { Osaka: Anvil }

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

/** From the cheapest to the dearest. */
async function verifications(chain: Chain, set: ParameterSet): Promise<VerifyGas[]> {
  const runs = []
  for (const seed of range(SIGNATURES)) runs.push(await measureVerify(chain, set, seed))
  return runs.sort((a, b) => a.transaction - b.transaction)
}

async function reportVerify({ Osaka: anvil, ...others }: Forks): Promise<void> {
  const otherRows = []
  for (const [fork, chain] of Object.entries(others)) {
    const medians = []
    for (const set of PARAMETER_SETS) medians.push((await verifications(chain, set))[SIGNATURES / 2]!.transaction)
    otherRows.push([`Transaction under ${fork}`, ...medians])
  }
  const results = []
  for (const set of PARAMETER_SETS) {
    const runs = await verifications(anvil, set)
    const middle = runs[SIGNATURES / 2]!
    const stages = await gasByStage(anvil, set, middle)
    results.push({ ...middle, least: runs[0]!.transaction, most: runs.at(-1)!.transaction, stages })
  }
  const names = PARAMETER_SETS.map(({ name }) => name)
  const executions = results.map(({ stages }) => sum(stages.values()))
  const saving = (gas: number, record: number) => `${Math.round(100 * (1 - gas / record))}%`
  printTable(
    `One verify transaction under Osaka (the median of ${SIGNATURES} keys and signatures)`,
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
      ...otherRows,
    ],
  )
  const columns = results.map(({ stages }) => stages)
  const stageRows = [...columns[0]!]
    .sort(([, a], [, b]) => b - a)
    .map(([name]) => [name, ...columns.map((gas) => gas.get(name)!)])
  printTable(
    'The same transaction under Osaka, by stage',
    ['', ...names],
    [
      ['21,000 and calldata', ...results.map(({ base }) => base)],
      ...stageRows,
      ['Up to the calldata floor', ...results.map(({ base, floor }, i) => Math.max(0, floor - base - executions[i]!))],
    ],
  )
}

async function reportDeployments(forks: Forks): Promise<void> {
  const columns = await Promise.all(Object.values(forks).map(measureDeployments))
  const rows = [...columns[0]!.keys()].map((name) => [name, ...columns.map((gas) => gas.get(name)!)])
  const total = ['All', ...columns.map((gas) => sum(gas.values()))]
  printTable('Deploying the shared contracts', ['Contract', ...Object.keys(forks)], [...rows, total])
}

async function reportTransfers(forks: Forks): Promise<Record<string, TransferGas>> {
  const onEach = (measure: (chain: Chain) => Promise<TransferGas>) => Promise.all(Object.values(forks).map(measure))
  const cells = (measured: TransferGas[]) => measured.flatMap(({ first, later }) => [first, later])
  const underOsaka: Record<string, TransferGas> = {}
  const rows = []
  for (const choice of KEY_CHOICES) {
    const measured = await onEach((chain) => measureTransfers(chain, choice))
    underOsaka[choiceId(choice)] = measured[0]!
    rows.push([choiceId(choice), ...cells(measured), RAIHAN.rows[signedAlgorithm(choice)]!.estimatedGas!])
  }
  rows.push(['A plain transfer', ...cells(await onEach(measurePlainTransfers)), ''])
  const columns = Object.keys(forks).flatMap((fork) => [`${fork}, first`, `${fork}, later`])
  printTable('Transfers of version 1', ['Configuration', ...columns, "Paper's estimate"], rows)
  return underOsaka
}

async function reportVersion2(forks: Forks): Promise<Record<string, TransferGas & { express: number }>> {
  const underOsaka: Record<string, TransferGas & { express: number }> = {}
  for (const choice of VERSION_2.choices) {
    const isDefault = choiceId(choice) === choiceId(DEFAULT_CHOICE)
    const count = isDefault ? EXPRESS_PAYMENTS : 5
    const measured = await Promise.all(Object.values(forks).map((chain) => measureVersion2(chain, choice, count)))
    const { first, later, express } = measured[0]!
    underOsaka[choiceId(choice)] = { first, later, express: median(express).gas }
    printTable(
      `Transfers of version 2 with ${choice.algorithm}`,
      ['', ...Object.keys(forks)],
      [
        ['First: creates the account, registers the device', ...measured.map(({ first }) => first)],
        ['Full, registers a further device', ...measured.map(({ later }) => later)],
        ['Full', ...measured.map(({ full }) => full)],
        [`Express, median of ${count}`, ...measured.map(({ express }) => median(express).gas)],
        ['Express, least', ...measured.map(({ express }) => express[0]!.gas)],
        ['Express, most', ...measured.map(({ express }) => express.at(-1)!.gas)],
      ],
    )
    if (!isDefault) continue
    const parts = [...(await expressByPart(forks.Osaka, median(express)))].sort(([, a], [, b]) => b - a)
    printTable('The median Express payment under Osaka, by part', ['', 'Gas'], parts)
  }
  return underOsaka
}

/** Prints the report as it is measured. It returns, for each contract version, the gas of its transfers under Osaka. */
export async function reportGas(): Promise<Record<string, TransferGas>[]> {
  const obstacle = gethObstacle()
  if (obstacle) console.log(`\nAmsterdam is not measured: ${obstacle}`)
  const geth = obstacle ? null : await startGeth({ fork: 'amsterdam' })
  const anvil = await startAnvil()
  const forks: Forks = geth ? { Osaka: anvil, Amsterdam: geth } : { Osaka: anvil }
  try {
    await reportDeployments(forks)
    await reportVerify(forks)
    return [await reportTransfers(forks), await reportVersion2(forks)]
  } finally {
    await Promise.all([anvil.stop(), geth?.stop()])
  }
}
