import { expect, it } from 'vitest'
import { parsePayee } from './address.ts'
import { ALICE, BOB as TOKEN, refusal } from './test/support.ts'

it.each([
  [`ethereum:${TOKEN}@10/transfer?address=${ALICE}&uint256=2.5e6`, 10, 2_500_000n],
  [`ethereum:pay-${TOKEN.toLowerCase()}/transfer?uint256=7&amp;address=${ALICE}&value=0&gas=60000`, null, 7n],
  [`ethereum:${TOKEN}/transfer?address=${ALICE}`, null, null],
])('reads the token, the payee and the amount of %s', (link, chainId, amount) => {
  expect(parsePayee(link)).toEqual({ to: ALICE, chainId, asked: { token: TOKEN, amount } })
})

it('tells a request for the coin from an address that asks for nothing', () => {
  expect(parsePayee(`ethereum:${ALICE}?value=5`).asked).toEqual({ token: null, amount: 5n })
  expect(parsePayee(ALICE)).toEqual({ to: ALICE, chainId: null, asked: null })
})

it.each([
  ['no recipient', 'uint256=1'],
  ['two different recipients', `address=${ALICE}&address=${TOKEN}`],
  ['two different values', `address=${ALICE}&uint256=1&uint256=2`],
  ['smallest unit', `address=${ALICE}&uint256=2.5`],
  ['"value"', `address=${ALICE}&value=1`],
  ['"amount"', `address=${ALICE}&amount=1`],
])('refuses a token link with %s', (message, query) => {
  expect(refusal(() => parsePayee(`ethereum:${TOKEN}/transfer?${query}`))).toContain(message)
})
