// `npm run mutate [-- <text>]`: removes each check of the account's contracts in turn, in a scratch copy, and sees that
// a test fails. With a text, only the checks whose line of the report holds it.
import { spawnSync } from 'node:child_process'
import { cpSync, mkdtempSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { contractsDir, foundryBinary } from './foundry.ts'
import { MUTATED_FILES, mutantsOf, type Mutant } from './mutate-checks.ts'

const root = mkdtempSync(join(tmpdir(), 'twofold-mutate-'))
const scratch = join(root, 'contracts')
const mutantDir = join(scratch, 'src/mutant')
const original = (file: string): string => readFileSync(join(contractsDir, 'src', file), 'utf8')
const label = ({ file, line, removed }: Mutant): string => `${file}:${line}  ${removed}`

/** The tests import types from src/ and deploy what is in src/mutant/, so that a mutant does not recompile them. */
function prepareScratch(): void {
  const copy = (from: string, to = from): void =>
    cpSync(join(contractsDir, from), join(scratch, to), { recursive: true })
  for (const path of ['foundry.toml', 'tools/solc.cjs', 'test/Vm.sol', 'test/support', 'test/account']) copy(path)
  for (const file of ['IAccount.sol', 'Keys.sol', 'Hashes.sol']) copy(`src/${file}`)
  for (const file of readdirSync(join(contractsDir, 'src'))) {
    if (file.endsWith('.sol')) copy(`src/${file}`, `src/mutant/${file}`)
  }
  symlinkSync(join(contractsDir, '../node_modules'), join(root, 'node_modules'), 'junction')
  for (const name of readdirSync(join(scratch, 'test'), { recursive: true, encoding: 'utf8' })) {
    if (!name.endsWith('.sol')) continue
    const path = join(scratch, 'test', name)
    writeFileSync(path, readFileSync(path, 'utf8').replaceAll('deployCode("src/', 'deployCode("src/mutant/'))
  }
}

/** The name of a test that fails, or null if all pass. A compiler error is no failing test, so it throws. */
function failingTest(): string | null {
  const env = { ...process.env, FOUNDRY_FUZZ_RUNS: '24', NO_COLOR: '1' }
  const run = spawnSync(foundryBinary('forge'), ['test', '--fail-fast'], { cwd: scratch, env, encoding: 'utf8' })
  if (run.status === 0) return null
  const name = /^\[FAIL[^]*?\] (\w+)\(/m.exec(run.stdout)?.[1]
  if (!name) throw new Error(`forge did not get as far as a failing test:\n${run.stdout}${run.stderr}`)
  return name
}

function survives(mutant: Mutant): boolean {
  const path = join(mutantDir, mutant.file)
  writeFileSync(path, mutant.source)
  const test = failingTest()
  writeFileSync(path, original(mutant.file))
  console.log(`${test ? 'caught  ' : 'SURVIVED'}  ${label(mutant)}${test ? `\n          by ${test}` : ''}`)
  return !test
}

try {
  const mutants = MUTATED_FILES.flatMap((file) => mutantsOf(file, original(file))).filter((mutant) =>
    label(mutant).includes(process.argv[2] ?? ''),
  )
  if (mutants.length === 0) throw new Error('No check matches that text.')
  console.log(`Removing ${mutants.length} checks, one at a time. Each takes a compilation.`)
  prepareScratch()
  const broken = failingTest()
  if (broken) throw new Error(`${broken} fails with no check removed.`)
  const survivors = mutants.filter(survives)
  console.log(`${mutants.length - survivors.length} of ${mutants.length} removals made a test fail.`)
  process.exitCode = survivors.length === 0 ? 0 : 1
} finally {
  rmSync(root, { recursive: true, force: true })
}
