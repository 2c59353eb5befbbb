// `npm run mutate [-- <text>]`: takes each check of the account's contracts out in turn, in a scratch copy, and sees
// that a unit test fails. With a text, only the checks whose line of the report holds it.
import { spawnSync } from 'node:child_process'
import { cpSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { numberToHex } from 'viem/utils'
import { contractsDir, foundryBinary } from './foundry.ts'
import { CHECKED_FILES, checksOf, SWITCHES, withSwitches } from './mutate-checks.ts'

const SOURCES = 'v1/src'
const original = (file: string): string => readFileSync(join(contractsDir, SOURCES, file), 'utf8')
const checks = CHECKED_FILES.flatMap((file) => checksOf(file, original(file)))
const chosen = checks.filter(({ label }) => label.includes(process.argv[2] ?? ''))
if (chosen.length === 0) throw new Error('No check matches that text.')

const root = mkdtempSync(join(tmpdir(), 'twofold-mutate-'))
const scratch = join(root, 'contracts')

function prepareScratch(): void {
  const tests = ['test/support', 'v1/test/Vm.sol', 'v1/test/support', 'v1/test/account']
  for (const path of ['foundry.toml', 'tools/solc.cjs', SOURCES, ...tests]) {
    cpSync(join(contractsDir, path), join(scratch, path), { recursive: true })
  }
  symlinkSync(join(contractsDir, '../node_modules'), join(root, 'node_modules'), 'junction')
  writeFileSync(join(scratch, SOURCES, 'Switches.sol'), SWITCHES)
  for (const file of CHECKED_FILES)
    writeFileSync(join(scratch, SOURCES, file), withSwitches(file, original(file), checks))
}

/** A test that fails without the check of this number, or null if all pass. A compiler error is none, so it throws. */
function failingTest(number: number): string | null {
  const coinbase = numberToHex(number, { size: 20 })
  const env = { ...process.env, FOUNDRY_BLOCK_COINBASE: coinbase, FOUNDRY_FUZZ_RUNS: '8', NO_COLOR: '1' }
  const run = spawnSync(foundryBinary('forge'), ['test', '--fail-fast'], { cwd: scratch, env, encoding: 'utf8' })
  if (run.status === 0) return null
  const name = /^\[FAIL[^]*?\] (\w+)\(/m.exec(run.stdout)?.[1]
  if (!name) throw new Error(`forge did not get as far as a failing test:\n${run.stdout}${run.stderr}`)
  return name
}

try {
  console.log(`Compiling, then removing ${chosen.length} checks, one at a time.`)
  prepareScratch()
  const broken = failingTest(0)
  if (broken) throw new Error(`${broken} fails with no check removed.`)
  let caught = 0
  for (const check of chosen) {
    const test = failingTest(checks.indexOf(check) + 1)
    console.log(test ? `caught    ${check.label}\n          by ${test}` : `SURVIVED  ${check.label}`)
    if (test) caught++
  }
  console.log(`${caught} of ${chosen.length} removals made a test fail.`)
  process.exitCode = caught === chosen.length ? 0 : 1
} finally {
  rmSync(root, { recursive: true, force: true })
}
