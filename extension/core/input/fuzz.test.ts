import fc from 'fast-check'
import { bytesToHex } from 'viem'
import { expect, it } from 'vitest'
import { parseKeyBytes } from '../protocol/key-file.ts'
import { parseAddress } from './address.ts'
import { formatAmount, parseAmount } from './amount.ts'
import { parseChainId } from './chain-id.ts'
import { attempt, InputError } from './errors.ts'
import { parsePayees } from './payees.ts'
import { formatPaymentUri, parsePaymentUri } from './payment-uri.ts'
import { parsePhrase } from './phrase.ts'
import { parsePrivateKey } from './private-key.ts'
import { parseRpcUrl } from './rpc-url.ts'
import { ALICE, ALICE_KEY, BOB, mutations, seeded } from './test/support.ts'
import { parseTxHash } from './tx-hash.ts'

const PHRASE = `${'zoo '.repeat(11)}wrong`
const LINK = `ethereum:${ALICE}@1?value=1.5e18`
const SECRETS = [ALICE_KEY, PHRASE, 'https://me:s3cret@node.example/s3cret']
const LISTS = [
  `Title\naddress;amount;label;chain id\n${ALICE};1,5;"a\nb";1\n${BOB};2;;\nTotal;3,5`,
  `${ALICE} 1\n${BOB},2,x\n${LINK}`,
]

const parsers = [
  ['parseAmount', parseAmount, formatAmount, ['1,234.56 ETH', '1e-7', '0,5']],
  ['parseAddress', parseAddress, String, [ALICE, `eip155:1:${ALICE}`, LINK]],
  ['parsePhrase', parsePhrase, String, [PHRASE]],
  ['parsePrivateKey', parsePrivateKey, String, [ALICE_KEY]],
  ['parseTxHash', parseTxHash, String, [`https://explorer.example/tx/${ALICE_KEY}`]],
  ['parseRpcUrl', parseRpcUrl, String, ['localhost:8545', 'https://node.example/v2?key=1']],
  ['parsePaymentUri', parsePaymentUri, formatPaymentUri, [LINK]],
  ['parseChainId', parseChainId, String, ['0x7a69', '10']],
  ['parseKeyBytes', parseKeyBytes, bytesToHex, [ALICE_KEY]],
  [
    'parsePayees',
    (text) => parsePayees(text, { decimals: 18, symbol: 'ETH' }).map(({ to, amount }) => [to, amount]),
    (payees) => payees.map(([to, amount]) => `${to},${formatAmount(amount)}`).join('\n'),
    LISTS,
  ],
]

it.each(parsers)('%s gives a stable value, or an InputError without secrets', (_, parse, format, samples) => {
  const texts = fc.oneof(mutations(samples), mutations(SECRETS), fc.string({ unit: 'binary' }))
  let accepted = 0
  const check = (text) => {
    const result = attempt(() => parse(text))
    if (result instanceof InputError) return void expect(result.message).not.toMatch(/[\da-f]{12}|zoo|s3cret/i)
    accepted++
    expect(parse(format(result))).toEqual(result)
  }
  fc.assert(fc.property(texts, check), seeded(1500))
  expect(accepted).toBeGreaterThan(50)
})

it('the file readers throw nothing but InputError on any bytes', () => {
  const check = (bytes) => {
    expect(attempt(() => parsePayees(bytes, { decimals: 6, symbol: 'USDC' }))).toBeInstanceOf(InputError)
    expect(() => attempt(() => parseKeyBytes(bytes))).not.toThrow()
  }
  fc.assert(fc.property(fc.uint8Array({ maxLength: 300, size: 'max' }), check), seeded())
})
