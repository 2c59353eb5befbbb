import { keccak256 } from 'viem'
import { describe, expect, it } from 'vitest'
import { parseRpcUrl } from './rpc-url.ts'
import { ALICE, refusal } from './test/support.ts'
import { parseTxHash } from './tx-hash.ts'

describe('parseTxHash', () => {
  const hash = keccak256('0x01')
  const site = 'https://explorer.example'

  it.each([
    ` ${hash}\n`,
    hash.slice(2).toUpperCase(),
    `${site}/tx/${hash}`,
    `${site}/tx/${hash}/?tab=logs#eventlog`,
    `explorer.example/#/transaction/${hash.slice(2)}`,
    `${site}/search?q=${hash}`,
  ])('reads %s', (text) => expect(parseTxHash(text)).toBe(hash))

  it.each([
    ['too short', hash.slice(0, -1)],
    ['too long', `${site}/tx/${hash}0`],
    ['an address, not a transaction hash', `${site}/address/${ALICE}`],
    ['a block, not a transaction', `${site}/block/${hash}`],
    ['no transaction hash', site],
    ['shortened', '0x5fe7…ffd2'],
  ])('refuses with "%s"', (cause, text) => expect(refusal(() => parseTxHash(text))).toContain(cause))
})

describe('parseRpcUrl', () => {
  it.each([
    [' http://127.0.0.1:8545 \n', 'http://127.0.0.1:8545/'],
    ['localhost:8545', 'http://localhost:8545/'],
    ['[::1]:8545', 'http://[::1]:8545/'],
    ['localhost.example', 'https://localhost.example/'],
    ['127.0.0.1.example', 'https://127.0.0.1.example/'],
    ['node.example/v2/AbC', 'https://node.example/v2/AbC'],
    ['HTTPS://Node.Example:443/AbC?key=XyZ', 'https://node.example/AbC?key=XyZ'],
    ['https://me:p%40ss@node.example/', 'https://me:p%40ss@node.example/'],
    ['me:p{w@node.example', 'https://me:p%7Bw@node.example/'],
    ['<https://node.example>', 'https://node.example/'],
  ])('reads %j', (text, url) => expect(parseRpcUrl(text)).toBe(url))

  const refusals = {
    'must be http or https': ['ftp://node.example', 'wss://node.example', 'https//node.example', 'javascript:1'],
    'placeholder that is not filled in': ['${API_KEY}', '<key>', 'YOUR-API-KEY', '$KEY', '%7Bkey%7D', '?k=API_KEY'].map(
      (part) => `https://node.example/v3/${part}`,
    ),
    'no valid host or port': ['https://', 'node.example:99999/s3cret'],
    'no host name': ['8545', 's3cret'],
    space: ['https://node.example/s3cret key'],
  }
  it.each(Object.entries(refusals))('refuses with "%s", and repeats no key', (cause, typed) => {
    for (const text of typed) {
      const message = refusal(() => parseRpcUrl(text))
      expect(message, text).toContain(cause)
      expect(message).not.toContain('s3cret')
    }
  })
})
