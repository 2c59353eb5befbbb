import type { OutboxContext } from '../payments/outbox/context.ts'
import type { Store } from '../vault/storage.ts'
import type { Journal } from './journal.ts'
import type { PaymentRequest } from './request-store.ts'

export interface BooksContext extends OutboxContext {
  paymentRequests: Store<PaymentRequest[]>
  journal: Journal
}
