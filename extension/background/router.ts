import { explain, findCause } from '../chain/node-errors.ts'
import { TwofoldError } from '../protocol/errors.ts'
import { fromJson, toJson } from '../protocol/json.ts'
import { dappHandlers } from './dapps/handlers.ts'
import { accountHandlers } from './handlers/accounts.ts'
import { addressHandlers } from './handlers/addresses.ts'
import { backupHandlers } from './handlers/backup.ts'
import { contactHandlers } from './handlers/contacts.ts'
import { historyHandlers } from './handlers/history.ts'
import { networkHandlers } from './handlers/networks.ts'
import { outboxHandlers } from './handlers/outbox.ts'
import { tokenHandlers } from './handlers/tokens.ts'
import { verifierHandlers } from './handlers/verifier.ts'
import { walletHandlers } from './handlers/wallet.ts'
import type { Handlers, Request, Response } from './messages.ts'
import type { Wallet } from './wallet.ts'

export function createHandlers(wallet: Wallet): Handlers {
  return {
    ...walletHandlers(wallet),
    ...backupHandlers(wallet),
    ...accountHandlers(wallet),
    ...addressHandlers(wallet),
    ...networkHandlers(wallet),
    ...outboxHandlers(wallet),
    ...tokenHandlers(wallet),
    ...historyHandlers(wallet),
    ...contactHandlers(wallet),
    ...verifierHandlers(wallet),
    ...dappHandlers(wallet),
  }
}

/** Answers a message from one of the extension's own pages. Of an error, only the sentence for the user leaves. */
export async function respond(handlers: Handlers, { message, params }: Request): Promise<Response> {
  try {
    if (!Object.hasOwn(handlers, message)) throw new TwofoldError('The wallet does not know this request.')
    const handler = handlers[message] as (params: unknown) => Promise<unknown>
    return { result: toJson(await handler(fromJson(params))) }
  } catch (error) {
    return { error: { name: findCause(error, TwofoldError)?.name ?? 'Error', message: explain(error) } }
  }
}
