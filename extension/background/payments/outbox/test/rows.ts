// Rows in the shape in which version 1 stored them, made from the exported payment in its fixture.
import { readFileSync } from 'node:fs'
import { fromJson } from '../../../../core/base/json.ts'

export const STORED = JSON.parse(
  readFileSync(new URL('../../../../tools/testing/fixtures/v1/storage.json', import.meta.url), 'utf8'),
)
export const EXPORTED = fromJson(STORED[`outbox.${JSON.parse(STORED.outbox)[0]}`])
export const HASH = `0x${'ab'.repeat(32)}`

const { account, action } = EXPORTED.request
const fees = { type: 'eip1559', maxPrice: 2n, tip: 1n }
const terms = { payer: EXPORTED.operation.keys.owner, gas: 90_000n, fees, maximum: 180_000n }
const attempt = { ...terms, hash: HASH, raw: '0x02', nonce: 0, cancels: false, sentAt: 1, delivery: 'accepted' }
const mined = { hash: HASH, receipt: { blockNumber: 5n, gasUsed: 21_000n, gasPrice: 1n, fee: 21_000n } }
const settled = { attempts: [{ ...attempt, raw: null }], settledAt: { number: 5n, hash: HASH, time: 1 } }

const operation = { ...EXPORTED, terms, cause: null, attempts: [attempt] }
const foreign = { ...operation, request: { type: 'foreign', account } }
const payload = { to: action.receiver, value: 7n, data: '0x' }
const plain = { ...operation, request: { type: 'plain', payload }, operation: null }
const refused = { ...attempt, delivery: 'refused', refusal: 'no' }

export const VERSION_1_ROWS = [
  { ...operation, operation: null, attempts: [], state: 'queued' },
  { ...foreign, attempts: [], state: 'queued', cause: 'waiting' },
  { ...plain, attempts: [], state: 'queued', cause: 'locked' },
  { ...operation, operation: null, attempts: [], state: 'unsent', detail: 'The fee rose.' },
  { ...foreign, attempts: [], state: 'unsent', detail: 'The fee rose.' },
  { ...operation, attempts: [], state: 'pending', cause: 'locked' },
  { ...operation, state: 'pending', cause: 'no-event' },
  { ...plain, state: 'pending' },
  EXPORTED,
  { ...operation, attempts: [], state: 'executable', cause: 'not-submitted', detail: 'It would fail.' },
  { ...operation, attempts: [refused], state: 'executable', cause: 'refused', detail: 'no' },
  { ...operation, ...mined, state: 'executable', cause: 'reverted' },
  { ...operation, state: 'executable', cause: 'ahead' },
  { ...foreign, state: 'executable', cause: 'nonce-used' },
  { ...plain, state: 'executable', cause: 'dropped' },
  { ...operation, ...settled, ...mined, state: 'done' },
  { ...foreign, ...settled, hash: HASH, state: 'done' },
  { ...plain, ...settled, ...mined, state: 'done' },
  { ...operation, ...settled, ...mined, cancellation: EXPORTED.operation, state: 'cancelled' },
  { ...operation, ...settled, ...mined, state: 'replaced' },
  { ...plain, ...settled, state: 'replaced', cause: 'nonce-used' },
  { ...operation, ...settled, state: 'expired' },
  { ...operation, ...settled, state: 'expired', cause: 'other-keys' },
  { ...plain, ...settled, ...mined, state: 'failed' },
].map((row, i) => ({ ...row, id: `${i}` }))

/** An operation's row in today's shape. */
export function rowIn(state: string, time = 0) {
  const row = VERSION_1_ROWS.find((it) => it.state === state)
  return { ...row, createdAt: time, shortfalls: [], settledAt: row.settledAt && { ...row.settledAt, time } }
}
