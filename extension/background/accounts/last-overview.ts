import * as z from 'zod/mini'
import { storedAddress, storedObject, storedToken } from '../../core/base/stored-shapes.ts'
import type { KeyChoice } from '../../core/protocol/choice.ts'
import type { Format } from '../vault/format.ts'
import { sealedArea } from '../vault/guard.ts'
import { item, read, write } from '../vault/storage.ts'
import type { AccountsContext } from './context.ts'
import type { NewerKeys, Notice, Overview, RecoveryView } from './views.ts'

// The figures that are shown until the node answers. They are sealed, since they name the address that the user sends
// gas to. Version 1's have no seal, and so read as absent.

const balanceShape = z.nullable(z.bigint())

export const OVERVIEW: Format<Overview> = {
  what: 'the last balances',
  version: 2,
  schema: z.object({
    updatedAt: z.number(),
    created: z.boolean(),
    nonce: z.bigint(),
    contracts: z.enum(['ready', 'missing', 'impossible', 'unsupported']),
    choice: z.nullable(storedObject<KeyChoice>({ algorithm: z.string() })),
    feeAddress: storedAddress,
    balance: z.bigint(),
    feeBalance: z.bigint(),
    hasSurplus: z.optional(z.boolean()),
    tokens: z.array(z.object({ token: storedToken, balance: balanceShape, feeBalance: balanceShape })),
    leftBehind: z.optional(
      z.array(
        z.object({ address: storedAddress, tokens: z.array(z.object({ token: storedToken, balance: z.bigint() })) }),
      ),
    ),
    newerKeys: z.optional(storedObject<NewerKeys>({ feeAddress: storedAddress })),
    fromPhrase: z.optional(z.boolean()),
    owner: z.optional(z.enum(['passkey', 'hardware'])),
    recovery: z.optional(storedObject<RecoveryView>({ hasUnsentStart: z.boolean() })),
    faucet: z.boolean(),
    notices: z.array(storedObject<Notice>({ text: z.string() })),
  }),
  whenDamaged: 'rebuild',
}

function storageKey(chainId: number | null, accountId: string): string {
  return `overview.${chainId}.${accountId}`
}

export async function keepOverview(
  wallet: AccountsContext,
  chainId: number,
  accountId: string,
  overview: Overview,
): Promise<void> {
  const [area, key] = [sealedArea(wallet.local, wallet.guard), storageKey(chainId, accountId)]
  // The read refuses a newer format.
  await read(area, OVERVIEW, key)
  await write(area, [item(OVERVIEW, key, overview)])
}

export async function lastOverview(wallet: AccountsContext, accountId: string): Promise<Overview | null> {
  const { chainId } = await wallet.settings.get()
  return (await read(sealedArea(wallet.local, wallet.guard), OVERVIEW, storageKey(chainId, accountId))) ?? null
}
