import * as z from 'zod/mini'
import { storedAddress, storedHex, storedToken } from '../../../core/base/stored-shapes.ts'
import { OWNER_KINDS } from '../../../core/protocol/keys.ts'
import type { Entry } from './entry.ts'
import type { Trace } from './trace.ts'

// The types of entry.ts, status.ts and trace.ts, as checks of what storage holds. A row that passes is well formed,
// which does not make it true: only its seal vouches for what it asks for.

const mode = z.enum(['single', 'hybrid'])

const recovery = z.object({ keysHash: storedHex, delay: z.number() })

const keys = z.object({
  owner: storedAddress,
  algorithm: z.string(),
  mode,
  publicKey: storedHex,
  verifier: storedAddress,
  verifierKeyHash: storedHex,
  ownerKind: z.optional(z.enum(OWNER_KINDS)),
  recovery: z.optional(recovery),
  standsFor: z.optional(storedHex),
})

const payload = z.object({ to: storedAddress, value: z.bigint(), data: storedHex })
const calls = z.readonly(z.array(z.extend(payload, { gas: z.bigint() })))

const action = z.discriminatedUnion('kind', [
  z.object({
    kind: z.literal('transfer'),
    receiver: storedAddress,
    amount: z.bigint(),
    message: z.string(),
    deadline: z.optional(z.bigint()),
  }),
  z.object({ kind: z.literal('batch'), calls, deadline: z.bigint() }),
  z.object({ kind: z.literal('keyChange'), next: keys, deadline: z.bigint() }),
  z.object({ kind: z.literal('recoveryChange'), recovery, deadline: z.bigint() }),
])

const signatures = z.object({ ecdsa: storedHex, pq: storedHex })

const registration = z.object({ kind: z.literal('register'), slot: z.number() })
const deviceChanges = [
  z.object({ kind: z.literal('revoke'), slot: z.number() }),
  z.object({ kind: z.literal('close') }),
  z.object({ kind: z.literal('open') }),
] as const

const signedTerms = z.object({
  epoch: z.number(),
  gas: z.bigint(),
  repayment: z.bigint(),
  payer: storedAddress,
  slotChange: z.optional(z.union([z.extend(registration, { keyHash: storedHex }), ...deviceChanges])),
})

const signing = z.object({
  express: z.boolean(),
  stopsRecovery: z.optional(z.boolean()),
  slotChange: z.optional(z.union([registration, ...deviceChanges])),
  gas: z.bigint(),
  repayment: z.bigint(),
})

const operation = z.object({
  chainId: z.number(),
  version: z.number(),
  firstKeys: keys,
  keys,
  nonce: z.bigint(),
  action,
  terms: z.optional(signedTerms),
  device: z.optional(z.object({ slot: z.number(), publicKey: storedHex })),
  signatures,
  nextSignatures: z.optional(signatures),
})

const operationRequest = z.object({
  type: z.literal('operation'),
  account: storedAddress,
  keysHash: storedHex,
  action,
  nonce: z.optional(z.bigint()),
  signing: z.optional(signing),
})
const foreignRequest = z.object({ type: z.literal('foreign'), account: storedAddress })
const plainRequest = z.object({ type: z.literal('plain'), payload, nonce: z.optional(z.number()) })

const terms = z.object({
  payer: storedAddress,
  gas: z.bigint(),
  fees: z.object({ type: z.enum(['eip1559', 'legacy']), maxPrice: z.bigint(), tip: z.bigint() }),
  maximum: z.bigint(),
})

const transaction = z.extend(terms, {
  hash: storedHex,
  raw: z.nullable(storedHex),
  nonce: z.number(),
  cancels: z.boolean(),
  sentAt: z.number(),
  block: z.optional(z.bigint()),
})

const attempt = z.discriminatedUnion('delivery', [
  z.extend(transaction, { delivery: z.enum(['accepted', 'unknown']) }),
  z.extend(transaction, { delivery: z.literal('refused'), refusal: z.string() }),
])

const movement = z.object({
  to: storedAddress,
  amount: z.bigint(),
  token: z.nullable(storedToken),
  tokenId: z.optional(z.bigint()),
  name: z.optional(z.string()),
})

export const summarySchema = z.object({
  title: z.string(),
  from: storedAddress,
  payments: z.array(movement),
  ens: z.optional(z.string()),
  message: z.optional(z.string()),
  details: z.optional(z.array(z.object({ label: z.string(), value: z.string() }))),
  choice: z.nullable(
    z.object({ protection: z.enum(['enforced', 'anchored', 'classical']), algorithm: z.string(), mode }),
  ),
  signing: z.optional(
    z.object({
      express: z.boolean(),
      owner: z.optional(z.enum(['passkey', 'hardware'])),
      why: z.optional(z.string()),
      repayment: z.bigint(),
      asSigned: z.optional(z.boolean()),
    }),
  ),
})

const heading = z.object({
  id: z.string(),
  accountId: z.string(),
  chainId: z.number(),
  genesis: z.nullable(storedHex),
  createdAt: z.number(),
  origin: z.nullable(z.string()),
  batchKey: z.optional(storedHex),
  summary: summarySchema,
  after: z.nullable(z.string()),
  replaces: z.optional(z.string()),
  seal: z.optional(z.string()),
})

const untried = { cancellation: z.null(), tried: z.optional(z.literal(false)) }
const nothingSigned = { ...untried, attempts: z.tuple([]) }

const unsigned = z.union([
  z.object({ request: operationRequest, terms: z.nullable(terms), operation: z.null(), ...nothingSigned }),
  z.object({ request: foreignRequest, terms, operation, ...nothingSigned }),
  z.object({ request: plainRequest, terms, operation: z.null(), ...nothingSigned }),
])

const signed = z.union([
  z.object({ request: plainRequest, terms, operation: z.null(), attempts: z.tuple([attempt], attempt), ...untried }),
  z.object({
    request: z.union([operationRequest, foreignRequest]),
    terms: z.nullable(terms),
    operation,
    cancellation: z.nullable(operation),
    attempts: z.array(attempt),
    tried: z.optional(z.boolean()),
  }),
])

const receipt = z.object({ blockNumber: z.bigint(), gasUsed: z.bigint(), gasPrice: z.bigint(), fee: z.bigint() })
const mined = { hash: storedHex, receipt: z.nullable(receipt) }
const notMined = { hash: z.null(), receipt: z.null() }

const unsettled = { settledAt: z.null(), hidden: z.optional(z.literal(false)) }
const settled = {
  settledAt: z.object({ number: z.bigint(), hash: storedHex, time: z.number() }),
  hidden: z.optional(z.boolean()),
}

const shortfalls = z.array(
  z.object({
    call: z.number(),
    contract: storedAddress,
    from: storedAddress,
    to: storedAddress,
    amount: z.bigint(),
    tokenId: z.optional(z.bigint()),
    arrived: z.bigint(),
  }),
)

const waits = z.literal(['locked', 'waiting', 'owner', null])
const lingers = z.literal(['locked', 'no-event', 'gap', null])
const stalls = z.literal(['ahead', 'exported', 'not-submitted', 'refused', 'dropped', 'reverted', 'nonce-used'])
const stalled = { state: z.literal('executable'), cause: stalls, detail: z.nullable(z.string()), ...unsettled }

const unsignedStatus = z.union([
  z.object({ state: z.literal('queued'), cause: waits, ...notMined, ...unsettled }),
  z.object({ state: z.literal('unsent'), cause: z.null(), detail: z.string(), ...notMined, ...unsettled }),
])

const signedStatus = z.union([
  z.object({
    state: z.literal('pending'),
    cause: lingers,
    hash: z.nullable(storedHex),
    receipt: z.null(),
    ...unsettled,
  }),
  z.object({ ...stalled, ...notMined }),
  z.object({ ...stalled, ...mined }),
  z.object({ state: z.literal('done'), cause: z.null(), shortfalls, ...mined, ...settled }),
  z.object({ state: z.literal('declined'), cause: z.literal(['partly', null]), shortfalls, ...mined, ...settled }),
  z.object({ state: z.literal(['cancelled', 'failed']), cause: z.null(), ...mined, ...settled }),
  z.object({ state: z.literal('replaced'), cause: z.literal(['twin', null]), ...mined, ...settled }),
  z.object({ state: z.literal('replaced'), cause: z.literal('nonce-used'), ...notMined, ...settled }),
  z.object({ state: z.literal('expired'), cause: z.literal(['other-keys', null]), ...notMined, ...settled }),
])

export const entrySchema: z.ZodMiniType<Entry, Entry> = z.intersection(
  heading,
  z.union([z.intersection(unsignedStatus, unsigned), z.intersection(signedStatus, signed)]),
)

export const traceSchema: z.ZodMiniType<Trace, Trace> = z.object({
  id: z.string(),
  origin: z.string(),
  batchKey: z.nullable(storedHex),
  chainId: z.number(),
  account: storedAddress,
  to: storedAddress,
  value: z.bigint(),
  state: z.enum([
    'queued',
    'unsent',
    'pending',
    'executable',
    'done',
    'declined',
    'cancelled',
    'failed',
    'replaced',
    'expired',
  ]),
  cause: z.union([waits, lingers, stalls, z.literal(['partly', 'twin', 'other-keys'])]),
  hash: z.nullable(storedHex),
  hashes: z.array(storedHex),
  nonce: z.bigint(),
})
