import { expect, it } from 'vitest'
import { findName } from './name.ts'

const ADDRESS = `0x${'1'.repeat(40)}` as const

it.each([
  [' “alice.eth”\u200b\n', 'alice.eth', ADDRESS],
  ['pay.shop.example', 'pay.shop.example', ADDRESS],
  ['base:alice.eth', 'alice.eth', `base:${ADDRESS}`],
  ['ethereum:alice.eth@1?value=1e18', 'alice.eth', `ethereum:${ADDRESS}@1?value=1e18`],
  ['ethereum:0x22/transfer?address=a.eth&uint256=5', 'a.eth', `ethereum:0x22/transfer?address=${ADDRESS}&uint256=5`],
])('finds the name in %j', (text, name, replaced) => {
  const found = findName(text)
  expect([found.name, found.withAddress(ADDRESS)]).toEqual([name, replaced])
})

it.each([ADDRESS, '1.25', 'alice', 'alice@mail.example', 'https://alice.eth', 'ethereum:pay-alice.eth'])(
  'finds none in %j',
  (text) => expect(findName(text)).toBeNull(),
)
