import fc from 'fast-check'
import { bytesToHex, getAddress, size, slice } from 'viem'
import { expect, test } from 'vitest'
import { PAYEE } from '../../tools/testing/wallet.ts'
import { signedSafeTransaction } from './safe-transaction.ts'
import { batch, BATCHER, packed, safeTx } from './test/safe.ts'
import { readTypedData } from './typed-data.ts'

const read = (data) => signedSafeTransaction(readTypedData(data, 31337))
const callsOf = (fields) => read(safeTx(PAYEE, fields))!.calls
const calls = fc.array(
  fc.record({
    to: fc.uint8Array({ minLength: 20, maxLength: 20 }).map((bytes) => getAddress(bytesToHex(bytes))),
    value: fc.bigInt(0n, 2n ** 256n - 1n),
    data: fc.uint8Array({ maxLength: 70 }).map((bytes) => bytesToHex(bytes)),
    operation: fc.constantFrom(0, 1),
  }),
  { minLength: 1, maxLength: 5 },
)

test('a batch reads back call for call, and one that is cut short is an unread delegate call', () => {
  fc.assert(
    fc.property(calls, fc.integer({ min: 1, max: 84 }), (list, cut) => {
      expect(callsOf(batch('1.4.1', packed(list)))).toEqual(
        list.map(({ operation, ...call }) => ({ ...call, isDelegated: operation === 1 })),
      )
      const short = slice(packed(list), 0, size(packed(list)) - cut)
      expect(callsOf(batch('1.4.1', short))).toMatchObject([{ to: BATCHER['1.4.1'], isDelegated: true }])
    }),
    { seed: 1, numRuns: 50 },
  )
})

test('only a delegate call to a known MultiSend is read as a batch', () => {
  const fields = batch('1.5.0', packed([{ to: PAYEE, value: 1n }]))
  expect(callsOf({ ...fields, to: PAYEE })).toMatchObject([{ data: fields.data, isDelegated: true }])
  expect(callsOf({ ...fields, operation: 0 })).toMatchObject([{ data: fields.data, isDelegated: false }])
  expect(callsOf({ ...fields, data: `${fields.data}00` })).toMatchObject([{ isDelegated: true }])
})

test('data with other fields than a Safe has is no Safe transaction', () => {
  const data = safeTx(PAYEE, {})
  expect(read({ ...data, types: { SafeTx: data.types.SafeTx.toReversed() } })).toBeNull()
  expect(read({ ...data, domain: { chainId: 31337 } })).toBeNull()
})
