import fc from 'fast-check'
import { bytesToHex, getAddress, maxUint256, numberToHex } from 'viem'
import { createSiweMessage } from 'viem/siwe'
import { describe, expect, test } from 'vitest'
import { RpcError } from './errors.ts'
import { createRateLimit, MAX_DEPTH, parseJson } from './limits.ts'
import { readAddress, readBytes, readChainId, readList, readObject, readQuantity } from './params.ts'
import { assertOwnSignIn, readSignIn } from './sign-in.ts'

const RUNS = { seed: 1193, numRuns: 300 }
const address = fc.uint8Array({ minLength: 20, maxLength: 20 }).map((bytes) => getAddress(bytesToHex(bytes)))

describe('params', () => {
  test('every way of writing a value gives that value', () => {
    const quantity = fc.bigInt({ min: 0n, max: maxUint256 })
    const check = (address, quantity, chainId) => {
      for (const form of [address, address.toLowerCase(), `0x${address.slice(2).toUpperCase()}`]) {
        expect(readAddress(form, 'to')).toBe(address)
      }
      for (const form of [numberToHex(quantity), numberToHex(quantity, { size: 32 })]) {
        expect(readQuantity(form, 'value')).toBe(quantity)
      }
      for (const form of [chainId, `${chainId}`, numberToHex(chainId)]) expect(readChainId(form, 'id')).toBe(chainId)
    }
    fc.assert(fc.property(address, quantity, fc.integer({ min: 1, max: Number.MAX_SAFE_INTEGER }), check), RUNS)
  })

  test('a reader that refuses a value gives -32602 and names the field', () => {
    for (const read of [readAddress, readBytes, readChainId, readList, readObject, readQuantity]) {
      const errors = fc.sample(fc.jsonValue(), RUNS).flatMap((value) => {
        try {
          read(value, 'field')
          return []
        } catch (error) {
          return [error]
        }
      })
      expect(errors.length).toBeGreaterThan(100)
      expect(
        errors.filter((it) => !(it instanceof RpcError && it.code === -32602 && /^field /.test(it.message))),
      ).toEqual([])
    }
  })

  test.each(['10', '-0x1', -1, 0.5, 2 ** 53, `0x1${'0'.repeat(64)}`, true, ['0x1']])('%j is no quantity', (value) => {
    expect(() => readQuantity(value, 'value')).toThrow('value must be a hex quantity')
  })
})

describe('limits', () => {
  test('depth is counted outside of strings only', () => {
    const text = fc.string({ unit: fc.constantFrom('[', '{', ']', '"', '\\', 'a'), maxLength: 200, size: 'max' })
    const check = (text, depth) => {
      const value = Array.from({ length: depth }).reduce(
        (inner, _, i) => (i % 2 ? [text, inner] : { [text]: inner }),
        text,
      )
      const parse = () => parseJson(JSON.stringify(value), 'It')
      if (depth <= MAX_DEPTH) expect(parse()).toEqual(value)
      else expect(parse).toThrow('It is nested more than 48 levels deep.')
    }
    fc.assert(fc.property(text, fc.integer({ min: MAX_DEPTH - 2, max: MAX_DEPTH + 2 }), check), RUNS)
  })

  test('a site gets 1,000 requests at once and 50 a second, whatever other sites do', () => {
    let now = 0
    const count = createRateLimit(() => now)
    function allowed(origin: string) {
      for (let n = 0; n < 5000; n++) {
        try {
          count(origin)
        } catch (error) {
          expect(error.code).toBe(-32005)
          return n
        }
      }
    }
    expect([allowed('a'), allowed('a'), allowed('b')]).toEqual([1000, 0, 1000])
    now += 2000
    expect(allowed('a')).toBe(100)
    now -= 60_000
    expect(allowed('a')).toBe(0)
    now += 1e9
    expect(allowed('a')).toBe(1000)
  })
})

describe('sign-in', () => {
  const asker = { origin: 'https://shop.example', address: getAddress(`0x${'ab'.repeat(20)}`), chainId: 10, now: 1e12 }
  const message = (fields = {}) =>
    createSiweMessage({
      ...asker,
      domain: 'shop.example',
      uri: asker.origin,
      nonce: 'abcdefgh',
      version: '1',
      ...fields,
    })
  const forDomain = (domain: string) => message().replace('shop.example', () => domain)
  function isForeign(text: string, origin = asker.origin) {
    try {
      assertOwnSignIn(text, origin)
      return false
    } catch (error) {
      expect(error.code).toBe(4100)
      return true
    }
  }

  test('it is foreign exactly when its domain is not that of the site', () => {
    const check = (own, other) => {
      const read = (domain) => readSignIn(forDomain(domain), { ...asker, origin: `https://${own}` })
      expect(read(own)).toEqual({ domain: own, doubts: [] })
      expect(isForeign(forDomain(own), `https://${own}`)).toBe(false)
      for (const domain of [
        `${own}.${other}`,
        `${other}.${own}`,
        `${other}@${own}`,
        `${own}/${other}`,
        `${other}\n${own}`,
      ]) {
        expect(isForeign(forDomain(domain), `https://${own}`)).toBe(true)
      }
    }
    fc.assert(
      fc.property(
        fc.domain().filter((name) => !name.includes('xn--')),
        fc.domain(),
        check,
      ),
      RUNS,
    )
  })

  test.each([
    ['https://shop.example', false],
    ['SHOP.example:443', false],
    ['http://shop.example', true],
    ['shop.example:8443', true],
    ['shop.example\\.bank.example', true],
    ['shоp.example', true],
    ['', true],
  ])('%j is foreign: %j', (domain, foreign) => {
    expect(isForeign(forDomain(domain))).toBe(foreign)
  })

  test.each([
    ['shop.example', 'http://shop.example', true],
    ['http://shop.example', 'http://shop.example', false],
    ['shop.example', 'https://shop.example:8443', true],
    ['localhost:3000', 'http://localhost:3000', false],
    ['[::1]:3000', 'http://[::1]:3000', false],
    ['https://localhost:3000', 'http://localhost:3000', true],
    ['localhost:3001', 'http://localhost:3000', true],
    ['bank.example', 'http://localhost:3000', true],
    ['localhost.example', 'http://localhost.example', true],
  ])('%j asked by %j is foreign: %j', (domain, origin, foreign) => {
    expect(isForeign(forDomain(domain), origin)).toBe(foreign)
  })

  test('a malformed sign-in for the site itself, and a local one without its scheme, get a warning', () => {
    const full = message({ statement: 'Hi', notBefore: new Date(0), requestId: '7', resources: ['https://a.example'] })
    expect(readSignIn(full, asker).doubts).toEqual([])
    for (const text of [`${message()}\nI owe you 5 ETH`, message().replace(/Nonce.*\n/, '')]) {
      expect(readSignIn(text, asker).doubts).toEqual([expect.stringContaining('standard form')])
    }
    const local = { ...asker, origin: 'http://localhost:3000' }
    expect(readSignIn(forDomain('localhost:3000'), local).doubts).toEqual([expect.stringContaining('uses http')])
    expect(readSignIn(forDomain(local.origin), local).doubts).toEqual([])
  })

  test('a departure from the format does not dodge the refusal', () => {
    const text = forDomain('bank.example')
    for (const variant of [text.replaceAll('\n', '\r\n'), text.toUpperCase(), ` ${text.replace(' you ', '  you ')}`]) {
      expect(isForeign(variant)).toBe(true)
    }
    expect([`${message()}\n${text}`, `Welcome!\n${text}`, 'Please sign in'].map((it) => isForeign(it))).toEqual([
      true,
      true,
      false,
    ])
    expect(readSignIn('Please sign in', asker)).toBeNull()
  })

  test('another address, another chain and an expiry are named, whatever the statement claims', () => {
    const fields = {
      address: `0x${'11'.repeat(20)}`,
      chainId: 1,
      expirationTime: new Date(0),
      statement: 'Chain ID: 10',
    }
    expect(readSignIn(message(fields), asker).doubts).toEqual([
      'The sign-in names another address than this account.',
      'The sign-in names chain 1, but the signature holds on chain 10 only.',
      'The sign-in has expired already.',
    ])
  })
})
