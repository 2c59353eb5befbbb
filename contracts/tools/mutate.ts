// `npm run mutate [-- <text>]`: takes each check of the accounts' contracts out in turn, in a scratch copy, and sees
// that a unit test fails. With a text, such as "v2/", only the checks whose line of the report holds it.
import { spawnSync } from 'node:child_process'
import { cpSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { numberToHex } from 'viem/utils'
import { contractsDir, foundryBinary } from './foundry.ts'
import { checksOf, SWITCHES, withSwitches, type Check } from './mutate-checks.ts'
import { PARTS_OF_V1 } from './mutate-v1.ts'
import { PARTS_OF_V2 } from './mutate-v2.ts'

const SHARED = [
  'foundry.toml',
  'tools/solc.cjs',
  'test/support',
  'v1/test/Vm.sol',
  'v1/test/support/Mocks.sol',
  'verifiers/reference/LmsReference.sol',
]

const original = (file: string): string => readFileSync(join(contractsDir, file), 'utf8')

const versions = Object.entries({ v1: PARTS_OF_V1, v2: PARTS_OF_V2 }).map(([folder, parts]) => {
  const checks = Object.entries(parts).flatMap(([name, marks]) => {
    const file = `${folder}/src/${name}`
    return checksOf(file, original(file), marks)
  })
  return { folder, checks, chosen: checks.filter(({ label }) => label.includes(process.argv[2] ?? '')) }
})

function prepare(scratch: string, folder: string, checks: readonly Check[]): void {
  for (const path of [...SHARED, `${folder}/src`, `${folder}/test/support`, `${folder}/test/account`]) {
    cpSync(join(contractsDir, path), join(scratch, path), { recursive: true })
  }
  writeFileSync(join(scratch, folder, 'src/Switches.sol'), SWITCHES)
  for (const file of new Set(checks.map((check) => check.file))) {
    writeFileSync(join(scratch, file), withSwitches(file, original(file), checks))
  }
}

/** A test that fails without the check of this number, or null if all pass. A compiler error is none, so it throws. */
function failingTest(scratch: string, number: number): string | null {
  const coinbase = numberToHex(number, { size: 20 })
  const env = { ...process.env, FOUNDRY_BLOCK_COINBASE: coinbase, FOUNDRY_FUZZ_RUNS: '8', NO_COLOR: '1' }
  const run = spawnSync(foundryBinary('forge'), ['test', '--fail-fast'], { cwd: scratch, env, encoding: 'utf8' })
  if (run.status === 0) return null
  const name = /^\[FAIL[^]*?\] (\w+)\(/m.exec(run.stdout)?.[1]
  if (!name) throw new Error(`forge did not get as far as a failing test:\n${run.stdout}${run.stderr}`)
  return name
}

const wanted = versions.filter(({ chosen }) => chosen.length > 0)
if (wanted.length === 0) throw new Error('No check matches that text.')

const root = mkdtempSync(join(tmpdir(), 'twofold-mutate-'))
try {
  symlinkSync(join(contractsDir, '../node_modules'), join(root, 'node_modules'), 'junction')
  for (const { folder, checks, chosen } of wanted) {
    console.log(`Compiling ${folder}, then removing ${chosen.length} checks, one at a time.`)
    const scratch = join(root, folder)
    prepare(scratch, folder, checks)
    const broken = failingTest(scratch, 0)
    if (broken) throw new Error(`${broken} fails with no check removed.`)
    let caught = 0
    for (const check of chosen) {
      const test = failingTest(scratch, checks.indexOf(check) + 1)
      console.log(test ? `caught    ${check.label}\n          by ${test}` : `SURVIVED  ${check.label}`)
      if (test) caught++
    }
    console.log(`${caught} of ${chosen.length} removals made a test fail.`)
    if (caught < chosen.length) process.exitCode = 1
  }
} finally {
  rmSync(root, { recursive: true, force: true })
}
