// Each version of the evidence file, as one declaration that both reads and writes it. Released files must open for good.
import { getAddress, maxUint256, type Hex } from 'viem'
import * as z from 'zod/mini'
import { DEVICE_SLOTS } from '../../protocol/device.ts'
import { OWNER_KINDS } from '../../protocol/keys.ts'
import { MAX_SYMBOL_LENGTH } from './file-tokens.ts'
import { MAX_KEY_CHANGES } from './marked.ts'

/** A transaction's gas pays for fewer of each. */
const MAX_OPERATIONS = 1000
const MAX_CALLS = 20_000
const MAX_TOKENS = 100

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

const signatures = object({ ecdsa: bytes, pq: bytes })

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
  nextSignatures: signatures,
  ...signed,
})

const operation = z.discriminatedUnion('kind', [transfer, batch, keyChange], {
  error: 'that of a transfer, batch or keyChange',
})

function below(limit: number) {
  const error = `a whole number below ${limit}`
  return z.int({ error }).check(z.gte(0, { error }), z.lt(limit, { error }))
}

const SYMBOL = `text of up to ${MAX_SYMBOL_LENGTH} characters`
const symbol = z.string({ error: SYMBOL }).check(z.maxLength(MAX_SYMBOL_LENGTH, { error: SYMBOL }))
const tokens = z.optional(list(object({ address, symbol, decimals: z.optional(below(256)) }), 0, MAX_TOKENS))

const CHAIN_ID = 'a positive whole number'

const head = { chainId: z.int({ error: CHAIN_ID }).check(z.positive({ error: CHAIN_ID })), transactionHash: hash }

const version1 = object({
  ...head,
  operations: list(operation, 1, MAX_OPERATIONS),
  accounts: list(
    object({ account: address, firstKeys: keys, changes: list(keyChange, 0, MAX_KEY_CHANGES) }),
    1,
    MAX_OPERATIONS,
  ),
  tokens,
})

// One transaction can hold operations of both contract versions, so what version 2 adds is optional. The judge tells
// whether it fits the account.

const slot = below(DEVICE_SLOTS)
const epoch = below(2 ** 24)
const ownerKind = z.enum(OWNER_KINDS, { error: '"key", "passkey" or "hardware"' })
const recoveryTerms = object({ keysHash: hash, delay: below(2 ** 32) })
const rootKeys = z.extend(keys, { ownerKind: z.optional(ownerKind) })

const slotChange = z.discriminatedUnion(
  'kind',
  [
    object({ kind: z.literal('register'), slot, keyHash: hash }),
    object({ kind: z.literal('revoke'), slot }),
    object({ kind: z.enum(['close', 'open']) }),
  ],
  { error: 'that of register, revoke, close or open' },
)

const added = {
  terms: z.optional(
    object({ epoch, gas: uint256, repayment: uint256, payer: address, slotChange: z.optional(slotChange) }),
  ),
  device: z.optional(object({ slot, ownerKind, publicKey: bytes })),
}

const transfer2 = z.extend(transfer, { deadline: z.optional(uint256), ...added })
const batch2 = z.extend(batch, added)
const keyChange2 = z.extend(keyChange, { keys: rootKeys, ...added })
const recoveryChange = object({
  kind: z.literal('recoveryChange'),
  deadline: uint256,
  recovery: recoveryTerms,
  ...signed,
  ...added,
})

const recovery = object({
  kind: z.literal('recovery'),
  account: address,
  epoch,
  counter: uint256,
  deadline: uint256,
  keys: rootKeys,
  recovery: recoveryTerms,
  recoveryKeys: rootKeys,
  signatures,
  nextSignatures: signatures,
})

const operation2 = z.discriminatedUnion('kind', [transfer2, batch2, keyChange2, recoveryChange], {
  error: 'that of a transfer, batch, keyChange or recoveryChange',
})

const change = z.discriminatedUnion('kind', [keyChange2, recoveryChange, recovery], {
  error: 'that of a keyChange, recoveryChange or recovery',
})

const located = { transactionHash: hash }
const registration = z.discriminatedUnion(
  'kind',
  [z.extend(transfer2, located), z.extend(batch2, located), z.extend(recoveryChange, located)],
  { error: 'that of a transfer, batch or recoveryChange' },
)

const version2 = object({
  ...head,
  operations: list(operation2, 1, MAX_OPERATIONS),
  accounts: list(
    object({
      account: address,
      firstKeys: z.nullable(z.extend(rootKeys, { recovery: z.optional(recoveryTerms) })),
      unshown: z.optional(object({ keysHash: hash, recovery: recoveryTerms })),
      changes: list(change, 0, MAX_KEY_CHANGES),
      registrations: z.optional(list(registration, 0, MAX_OPERATIONS)),
    }),
    1,
    MAX_OPERATIONS,
  ),
  tokens,
})

/** By the file's version. Each error is a phrase that completes "… must be". */
export const evidenceSchemas = { 1: version1, 2: version2 }
