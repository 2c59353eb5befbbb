// `npm run gas [-- --write]`: measures gas under Osaka's rules on Anvil, and under Amsterdam's on geth. `--write` also
// refreshes the table of Osaka's figures that the extension holds.
import { writeFileSync } from 'node:fs'
import { inProject } from '../build/paths.ts'
import { build } from '../build/targets.ts'

const TABLE = 'extension/core/protocol/transfer-gas.json'

const options = process.argv.slice(2)
if (options.some((option) => option !== '--write')) throw new Error('Usage: npm run gas [-- --write]')

await build([])
// The report imports what the build has just written.
const figures = await (await import('./report.ts')).reportGas()

if (options.includes('--write')) {
  const lines = Object.entries(figures).map(
    ([id, { first, later }]) => `  "${id}": { "first": ${first}, "later": ${later} }`,
  )
  writeFileSync(inProject(TABLE), `{\n${lines.join(',\n')}\n}\n`)
  console.log(`\nWrote ${TABLE}.`)
}
