// `npm run bench`: drives the benchmark page in headless Chromium. Markdown goes to stdout, all else to stderr.
import { Console } from 'node:console'
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { cpus, loadavg } from 'node:os'
import { join } from 'node:path'
import { parseArgs } from 'node:util'
import { errorText } from '../../extension/pages/ui/format.ts'
import { formOf, planOf } from '../../extension/research/bench/form.ts'
import { resolvePlan } from '../../extension/research/measure/plan.ts'
import { findPreset, PRESETS, presetSlug, type PresetId } from '../../extension/research/measure/presets.ts'
import { engineRatios, missesTarget } from '../../extension/research/measure/ratios.ts'
import { isMeasured } from '../../extension/research/measure/row.ts'
import { CONTENDERS } from '../../extension/research/schemes/catalogue.ts'
import { inProject } from '../../extension/tools/build/paths.ts'
import { launchExtension } from '../support/extension.ts'
import { watchMemory } from './memory.ts'
import { choose, exportedRun, runToEnd, type Settings } from './page.ts'
import { MEMORY_LIMIT_BYTES, report, type Outcome } from './report.ts'

const USAGE = `Usage: npm run bench -- [preset...] [options]

Presets: ${Object.keys(PRESETS).map(presetSlug).join(', ')}. Default: engines.

  --schemes a,b       the rows of the custom preset; --list prints their ids
  --warmups n         in place of the preset's own
  --runs n
  --message-bytes n
  --seconds n         end each row after about this long
  --out folder        also save each run as <preset>.json, which the lab can import
  --check             fail if a speed-up misses its target, or memory passes its limit
  --docs              write the engines run into docs/benchmarks.md
`

function readArguments() {
  const [text, flag] = [{ type: 'string' }, { type: 'boolean' }] as const
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: {
      ...{ schemes: text, warmups: text, runs: text, 'message-bytes': text, seconds: text, out: text },
      ...{ check: flag, docs: flag, list: flag, help: flag },
    },
  })
  const { warmups, runs, 'message-bytes': messageBytes, seconds } = values
  const schemes = values.schemes
    ?.split(',')
    .map((id) => id.trim())
    .filter(Boolean)
  const settings = Object.fromEntries(
    Object.entries({ schemes, warmups, runs, messageBytes, seconds }).filter(([, value]) => value !== undefined),
  )
  const presets = (positionals.length > 0 ? positionals : [schemes ? 'custom' : 'engines']).map((name) => {
    const preset = findPreset(name)
    if (!preset) throw new Error(`There is no preset named “${name}”.`)
    if (schemes && preset !== 'custom') throw new Error('--schemes goes with the custom preset only.')
    resolvePlan(planOf({ ...formOf(PRESETS[preset].plan), ...settings }), CONTENDERS)
    return preset
  })
  if (values.docs && !presets.includes('engines')) throw new Error('--docs needs the engines preset.')
  return { ...values, presets, settings }
}

/** Each preset gets a new browser, so that the peak memory is its own. */
async function measure(preset: PresetId, settings: Settings): Promise<Outcome> {
  console.log(`▸ ${PRESETS[preset].name}`)
  // A spinning indicator would take processor time from the measurement.
  const extension = await launchExtension({ context: { reducedMotion: 'reduce' } })
  try {
    const page = await extension.open('bench')
    const peak = await watchMemory(extension.context)
    await choose(page, preset, settings)
    await runToEnd(page, (estimate) => console.log(`  ${estimate}`))
    const ended = Date.now()
    await page.getByLabel('This machine').fill(cpus()[0]?.model.trim() ?? '')
    const run = await exportedRun(page)
    return { preset, run, seconds: (ended - Date.parse(run.startedAt)) / 1000, peakBytes: peak() }
  } finally {
    await extension.close()
  }
}

function writeDocs(figures: string): void {
  const path = inProject('docs/benchmarks.md')
  const marked = /(?<=<!-- figures -->\n)[^]*?(?=<!-- end of figures -->)/
  const page = readFileSync(path, 'utf8')
  if (!marked.test(page)) throw new Error('docs/benchmarks.md has lost the two comments that enclose its figures.')
  writeFileSync(
    path,
    page.replace(marked, () => `\n${figures}\n`),
  )
}

async function main({ presets, settings, out, check, docs }: ReturnType<typeof readArguments>): Promise<void> {
  globalThis.console = new Console(process.stderr)
  if (loadavg()[0]! > cpus().length / 2) console.log('This machine is busy, so the figures will be noisy.')
  if (!process.env.TWOFOLD_EXTENSION)
    await (await import('../../extension/tools/build/targets.ts')).build(['extension'])
  for (const preset of presets) {
    const outcome = await measure(preset, settings)
    const { run, peakBytes = 0 } = outcome
    process.stdout.write(`\n${report(outcome)}`)
    if (docs && preset === 'engines') writeDocs(report(outcome))
    if (out) {
      mkdirSync(out, { recursive: true })
      writeFileSync(join(out, `${preset}.json`), `${JSON.stringify(run, null, 2)}\n`)
    }
    const missed = engineRatios(run.rows).some(missesTarget) || peakBytes > MEMORY_LIMIT_BYTES
    if (!run.rows.every(isMeasured) || (check && missed)) process.exitCode = 1
  }
}

let options: ReturnType<typeof readArguments>
try {
  options = readArguments()
} catch (error) {
  console.error(`${errorText(error)}\n\n${USAGE}`)
  process.exit(2)
}
if (options.help) console.log(USAGE)
else if (options.list) for (const { id, implementation } of CONTENDERS) console.log(id.padEnd(40) + implementation)
else await main(options)
