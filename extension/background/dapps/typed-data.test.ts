import { TypedDataEncoder } from 'ethers'
import fc from 'fast-check'
import { bytesToHex, hashTypedData } from 'viem'
import { expect, test } from 'vitest'
import { fromJson, toJson } from '../../core/base/json.ts'
import { RpcError } from './errors.ts'
import { members, NOTE } from './test/data.ts'
import { fieldsOf, MAX_VALUES, readTypedData } from './typed-data.ts'

const RUNS = { seed: 712, numRuns: 200 }

/** As the wallet signs it: read, stored, loaded and hashed. */
const digest = (input: unknown) => hashTypedData(fromJson(toJson(readTypedData(input, 31337))))
const withAmount = (amount: unknown) => ({ ...NOTE, message: { ...NOTE.message, amount } })

const bytes = (minLength: number, maxLength = minLength) =>
  fc.uint8Array({ minLength, maxLength }).map((it) => bytesToHex(it))
const integer = (min: bigint, max: bigint) =>
  fc.bigInt({ min, max }).chain((n) => {
    const forms = [`${n}`, n >= 0n && `0x${n.toString(16)}`, Number.isSafeInteger(Number(n)) && Number(n)]
    return fc.constantFrom(...forms.filter((form) => form !== false))
  })
const ATOMS = {
  address: bytes(20),
  bool: fc.boolean(),
  string: fc.oneof(fc.string({ unit: 'binary' }), fc.constantFrom('$n1', '$x00', '0x12', '12345678901234567890')),
  bytes: bytes(0, 70),
  bytes4: bytes(4),
  uint8: integer(0n, 255n),
  uint256: integer(0n, 2n ** 256n - 1n),
  int64: integer(-(2n ** 63n), 2n ** 63n - 1n),
}

/** The members of a struct whose fields have these types or are arrays of them, and the generator of its values. */
function struct(kinds) {
  const member = fc.tuple(fc.constantFrom(...Object.keys(kinds)), fc.constantFrom('', '', '[]', '[2]'))
  return fc.array(member, { minLength: 1, maxLength: 5 }).map((list) => {
    const valueOf = ([type, suffix]) =>
      suffix ? fc.array(kinds[type], { minLength: suffix === '[2]' ? 2 : 0, maxLength: 2 }) : kinds[type]
    return {
      members: list.map((parts, i) => ({ name: `f${i}`, type: parts.join('') })),
      values: fc.record(Object.fromEntries(list.map((parts, i) => [`f${i}`, valueOf(parts)]))),
    }
  })
}

const typedData = struct(ATOMS).chain((inner) =>
  struct({ ...ATOMS, Inner: inner.values }).chain((outer) =>
    fc.tuple(outer.values, inner.values).map(([message, last]) => ({
      domain: NOTE.domain,
      types: { Outer: [...outer.members, { name: 'last', type: 'Inner' }], Inner: inner.members },
      primaryType: 'Outer',
      message: { ...message, last },
    })),
  ),
)

test("any typed data, as an object or as text, has ethers' digest", () => {
  const check = (data) => {
    const expected = TypedDataEncoder.hash(data.domain, data.types, data.message)
    expect([digest(data), digest(JSON.stringify(data))]).toEqual([expected, expected])
  }
  fc.assert(fc.property(typedData, check), RUNS)
})

test('damaged typed data is refused with a code for the site, or else can be shown and hashed', () => {
  const outcomes = new Set<string>()
  const damage = (data, steps: number[], junk) => {
    const copy = JSON.parse(JSON.stringify(data))
    let [holder, key] = [{ copy }, 'copy']
    for (const step of steps) {
      const keys = typeof holder[key] === 'object' ? Object.keys(holder[key]) : []
      if (keys.length > 0) [holder, key] = [holder[key], keys[step % keys.length]]
    }
    holder[key] = junk
    try {
      const { message, domain } = readTypedData(copy, 31337)
      expect(fieldsOf({ message, domain })).toHaveLength(2)
      outcomes.add(digest(copy).slice(0, 2))
    } catch (error) {
      expect(error).toBeInstanceOf(RpcError)
      outcomes.add(`${error.code}`)
    }
  }
  const junk = fc.oneof(fc.jsonValue({ maxDepth: 2 }), fc.constantFrom('__proto__', 'constructor', 'Outer', 'uint'))
  const steps = fc.array(fc.nat(20), { minLength: 1, maxLength: 5 })
  fc.assert(fc.property(typedData, steps, junk, damage), { ...RUNS, numRuns: 600 })
  expect([...outcomes].sort()).toEqual(['-32602', '0x'])
})

test("structs with a colon in their names have ethers' digest", () => {
  const types = {
    'Market:Payout': members('Market:Leg[] legs, Market base, Market:Leg first'),
    'Market:Leg': members('string note'),
    Market: members('bool open'),
  }
  const message = { legs: [{ note: 'a' }], base: { open: true }, first: { note: 'b' } }
  const data = { domain: NOTE.domain, types, primaryType: 'Market:Payout', message }
  expect(digest(data)).toBe(TypedDataEncoder.hash(NOTE.domain, types, message))
})

test.each(['A(bool a)B', 'A B', 'A,B', 'A[]', 'A\n', '', 'uint7', 'address'])('no struct can be named %j', (name) => {
  const data = { ...NOTE, types: { [name]: NOTE.types.Note }, primaryType: name }
  expect(() => readTypedData(data, 31337)).toThrow('primaryType must name a struct by letters')
})

test('an integer above 2^53 is never rounded', () => {
  const exact = 2n ** 53n + 1n
  const bare = JSON.stringify(withAmount('here')).replace('"here"', `${exact}`)
  for (const input of [withAmount(`${exact}`), withAmount(`0x${exact.toString(16)}`), bare]) {
    expect(readTypedData(input, 31337).message.amount).toBe(exact)
  }
  expect(() => readTypedData(withAmount(2 ** 53), 31337)).toThrow('message.amount must be a whole number')
})

test('fields that are not signed are dropped', () => {
  const types = { ...NOTE.types, EIP712Domain: members('string name'), Unused: members('bool flag') }
  const data = readTypedData({ ...NOTE, types, message: { ...NOTE.message, promise: 'Free' } }, 31337)
  expect(data.message).toEqual({ text: 'hello', amount: 1000n })
  expect(data.domain).toEqual({ name: 'Notes' })
  expect(Object.keys(data.types)).toEqual(['EIP712Domain', 'Note'])
})

const noteOf = (list: string, message) => ({ ...NOTE, types: { Note: members(list) }, message })

test.each([
  ['{', 'The typed data is not valid JSON'],
  [withAmount(-1), 'message.amount does not fit in uint256'],
  [withAmount(1.5), 'message.amount must be a whole number'],
  [withAmount(undefined), 'message.amount is missing'],
  [noteOf('Gone gone', {}), 'types.Note[0].type names a type that is not defined'],
  [noteOf('bool a, bool a', { a: true }), 'types.Note[1].name is used twice'],
  [noteOf('bool a)B(bool', {}), 'types.Note[0].name must be a short name'],
  [noteOf('bool constructor', {}), 'message.constructor is missing'],
  [noteOf('bool a', { a: 'false' }), 'message.a must be a bool'],
  [noteOf('bytes4 a', { a: '0x00' }), 'message.a has 1 bytes, but is a bytes4'],
  [noteOf('bool[2] a', { a: [true] }), 'message.a must have 2 items'],
  [noteOf('bool[] a', { a: Array(MAX_VALUES).fill(true) }), 'at most 10000 values'],
  [{ ...NOTE, domain: { chainId: 1 } }, 'domain.chainId is 1, but the wallet is on chain 31337'],
  ['['.repeat(100_000), 'nested more than 48 levels'],
])('malformed typed data is refused by name: %#', (input, message) => {
  expect(() => readTypedData(input, 31337)).toThrow(message)
})
