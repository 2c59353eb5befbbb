import { expect, it } from 'vitest'
import { feedLines } from './feed.ts'
import { headingOf } from './words.ts'

const [ME, FEE, BOB] = ['0xAccount', '0xFee', '0xBob']
const TOKEN = { address: '0xToken', symbol: 'T', name: '', decimals: 0 }

const posting = (direction, amount, party = BOB, token = null) => ({ direction, party, amount, token })

function row(block, hash, movements, rest = {}) {
  const usual = { kind: 'received', message: '', nonce: null, verdict: null }
  return { ...usual, id: `${block}.0`, hash, blockNumber: BigInt(block), time: block, movements, ...rest }
}

function entry(id, block, from, to, amount, rest = {}) {
  const summary = { title: 'Send', from, payments: [{ to, amount, token: null }], choice: from === ME ? {} : null }
  const receipt = block && { blockNumber: BigInt(block) }
  return { id, summary, receipt, state: 'done', owed: false, hash: id, hashes: [id], nonce: 0n, createdAt: 0, ...rest }
}

function shown(entries, rows, unlogged = 0n) {
  return feedLines(ME, entries, { rows, unlogged }, 8).map((line) => {
    const amounts = line.movements.map(({ direction, amount }) => (direction === 'in' ? amount : -amount))
    return [headingOf(line, (address) => address.slice(2), 'brief').title, ...amounts].join(' ')
  })
}

it('lists a payment once, whether the outbox, the history or both know it', () => {
  const repayment = { ...posting('out', 1n, FEE), kind: 'repayment' }
  const [sent, mined] = [entry('a', 5, ME, BOB, 7n), row(5, 'a', [posting('out', 7n), repayment], { nonce: 0n })]
  for (const lines of [shown([sent], []), shown([], [mined]), shown([sent], [mined])]) {
    expect(lines).toEqual(['To Bob -7'])
  }
  const spedUp = { ...sent, state: 'pending', receipt: null, hash: 'b', hashes: ['a', 'b'] }
  expect(shown([spedUp], [mined])).toEqual(['To Bob -7'])
})

it('orders by block whatever the clocks say, with what is under way on top', () => {
  const entries = [
    entry('open', null, ME, BOB, 1n, { state: 'queued' }),
    entry('a', 5, ME, BOB, 2n, { createdAt: 9e12 }),
    entry('unpaid', null, ME, BOB, 3n, { state: 'unsent', owed: true }),
    entry('refill', 9, BOB, FEE, 4n),
  ]
  const rows = [row(6, 'x', [posting('in', 5n)]), row(4, 'y', [posting('in', 6n)])]
  expect(shown(entries, rows)).toEqual(['To Bob -1', 'From Bob 5', 'To Bob -2', 'From Bob 6'])
})

it('shows what a call brought back, and the payment that took the nonce of another', () => {
  const swap = row(5, 'a', [posting('out', 7n), posting('in', 90n, BOB, TOKEN)], { nonce: 0n })
  expect(shown([entry('a', 5, ME, BOB, 7n)], [swap])).toEqual(['Swapped -7 90'])
  const replaced = entry('a', null, ME, BOB, 1n, { state: 'replaced', owed: true })
  expect(shown([replaced], [row(5, 'a', [posting('out', 2n)], { nonce: 0n })])).toEqual(['To Bob -2'])
})

it('counts a deposit once, before and after the account is created', () => {
  const [deposit, later] = [entry('d', 2, FEE, ME, 8n), entry('e', 9, FEE, ME, 1n)]
  const created = row(5, 'a', [posting('in', 11n, null)], { kind: 'created' })
  expect(shown([deposit], [], 8n)).toEqual(['Added funds 8'])
  expect(shown([deposit], [], 11n)).toEqual(['Added funds 8', 'Received 3'])
  expect(shown([later, deposit], [created])).toEqual(['Added funds 1', 'Added funds 8', 'Received 3'])
  expect(shown([deposit], [row(2, 'd', [posting('in', 8n, FEE)])], 3n)).toEqual(['Added funds 8', 'Received 3'])
})
