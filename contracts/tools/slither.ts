// `npm run slither`: runs Slither on each version's sources, and fails if its findings are not those that were judged.
import { spawnSync } from 'node:child_process'
import { cpSync, existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { delimiter, dirname, join } from 'node:path'
import { cachePath, onceIn, run } from '../../wasm/build/system.ts'
import { contractsDir, foundryBinary } from './foundry.ts'
import { JUDGED } from './slither-judged.ts'

const VERSION = '0.11.6'

interface Finding {
  check: string
  impact: string
  description: string
}

async function slitherProgram(): Promise<string> {
  const folder = cachePath(`slither-${VERSION}`)
  await onceIn(folder, async () => {
    console.log(`Installing Slither ${VERSION} into ${folder} (once; it needs Python 3).`)
    await run('python3', ['-m', 'venv', folder])
    await run(join(folder, 'bin/pip'), ['install', `slither-analyzer==${VERSION}`])
  })
  return join(folder, 'bin/slither')
}

/** Slither gets a project of the usual shape, since in contracts/ it skips the accounts and does not say so. */
function findingsIn(program: string, folder: string): Finding[] {
  const scratch = mkdtempSync(join(tmpdir(), 'twofold-slither-'))
  try {
    cpSync(join(contractsDir, folder, 'src'), join(scratch, 'src'), { recursive: true })
    cpSync(join(contractsDir, '../node_modules/@openzeppelin'), join(scratch, 'lib/@openzeppelin'), { recursive: true })
    const settings = [
      '[profile.default]',
      `solc = ${JSON.stringify(join(contractsDir, 'tools/solc.cjs'))}`,
      'remappings = ["@openzeppelin/=lib/@openzeppelin/"]',
      'evm_version = "cancun"',
      'optimizer = true',
      'via_ir = true',
      'offline = true',
    ]
    writeFileSync(join(scratch, 'foundry.toml'), settings.join('\n'))
    const env = { ...process.env, PATH: `${dirname(foundryBinary('forge'))}${delimiter}${process.env.PATH}` }
    const args = ['.', '--exclude-dependencies', '--json', 'report.json']
    const { stderr } = spawnSync(program, args, { cwd: scratch, env, encoding: 'utf8' })
    const file = join(scratch, 'report.json')
    const report = existsSync(file) ? JSON.parse(readFileSync(file, 'utf8')) : null
    if (!report?.success) throw new Error(`Slither did not run to its end:\n${stderr}`)
    return (report.results.detectors ?? []) as Finding[]
  } finally {
    rmSync(scratch, { recursive: true, force: true })
  }
}

const program = await slitherProgram()
for (const folder of ['v1', 'v2'] as const) {
  const findings = findingsIn(program, folder)
  console.log(`${folder}: ${findings.length} findings`)
  for (const check of new Set([...findings.map((finding) => finding.check), ...Object.keys(JUDGED)])) {
    const found = findings.filter((finding) => finding.check === check)
    const expected = JUDGED[check]?.[folder] ?? 0
    if (found.length === expected) {
      if (expected > 0) console.log(`  ${expected} × ${check}: ${JUDGED[check]!.why}`)
      continue
    }
    console.log(`  NOT JUDGED  ${check}: found ${found.length}, and slither-judged.ts has ${expected}`)
    for (const { impact, description } of found) console.log(`    ${impact}: ${description.trim()}`)
    process.exitCode = 1
  }
}
