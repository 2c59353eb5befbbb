// `npm run gas [-- --write]`: measures gas under Osaka's rules on Anvil, and under Amsterdam's on geth. `--write` also
// refreshes the tables of Osaka's figures that the extension holds.
import { writeFileSync } from 'node:fs'
import { inProject } from '../build/paths.ts'
import { build } from '../build/targets.ts'

const TABLES = ['extension/core/protocol/transfer-gas.json', 'extension/core/protocol/v2-gas.json']

const options = process.argv.slice(2)
if (options.some((option) => option !== '--write')) throw new Error('Usage: npm run gas [-- --write]')

await build([])
// The report imports what the build has just written.
const figures = await (await import('./report.ts')).reportGas()

if (options.includes('--write')) {
  for (const [i, table] of TABLES.entries()) {
    const lines = Object.entries(figures[i]!).map(([id, row]) => {
      const cells = Object.entries(row).map(([occasion, gas]) => `"${occasion}": ${gas}`)
      return `  "${id}": { ${cells.join(', ')} }`
    })
    writeFileSync(inProject(table), `{\n${lines.join(',\n')}\n}\n`)
    console.log(`Wrote ${table}.`)
  }
}
