import fc from 'fast-check'
import { bytesToHex, getAddress, maxUint256, zeroAddress } from 'viem'
import { describe, expect, it } from 'vitest'
import { describeVectors } from '../../tools/testing/vectors.ts'
import { parseAddress, parseRecipient } from './address.ts'
import { parseChainId } from './chain-id.ts'
import { findLookalike } from './lookalike.ts'
import { formatPaymentUri, parsePaymentUri } from './payment-uri.ts'
import { ALICE, ALICE_KEY, BOB, refusal, seeded } from './test/support.ts'

const lower = ALICE.toLowerCase()
const miscased = ALICE.replace('C', 'c')

describe('parseAddress', () => {
  it.each([
    ['in lower case', lower],
    ['in capitals', ALICE.toUpperCase()],
    ['without 0x', ALICE.slice(2)],
    ['with a line end', ` ${ALICE}\r\n`],
    ['with invisible characters', `\u200e${ALICE.slice(0, 21)}\u200b${ALICE.slice(21)}\ufeff`],
    ['in groups of four', `0x ${ALICE.slice(2).match(/.{4}/g).join(' ')}`],
    ['with the × of a word processor', ALICE.replace('x', '×')],
    ['in quotes', `“${ALICE}”`],
    ['after a chain prefix', `eth:${ALICE}`],
    ['in a link', `ethereum:${ALICE}`],
  ])('reads an address %s', (_, text) => expect(parseAddress(text)).toBe(ALICE))

  it.each([
    ['checksum', miscased],
    ['too short', lower.slice(0, -1)],
    ['too long', `${lower}0`],
    ['Character 11 of the address is not a hex character', lower.replace('c', '\u0441')],
    ['shortened address', '0x7099…79C8'],
    ['shortened address', '0x7099...79C8'],
    ['zero address', zeroAddress],
    ['a private key or hash, not an address', ALICE_KEY],
    ['a name, not an address', 'alice.eth'],
    ['web link', `https://explorer.example/address/${ALICE}`],
    ['no network that Twofold knows', `xyz:${ALICE}`],
  ])('refuses with "%s"', (cause, text) => expect(refusal(() => parseAddress(text))).toContain(cause))

  it.each([
    [ALICE, null, null],
    [`OETH:${ALICE}`, 10, null],
    [`eip155:8453:${ALICE}`, 8453, null],
    [`ethereum:${ALICE}@10?value=7`, 10, 7n],
  ])('S5: %s keeps the chain and value that it names', (text, chainId, value) => {
    expect(parseRecipient(text)).toEqual({ to: ALICE, chainId, value })
  })
})

describeVectors('EIP-55', 'eip55.json', (cases) => {
  it.each(cases)('$checksummed', ({ address, checksummed }) => {
    expect([parseAddress(address), parseAddress(checksummed)]).toEqual([`0x${checksummed}`, `0x${checksummed}`])
  })
})

describe('payment links', () => {
  it.each([
    [`ethereum:${ALICE}`, null, null],
    [`ethereum:${lower}@31337?value=2.014e18`, 31337, '2014000000000000000'],
    [` Ethereum:pay-${ALICE}@1?gas=21000&value=1000000000000000001\n`, 1, '1000000000000000001'],
    [`ethereum://${ALICE}/?gas=1&amp;value=1e+3`, null, '1000'],
  ])('reads %s', (text, chainId, value) => expect(parsePaymentUri(text)).toEqual({ to: ALICE, chainId, value }))

  it.each([
    ['token transfer, not an ETH payment', `ethereum:${BOB}@1/transfer?address=${ALICE}&uint256=1e6`],
    ['contract call', `ethereum:${BOB}/approve`],
    ['not a whole number of wei', `ethereum:${ALICE}?value=0.5`],
    ['not a whole number of wei', `ethereum:${ALICE}?value=-1`],
    ['too large', `ethereum:${ALICE}?value=1e999999999`],
    ['two different values', `ethereum:${ALICE}?value=1&value=2`],
    ['"amount"', `ethereum:${ALICE}?amount=1`],
    ['"data"', `ethereum:${ALICE}?data=0x01`],
    ['chain id', `ethereum:${ALICE}@1abc?value=1`],
    ['checksum', `ethereum:${miscased}?value=1e18`],
    ['not a payment link', `bitcoin:${ALICE}`],
  ])('refuses with %s', (cause, text) => expect(refusal(() => parsePaymentUri(text))).toContain(cause))

  it('reads back what it writes', () => {
    const request = fc.record({
      to: fc.uint8Array({ minLength: 20, maxLength: 20, min: 1 }).map((bytes) => getAddress(bytesToHex(bytes))),
      chainId: fc.option(fc.integer({ min: 1, max: Number.MAX_SAFE_INTEGER })),
      value: fc.option(fc.bigInt(0n, maxUint256).map(String)),
    })
    const check = (written) => void expect(parsePaymentUri(formatPaymentUri(written))).toEqual(written)
    fc.assert(fc.property(request, check), seeded())
  })
})

describe('D1: chain ids', () => {
  it.each(['0x7a69', '0X7A69', '31337', ' 31337 ', 31337, 31337n])('reads %o', (form) => {
    expect(parseChainId(form)).toBe(31337)
  })

  it('refuses what is no positive safe integer', () => {
    for (const form of [0, -1, 1.5, NaN, '', '0x', '1e3', '0b1', '9007199254740993', 2n ** 64n, null, [1], true]) {
      expect(refusal(() => parseChainId(form))).toContain('chain id')
    }
  })
})

describe('S2: look-alike addresses', () => {
  const sharing = (first, last) => lower.slice(0, 2 + first) + 'e'.repeat(40 - first - last) + lower.slice(42 - last)

  it('finds the closest known address that shares the ends', () => {
    expect(findLookalike(sharing(4, 4), [BOB, ALICE])).toBe(ALICE)
    expect(findLookalike(sharing(0, 7), [ALICE])).toBe(ALICE)
    expect(findLookalike(ALICE, [sharing(4, 4), sharing(6, 6), sharing(5, 4)])).toBe(sharing(6, 6))
  })

  it('passes a known address, an unrelated one, and two that only start with zeros', () => {
    expect(findLookalike(lower, [sharing(4, 4), ALICE])).toBeNull()
    expect(findLookalike(sharing(3, 3), [ALICE, BOB])).toBeNull()
    expect(findLookalike(`0x0000000000${'a'.repeat(30)}`, [`0x0000000000${'b'.repeat(30)}`])).toBeNull()
  })
})
