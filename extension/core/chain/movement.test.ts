import { getAddress } from 'viem'
import { expect, test } from 'vitest'
import { movementId, netChanges, paymentId, postingOf, totals } from './movement.ts'

const [ME, A, B, TOKEN] = [...'123a'].map((digit) => getAddress(`0x${digit.repeat(40)}`))
const token = { address: TOKEN, symbol: 'T', name: 'Token', decimals: 6 }
const move = (from, to, amount, contract = null, tokenId?) => ({ from, to, amount, contract, tokenId })

test('a payment is the same whether it is reviewed, logged or in the history', () => {
  const logged = move(ME, A, 5n, TOKEN)
  const { party, ...posted } = postingOf(ME, logged, token)
  expect(posted).toEqual({ direction: 'out', amount: 5n, token })
  expect(paymentId({ to: A, amount: 5n, token })).toBe(paymentId(logged))
  expect(paymentId({ ...posted, to: party })).toBe(paymentId(logged))
  expect(paymentId({ to: A, amount: 5n, token: null })).toBe(paymentId(move(B, A, 5n)))
})

test('movements that differ in any one field are told apart', () => {
  const changes = [{}, { from: B }, { to: B }, { amount: 6n }, { contract: null }, { tokenId: 0n }]
  const ids = changes.map((change) => movementId({ ...move(ME, A, 5n, TOKEN), ...change }))
  expect(new Set(ids).size).toBe(changes.length)
})

test('totals keep the coin, a token and each NFT apart', () => {
  const [coin, some, nft] = [{ token: null }, { token }, { token, tokenId: 0n }]
  const quantities = [some, coin, nft, some, coin].map((asset, i) => ({ ...asset, amount: BigInt(i + 1) }))
  expect(totals(quantities)).toEqual([
    { ...some, amount: 5n },
    { ...coin, amount: 7n },
    { ...nft, amount: 3n },
  ])
})

test("net changes leave out others' movements and what comes out even", () => {
  const movements = [
    move(ME, A, 5n),
    move(B, ME, 2n),
    move(A, B, 9n),
    move(ME, ME, 4n, TOKEN),
    move(A, ME, 1n, TOKEN, 7n),
  ]
  expect(netChanges(ME, movements)).toEqual([
    { contract: null, amount: -3n },
    { contract: TOKEN, tokenId: 7n, amount: 1n },
  ])
})
