// `npm run build`, or `npm run build -- --out <folder> --only popup,background` for a quick part of the extension.
import { resolve } from 'node:path'
import { parseArgs } from 'node:util'
import { buildChrome, ENTRIES, type Entry } from './extension.ts'

const { values } = parseArgs({ options: { out: { type: 'string' }, only: { type: 'string' } } })

if (values.out) {
  const entries = (values.only?.split(',') ?? ENTRIES) as Entry[]
  const unknown = entries.find((entry) => !ENTRIES.includes(entry))
  if (unknown !== undefined) throw new Error(`"${unknown}" is no entry. Choose from: ${ENTRIES.join(', ')}.`)
  await buildChrome(resolve(values.out), entries)
} else {
  if (values.only) throw new Error('--only needs --out, since dist/ holds whole builds only.')
  await (await import('./targets.ts')).build()
}
