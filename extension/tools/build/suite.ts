// `npm test`: sets up, builds, and runs the contract, unit and browser tests. Every runner runs, whatever came before.
import { spawn, spawnSync } from 'node:child_process'
import { once } from 'node:events'
import { existsSync, readFileSync, rmSync } from 'node:fs'
import { stripVTControlCharacters } from 'node:util'
import { contractsDir, foundryBinary } from '../../../contracts/tools/foundry.ts'
import { gethObstacle, gethProgram } from '../cli/geth-program.ts'
import { forgeCounts, judged, playwrightCounts, summary, total, vitestCounts, type Counts } from './counts.ts'
import { inProject } from './paths.ts'
import { build } from './targets.ts'

async function contractTests(): Promise<Counts> {
  const forge = spawn(foundryBinary('forge'), ['test'], { cwd: contractsDir, stdio: ['ignore', 'pipe', 'inherit'] })
  let output = ''
  forge.stdout.on('data', (chunk) => (output += chunk)).pipe(process.stdout)
  const [code] = await once(forge, 'close')
  return judged(forgeCounts(stripVTControlCharacters(output)), code)
}

const report = inProject('test-results/report.json')

async function nodeRunner(args: string[], count: (json: string) => Counts): Promise<Counts> {
  rmSync(report, { force: true })
  const env = { ...process.env, PLAYWRIGHT_JSON_OUTPUT_FILE: report, TWOFOLD_EXTENSION: undefined }
  const [code] = await once(spawn(process.execPath, args, { cwd: inProject(), stdio: 'inherit', env }), 'close')
  return judged(existsSync(report) ? count(readFileSync(report, 'utf8')) : undefined, code)
}

const vitest = [
  'node_modules/vitest/vitest.mjs',
  'run',
  '--reporter=default',
  '--reporter=json',
  `--outputFile=${report}`,
]
const playwright = [
  'node_modules/@playwright/test/cli.js',
  'test',
  '-c',
  'e2e',
  '--project=daily',
  '--reporter=list,json',
]

const RUNNERS = {
  'Contract tests': contractTests,
  'Unit tests': () => nodeRunner(vitest, vitestCounts),
  'Browser tests': () => nodeRunner(playwright, playwrightCounts),
}

spawnSync(inProject('.ci/install-browsers'), { stdio: 'inherit' })
await build()
// Built here, so that no test spends its time limit on it.
const obstacle = gethObstacle()
if (obstacle) console.log(`▸ The tests on geth are skipped: ${obstacle}`)
else await gethProgram()
const results = []
for (const [title, run] of Object.entries(RUNNERS)) {
  console.log(`\n▸ ${title}`)
  const started = performance.now()
  results.push({ title, counts: await run(), seconds: Math.round((performance.now() - started) / 1000) })
}
console.log()
for (const { title, counts, seconds } of results)
  console.log(`${title}: ${counts.failed ? 'FAILED' : 'ok'} in ${seconds} s`)
const counts = total(results.map(({ counts }) => counts))
console.log(summary(counts))
process.exitCode = counts.failed ? 1 : 0
