// Runs each example of the manual as it is printed, against the built package and a chain of its own.
import { execFile } from 'node:child_process'
import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { promisify } from 'node:util'
import { afterAll, beforeAll, expect, it } from 'vitest'
import project from '../../../package.json'
import { deployContracts } from '../../core/chain/deploy.ts'
import { parsePayees } from '../../core/input/payees.ts'
import { deriveKeys } from '../../core/protocol/derive.ts'
import { testAccount } from '../testing/accounts.ts'
import { FUNDER_KEY, startAnvil } from '../testing/anvil.ts'
import { PAGES, ROOT } from './manual.ts'

const PHRASE = `${'test '.repeat(11)}junk`

const store = mkdtempSync(join(tmpdir(), 'twofold-store-'))
let anvil, env
beforeAll(async () => {
  anvil = await startAnvil()
  await deployContracts(anvil.client)
  const account = await testAccount(anvil, await deriveKeys(PHRASE, { index: 1 }))
  env = {
    PATH: process.env.PATH,
    STORE: store,
    PHRASE,
    FUNDED_KEY: FUNDER_KEY,
    TWOFOLD_PRIVATE_KEY: FUNDER_KEY,
    TWOFOLD_RPC: anvil.url,
    url: anvil.url,
    hash: await account.pay(),
  }
})
afterAll(async () => {
  await anvil.stop()
  rmSync(store, { recursive: true })
})

/** Fails unless the program exits with 0. In the project's root, Node resolves `twofold` to the built package. */
const output = async (program, ...args) => (await promisify(execFile)(program, args, { cwd: ROOT, env })).stdout

const RUNNERS = {
  async js(code) {
    const printed = await output(process.execPath, '--input-type=module', '--eval', code)
    const promised = [...code.matchAll(/^console\.log\(.*\) \/\/ (.+)$/gm)].map(([, line]) => line)
    if (promised.length) expect(printed.trim().split('\n')).toEqual(promised)
    else expect(printed).toMatch(/ML-DSA-65/)
  },
  // `npm start` and `npm test` cannot run inside the suite, so for npm it is only checked that the script exists.
  async sh(code) {
    const stubs = `twofold() { node ${project.bin.twofold} "$@"; }; npm() { grep '"'$1'":' package.json; }`
    expect(await output('sh', '-ec', `${stubs}\n${code}`)).not.toBe('')
  },
  csv(code) {
    expect(parsePayees(code, { symbol: 'ETH', decimals: 18 })).toHaveLength(code.trim().split('\n').length - 1)
  },
}

// A `text` block defines a format, and is no program.
const examples = PAGES.flatMap(({ blocks }) => blocks).filter(({ language }) => language !== 'text')

it.each(examples)('runs a $language example of $path', async ({ language, code }) => {
  expect(Object.keys(RUNNERS)).toContain(language)
  await RUNNERS[language](code)
})
