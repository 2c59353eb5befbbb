import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { mkdtempSync, readdirSync, rmSync, statSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { text } from 'node:stream/consumers'
import { setTimeout } from 'node:timers/promises'
import { afterAll, expect, it, onTestFinished } from 'vitest'
import { ROOT } from '../docs/manual.ts'
import { fileStore } from './node.ts'

const scratch = mkdtempSync(join(tmpdir(), 'twofold-store-'))
afterAll(() => rmSync(scratch, { recursive: true }))

/** A process with `store` from the built package. */
function start(folder, code) {
  const script = `import { fileStore } from 'twofold/node'; const store = fileStore(process.argv[1]); ${code}`
  const child = spawn(process.execPath, ['--input-type=module', '--eval', script, folder], { cwd: ROOT })
  onTestFinished(() => void child.kill('SIGKILL'))
  return child
}

const firstLine = async ({ stdout }) => `${(await once(stdout, 'data'))[0]}`.trim()

it('keeps any key inside its folder, for its user alone', async () => {
  const folder = join(scratch, 'new', 'store')
  const store = fileStore(folder)
  expect(await store.get('../a')).toBeUndefined()
  await store.set('../a', 'é')
  expect([await fileStore(folder).get('../a'), readdirSync(join(folder, 'data'))]).toEqual(['é', ['..%2Fa.json']])
  expect([folder, join(folder, 'data/..%2Fa.json')].map((path) => statSync(path).mode & 0o077)).toEqual([0, 0])
  await expect(store.increment('../a')).rejects.toThrow('damaged')
  await store.delete('../a')
  expect(await store.increment('../a')).toBe(1)
})

it('gives no count twice and loses no locked change, with three processes', async () => {
  const folder = join(scratch, 'shared')
  const code = `await Promise.all(Array.from({ length: 15 }, async () => {
    console.log(await store.increment('count'))
    await store.lock(async () => store.set('sum', String(Number((await store.get('sum')) ?? 0) + 1)))
  }))`
  const printed = await Promise.all([1, 2, 3].map(() => text(start(folder, code).stdout)))
  const counts = printed.join('').trim().split('\n').map(Number)
  expect(counts.sort((a, b) => a - b)).toEqual(Array.from({ length: 45 }, (_, i) => i + 1))
  expect([await fileStore(folder).get('sum'), readdirSync(join(folder, 'runs'))]).toEqual(['45', []])
})

it('waits for a stopped holder of the lock, and goes on once it is killed, in a path too long for a socket', async () => {
  const folder = join(scratch, 'long '.repeat(30))
  const holder = start(
    folder,
    `await store.lock(async () => { console.log(await store.runs.current()); await new Promise(() => setInterval(Date, 1000)) })`,
  )
  const run = await firstLine(holder)
  holder.kill('SIGSTOP')
  const store = fileStore(folder)
  const turn = store.lock(async () => 'taken')
  expect(await Promise.race([turn, setTimeout(700, 'waiting')])).toBe('waiting')
  expect(await store.runs.standing(run)).toBe('running')
  holder.kill('SIGKILL')
  expect([await turn, await store.runs.standing(run)]).toEqual(['taken', 'interrupted'])
})

it.each([
  ['', 'finished'],
  ['process.exit(0)', 'finished'],
  ['process.exitCode = 1', 'interrupted'],
  ['throw new Error()', 'interrupted'],
  ['await new Promise(() => {})', 'interrupted'],
])('counts a run that ends with “%s” as %s', async (ending, standing) => {
  const folder = join(scratch, 'runs')
  const child = start(folder, `console.log(await store.runs.current()); ${ending}`)
  const [run] = await Promise.all([firstLine(child), once(child, 'exit')])
  expect(await fileStore(folder).runs.standing(run)).toBe(standing)
})
