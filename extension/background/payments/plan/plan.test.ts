import { expect, it } from 'vitest'
import { blocker, join, NOTHING, shownBlocker, warning } from './plan.ts'
import { quoteAfter, quoted, requireCost } from './quote.ts'

const texts = (notices) => notices.map(({ text }) => text)

it('joins notices in order, and tells a queue or a throttle once', () => {
  const parts = [
    ['queued', 'waits'],
    ['throttled', '11,000 bytes'],
    ['lookalike', 'looks alike'],
    ['queued', 'waits'],
    ['queued', 'leaves 1 ETH'],
    ['throttled', '12,000 bytes'],
    ['lookalike', 'looks alike'],
  ].map(([code, text]) => warning({ code, text }))
  expect(texts(join(...parts).warnings)).toEqual([
    'waits',
    '11,000 bytes',
    'looks alike',
    'leaves 1 ETH',
    'looks alike',
  ])
})

it.each([
  [['balance', 'will-fail', 'fee'], 'balance'],
  [['balance', 'decimals', 'will-fail'], 'decimals'],
  [['decimals', 'balance', 'contracts', 'too-large'], 'contracts'],
  [['backup', 'contracts-impossible'], 'contracts-impossible'],
])('of the blockers %j shows %s', (codes, shown) => {
  expect(shownBlocker(join(...codes.map((code) => blocker({ code, text: '' })))).code).toBe(shown)
})

it('keeps what was found before the node refused to price a transaction', async () => {
  const refusal = new Error('refused')
  const [early, late] = ['early', 'late'].map((text) => blocker({ code: 'will-fail', text }))
  const quote = await quoteAfter(early, quoted(late, Promise.reject(refusal)))
  expect(texts(quote.found.blockers)).toEqual(['early', 'late'])
  expect(() => requireCost(quote)).toThrow(refusal)
  expect(await quoteAfter(NOTHING, Promise.reject(refusal))).toEqual({ found: NOTHING, error: refusal })
})
