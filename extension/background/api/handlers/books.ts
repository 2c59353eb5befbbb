import { exportBooks } from '../../books/export.ts'
import { createRequest, listRequests, removeRequest } from '../../books/requests.ts'
import type { HandlersOf } from '../messages.ts'
import type { Wallet } from './context.ts'

export function bookHandlers(wallet: Wallet): HandlersOf<'books' | 'requests'> {
  return {
    'books.export': (period) => exportBooks(wallet, period),
    'requests.create': async (asked) => ({ id: await createRequest(wallet, asked) }),
    'requests.list': ({ accountId, sync }) => listRequests(wallet, accountId, sync),
    'requests.remove': ({ id }) => removeRequest(wallet, id),
  }
}
