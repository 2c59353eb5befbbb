// Version 1 of the evidence file, as one declaration that both reads and writes it. Released files must open for good.
import { getAddress, maxUint256, type Hex } from 'viem'
import * as z from 'zod/mini'
import { MAX_KEY_CHANGES } from './key-history.ts'

/** A transaction's gas pays for fewer of each. */
const MAX_OPERATIONS = 1000
const MAX_CALLS = 20_000

const text = (pattern: RegExp, error: string) => z.string({ error }).check(z.regex(pattern, { error }))
const lowerCase = (value: string) => value.toLowerCase() as Hex
const hex = (from: z.ZodMiniString<string>, decode: (value: string) => Hex = lowerCase) =>
  z.codec(from, z.custom<Hex>(), { decode, encode: (value) => value })

const HEX_BYTES = 'hex bytes that start with 0x'
const bytes = hex(text(/^0x[\da-f]*$/i, HEX_BYTES).check(z.refine(({ length }) => length % 2 === 0, HEX_BYTES)))
const hash = hex(text(/^0x[\da-f]{64}$/i, '32 bytes of hex'))
const address = hex(text(/^0x[\da-f]{40}$/i, 'an address'), (value) => getAddress(lowerCase(value)))

// A string, since a JSON number loses digits above 2^53.
const UINT256 = 'a whole number below 2^256, in quotes'
const uint256 = z.codec(text(/^\d{1,78}$/, UINT256), z.bigint().check(z.lte(maxUint256, { error: UINT256 })), {
  decode: (value) => BigInt(value),
  encode: String,
})

const object = <Shape extends z.core.$ZodLooseShape>(shape: Shape) => z.object(shape, { error: 'an object' })

/** The length is tested first, so that a long list is refused without a look at its entries. */
function list<Item extends z.ZodMiniType>(item: Item, least: number, most: number) {
  const error = `a list of ${least} to ${most} entries`
  const fits = (value: unknown) => Array.isArray(value) && value.length >= least && value.length <= most
  return z.pipe(z.custom<z.input<Item>[]>(fits, { error }), z.array(item))
}

const keys = object({
  owner: address,
  algorithm: z.string({ error: 'a name' }),
  mode: z.enum(['single', 'hybrid'], { error: '"single" or "hybrid"' }),
  publicKey: bytes,
  verifier: address,
  verifierKeyHash: hash,
})

const signed = {
  account: address,
  nonce: uint256,
  proof: object({ firstKeysHash: hash, keysHash: hash, signedHash: hash, ecdsaSignature: bytes, pqSignature: bytes }),
}

const transfer = object({ kind: z.literal('transfer'), receiver: address, amount: uint256, message: bytes, ...signed })

const call = object({ to: address, value: uint256, gas: uint256, data: bytes })
const batch = object({ kind: z.literal('batch'), deadline: uint256, calls: list(call, 0, MAX_CALLS), ...signed })

const keyChange = object({
  kind: z.literal('keyChange', { error: '"keyChange"' }),
  deadline: uint256,
  keys,
  nextSignatures: object({ ecdsa: bytes, pq: bytes }),
  ...signed,
})

const operation = z.discriminatedUnion('kind', [transfer, batch, keyChange], {
  error: 'that of a transfer, batch or keyChange',
})

const CHAIN_ID = 'a positive whole number'

/** Each error is a phrase that completes "… must be". */
export const evidenceSchema = object({
  chainId: z.int({ error: CHAIN_ID }).check(z.positive({ error: CHAIN_ID })),
  transactionHash: hash,
  operations: list(operation, 1, MAX_OPERATIONS),
  accounts: list(
    object({ account: address, firstKeys: keys, changes: list(keyChange, 0, MAX_KEY_CHANGES) }),
    1,
    MAX_OPERATIONS,
  ),
})
