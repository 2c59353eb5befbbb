import fc from 'fast-check'
import { expect, it } from 'vitest'
import { TwofoldError } from '../core/base/errors.ts'
import { measureSchemes } from './measure/measure.ts'
import { MAX_RUN_BYTES, readRun } from './run-file.ts'

const plan = { schemes: ['Ed25519', 'ML-DSA-44@prepared'], warmups: 0, runs: 2, messageBytes: 32 }
const measured = await measureSchemes(plan)
const run = {
  format: 'twofold-benchmark',
  version: 1,
  startedAt: '2026-01-31T12:00:00.000Z',
  preset: 'custom',
  complete: true,
  environment: {
    browser: 'B 1',
    platform: 'P',
    userAgent: '',
    machine: 'Café',
    crossOriginIsolated: true,
    timerTickMs: 0.005,
  },
  plan,
  rows: [
    ...measured,
    { id: 'X', algorithm: 'X', family: 'X', implementation: 'X', level: 1, status: 'failed', error: 'No.' },
  ],
}
const text = JSON.stringify(run, null, 2)

function edited(change) {
  const copy = structuredClone(run)
  change(copy)
  return JSON.stringify(copy)
}

it.each([
  ['as exported', text],
  ['with a byte order mark and CRLF', Buffer.from(`\ufeff${text.replaceAll('\n', '\r\n')}\r\n`)],
  ['with a space in its time', text.replace('31T12', '31 12')],
  ['with fields of its owner’s', edited((run) => (run.note = run.rows[0].note = 'mine'))],
])('reads a run %s', (_, file) => {
  expect(readRun(file)).toEqual(run)
})

it.each([
  ['is empty', ' \n'],
  ['too large', text + ' '.repeat(MAX_RUN_BYTES)],
  ['not a JSON object', '"id","algorithm"\r\n'],
  ['not UTF-8 text', Buffer.from(`\ufeff${text}`, 'utf16le')],
  ['not UTF-8 text', Buffer.from(text, 'latin1')],
  ['cut short', text.slice(0, 500)],
  ['not a benchmark run', `{"a":${'['.repeat(200_000)}${']'.repeat(200_000)}}`],
  ['"version" is not the number 1', edited((run) => (run.version = 2))],
  ['rows[0].verify.mean must be a number', edited((run) => (run.rows[0].verify.mean = '0,5'))],
  ['rows[0].verify.sd must be a number from 0', edited((run) => (run.rows[0].verify.sd = -1))],
  ['rows[0].sign.mean must be more than 0', edited((run) => (run.rows[0].sign.mean = 0))],
  ['rows[1].verify must be an object', edited((run) => delete run.rows[1].verify)],
  ['rows[2].status must be', edited((run) => (run.rows[2].status = 'fine'))],
  ['startedAt must be a time', edited((run) => (run.startedAt = '01/02/2026'))],
  ['two rows for Ed25519', edited((run) => run.rows.push(run.rows[0]))],
  ['at most 500', edited((run) => (run.rows = Array(501).fill(run.rows[2])))],
])('says: %s', (message, file) => {
  expect(() => readRun(file)).toThrow(message)
})

it('answers any value in any field with a run or a message for the user', () => {
  const places = [
    (run) => run,
    (run) => run.environment,
    (run) => run.plan,
    (run) => run.rows,
    (run) => run.rows[0],
    (run) => run.rows[0].verify,
  ]
  const property = fc.property(fc.constantFrom(...places), fc.nat(), fc.jsonValue(), (place, index, value) => {
    const file = edited((run) => {
      const keys = Object.keys(place(run))
      place(run)[keys[index % keys.length]] = value
    })
    try {
      return readRun(file).rows.every((row) => row.status === 'failed' || row.verify.mean > 0)
    } catch (error) {
      return error instanceof TwofoldError && !error.message.includes('Invalid')
    }
  })
  fc.assert(property, { seed: 1, numRuns: 500 })
})
