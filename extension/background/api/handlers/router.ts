import { TwofoldError } from '../../../core/base/errors.ts'
import { fromJson, toJson } from '../../../core/base/json.ts'
import { explain, findCause } from '../../../core/chain/node-errors.ts'
import type { Handlers, Request, Response } from '../messages.ts'
import { accountHandlers } from './accounts.ts'
import { addressHandlers } from './addresses.ts'
import { backupHandlers } from './backup.ts'
import { bookHandlers } from './books.ts'
import { contactHandlers } from './contacts.ts'
import type { Wallet } from './context.ts'
import { dappHandlers } from './dapps.ts'
import { deviceHandlers } from './devices.ts'
import { feedHandlers } from './feed.ts'
import { historyHandlers } from './history.ts'
import { lookupHandlers } from './lookups.ts'
import { networkHandlers } from './networks.ts'
import { outboxHandlers } from './outbox.ts'
import { ownerHandlers } from './owner.ts'
import { portfolioHandlers } from './portfolio.ts'
import { recoveryHandlers } from './recovery.ts'
import { securityHandlers } from './security.ts'
import { tokenHandlers } from './tokens.ts'
import { verifierHandlers } from './verifier.ts'
import { walletHandlers } from './wallet.ts'
import { watchedHandlers } from './watched.ts'

export function createHandlers(wallet: Wallet): Handlers {
  const history = historyHandlers(wallet)
  return {
    ...walletHandlers(wallet),
    ...backupHandlers(wallet),
    ...accountHandlers(wallet),
    ...addressHandlers(wallet),
    ...networkHandlers(wallet),
    ...lookupHandlers(wallet),
    ...outboxHandlers(wallet),
    ...ownerHandlers(wallet),
    ...recoveryHandlers(wallet),
    ...tokenHandlers(wallet),
    ...deviceHandlers(wallet),
    ...history,
    ...feedHandlers(wallet, history),
    ...portfolioHandlers(wallet),
    ...bookHandlers(wallet),
    ...watchedHandlers(wallet),
    ...securityHandlers(wallet),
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
