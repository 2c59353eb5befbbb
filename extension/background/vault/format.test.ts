import { describe, expect, it } from 'vitest'
import * as z from 'zod/mini'
import { toJson } from '../../core/base/json.ts'
import { notingUndeclared } from '../../tools/testing/stored-keys.ts'
import { memoryArea, PAYEE } from '../../tools/testing/wallet.ts'
import { CONTENTS_CODEC } from './contents-format.ts'
import { DamagedDataError, decode, encode, NewerFormatError, type Format } from './format.ts'
import { createStore } from './storage.ts'

const PURSE: Format<{ coins: bigint }> = {
  what: 'the purse',
  version: 3,
  schema: z.object({ coins: z.bigint() }),
  migrate: (old: { n }, version) => ({ coins: BigInt(old.n) * BigInt(version) }),
  whenDamaged: 'refuse',
}
const NAMES: Format<string[]> = { what: 'the names', version: 2, schema: z.array(z.string()), whenDamaged: 'rebuild' }

function storeOf(format, text) {
  const area = memoryArea()
  area.items.set('key', text)
  return { area, store: createStore(area, format, 'key', { coins: 0n }) }
}

describe('a stored value', () => {
  it('lies flat beside its format, and comes back with its unknown fields, in their order', () => {
    const value = { later: '$1', coins: 5n }
    expect(encode(PURSE, value)).toBe('{"format":3,"later":"$$1","coins":"$n5"}')
    expect(toJson(decode(PURSE, encode(PURSE, value)))).toBe(toJson(value))
    expect(decode(NAMES, encode(NAMES, ['a']))).toEqual(['a'])
  })

  it('is version 1 if it names no format, and migrates', () => {
    expect(decode(PURSE, '{"n":5}')).toEqual({ coins: 5n })
    expect(decode(PURSE, '{"format":2,"n":5}')).toEqual({ coins: 10n })
    expect(decode(NAMES, '["a"]')).toEqual(['a'])
  })

  it.each(['refuse', 'rebuild'])('of a newer format is refused and stays (%s)', async (whenDamaged) => {
    const { area, store } = storeOf({ ...PURSE, whenDamaged }, '{"format":4}')
    await expect(store.update((value) => value)).rejects.toThrow(NewerFormatError)
    expect(area.items.get('key')).toBe('{"format":4}')
  })

  it.each(['', '{', 'null', 7, '{}', '{"format":0}', '{"format":"3"}', '{"format":3,"coins":5}', '{"n":"$nsecret"}'])(
    'damaged to %j stays if it cannot be rebuilt, and else reads as absent',
    async (text) => {
      const { area, store } = storeOf(PURSE, text)
      const error = await store.update((value) => value).catch((error) => error)
      expect(error).toBeInstanceOf(DamagedDataError)
      expect([error.message.includes('secret'), error.cause]).toEqual([false, undefined])
      expect(area.items.get('key')).toBe(text)
      expect(await storeOf({ ...PURSE, whenDamaged: 'rebuild' }, text).store.get()).toEqual({ coins: 0n })
    },
  )

  it('without a format is noticed by the wallet of every test', async () => {
    const undeclared = new Set<string>()
    const items = { text: '{"a":1}', object: { a: 1 }, number: 1, declared: encode(NAMES, []) }
    await notingUndeclared(memoryArea(), undeclared).set(items)
    expect([...undeclared]).toEqual(['text', 'object', 'number'])
  })
})

describe("the vault's contents", () => {
  const { open, close } = CONTENTS_CODEC
  const account = { id: 'a', name: 'Mine', address: PAYEE, keys: [{ hash: '0x01', later: 1 }], later: 2 }
  const friend = { address: PAYEE, name: 'Friend' }
  const whole = { phrases: [{ id: 'p', words: 'w' }], accounts: [account], ordinaryKeys: [], contacts: [], later: 3 }

  it('keep fields that this version does not know', () => {
    expect(close(open(whole))).toEqual({ format: 2, ...whole })
  })

  it('open in spite of a wrong name, contact or guard, and keep what was wrong', () => {
    const opened = open({ ...whole, accounts: [{ ...account, name: 5 }], contacts: [friend, 'x'], guard: {} })
    expect(opened).toMatchObject({
      accounts: [{ ...account, name: 'Account 1' }],
      contacts: [friend],
      guard: undefined,
    })
    expect(opened.unreadable.map(({ value }) => value)).toEqual(['x', 5, {}])
    expect(open(close(opened))).toEqual(opened)
  })

  it('are neither opened nor saved without their keys, and not opened if newer', () => {
    const keyless = { ...whole, accounts: [{ ...account, keys: [] }] }
    expect(() => open(keyless)).toThrow('damaged at accounts.0.keys')
    expect(() => close(keyless)).toThrow('would not open again')
    expect(() => open({ ...whole, format: 3 })).toThrow(NewerFormatError)
  })
})
