import type { Hash } from 'viem'
import * as z from 'zod/mini'
import { isUnsettled } from '../../../background/dapps/receipts.ts'
import type { Entry } from '../../../background/payments/outbox/entry.ts'
import { traceSchema } from '../../../background/payments/outbox/schema.ts'
import type { OutboxStore } from '../../../background/payments/outbox/store.ts'
import { finalTrace, traceOf, type Trace } from '../../../background/payments/outbox/trace.ts'
import type { Format } from '../../../background/vault/format.ts'
import { item, read, write } from '../../../background/vault/storage.ts'
import { storedHex } from '../../../core/base/stored-shapes.ts'
import { ORIGIN, type Hosted } from './wallet.ts'

// The outbox keeps only its latest rows. The ledger keeps, for good, what became of each payment's id.

export interface Payment {
  /** The hash of what it asks for. */
  digest: Hash
  /** Its rows, oldest first. A further one is made only once all before it have ended unpaid. */
  tries: Trace[]
}

const PAYMENT: Format<Payment> = {
  what: 'a payment',
  version: 2,
  schema: z.object({ digest: storedHex, tries: z.array(traceSchema) }),
  whenDamaged: 'refuse',
}

const TRANSACTION: Format<{ key: Hash }> = {
  what: 'a transaction',
  version: 2,
  schema: z.object({ key: storedHex }),
  whenDamaged: 'refuse',
}

const hashesOf = (trace?: Trace): Hash[] => [...(trace?.hashes ?? []), ...(trace?.hash ? [trace.hash] : [])]
const traceOfRow = (entry: Entry): Trace => traceOf({ ...entry, origin: ORIGIN })!

/** `key` is the hash of the payment's id. */
export function readPayment({ area }: Hosted, key: Hash): Promise<Payment | undefined> {
  return read(area, PAYMENT, `payment.${key}`)
}

export function writePayment({ area }: Hosted, key: Hash, payment: Payment): Promise<void> {
  return write(area, [item(PAYMENT, `payment.${key}`, payment)])
}

export async function keyOfTransaction({ area }: Hosted, hash: Hash): Promise<Hash | undefined> {
  return (await read(area, TRANSACTION, `transaction.${hash}`))?.key
}

/** Each row goes into the ledger before it goes into the outbox, so the ledger never knows of less that was signed. */
export function withLedger(hosted: Hosted, outbox: OutboxStore): OutboxStore {
  async function note(entry: Entry): Promise<void> {
    const [key, trace] = [entry.batchKey, traceOfRow(entry)]
    const payment = key && (await readPayment(hosted, key))
    if (!payment) return
    const before = payment.tries.find(({ id }) => id === trace.id)
    const added = hashesOf(trace).filter((hash) => !hashesOf(before).includes(hash))
    await write(
      hosted.area,
      added.map((hash) => item(TRANSACTION, `transaction.${hash}`, { key })),
    )
    const tries = before ? payment.tries.map((it) => (it === before ? trace : it)) : [...payment.tries, trace]
    await writePayment(hosted, key, { ...payment, tries })
  }
  return {
    ...outbox,
    async save(...entries) {
      for (const entry of entries) {
        await note(entry)
        await outbox.save(entry)
      }
    },
  }
}

/** An equal operation that was signed elsewhere counts too, since it may be this payment from a copy of the store. */
export function wasExecuted({ state, cause }: Trace): boolean {
  return state === 'done' || state === 'declined' || cause === 'twin'
}

/** Whether it has moved no money, and never can. */
export function isUnpaid(trace: Trace | undefined): boolean {
  return !trace || (!wasExecuted(trace) && !isUnsettled(trace))
}

/** Where the outbox still has a try's row, that counts. */
async function triesOf(hosted: Hosted, key: Hash): Promise<Trace[]> {
  const rows = await hosted.wallet.outbox.all()
  return ((await readPayment(hosted, key))?.tries ?? []).map((kept) => {
    const row = rows.find(({ id }) => id === kept.id)
    return row ? traceOfRow(row) : finalTrace(kept)
  })
}

/** A reorg can bring back a try that had ended unpaid, after the next one was signed. Only one of them may be paid. */
export async function isSuperseded(hosted: Hosted, { id, batchKey }: Entry): Promise<boolean> {
  const tries = batchKey ? await triesOf(hosted, batchKey) : []
  const own = tries.findIndex((it) => it.id === id)
  return tries.some((it, i) => i !== own && (wasExecuted(it) || (i > own && isUnsettled(it))))
}

/** The try that speaks for a payment. */
export async function outcomeOf(hosted: Hosted, key: Hash): Promise<Trace | undefined> {
  const tries = await triesOf(hosted, key)
  return tries.find(wasExecuted) ?? tries.find(isUnsettled) ?? tries.at(-1)
}
