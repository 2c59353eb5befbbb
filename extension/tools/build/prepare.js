// npm runs this before it packs the project or installs it from git, where dist/ must be built. It also runs it after
// a plain `npm install` in a checkout, which should not take minutes.
import { fileURLToPath } from 'node:url'
import { resolve, sep } from 'node:path'

const { npm_command: command, INIT_CWD: calledFrom = '.' } = process.env
const inCheckout = `${resolve(calledFrom)}${sep}`.startsWith(fileURLToPath(new URL('../../..', import.meta.url)))

if (!inCheckout || command === 'pack' || command === 'publish') {
  process.argv.push(fileURLToPath(new URL('index.ts', import.meta.url)))
  await import('./run.js')
}
