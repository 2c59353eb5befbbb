import type { Address } from 'viem'
import { TwofoldError } from '../../core/base/errors.ts'
import { accountWithAddress, MAX_INDEXES, type PhraseAccount } from '../../core/chain/restore.ts'
import type { SigningKeys } from '../../core/protocol/derive.ts'
import { versionOfKeys } from '../../core/protocol/keys.ts'
import type { AccountRecord, Contents } from '../vault/contents.ts'
import { accountRecord, assertSameFirstKeys, keyRecord, seedOf, withAccount } from './accounts.ts'
import type { AccountsContext } from './context.ts'

// How accounts come into the vault.

export const MAX_ACCOUNTS = 200

/** The user's word on an account also ends its time as a restore's guess. */
export function withHidden(contents: Contents, accountId: string, hidden: boolean): Contents {
  const accounts = contents.accounts.map((it) => (it.id === accountId ? { ...it, hidden, guessed: undefined } : it))
  if (accounts.every((it) => it.hidden)) throw new TwofoldError('The last account in the list cannot be hidden.')
  return { ...contents, accounts }
}

/** Stores an account, or merges it into the one with its address, and selects it. */
export async function addAccount(
  wallet: AccountsContext,
  make: (contents: Contents) => Promise<[Contents, AccountRecord]>,
): Promise<{ accountId: string }> {
  let accountId = ''
  await wallet.vault.update(async (before) => {
    if (before.accounts.length >= MAX_ACCOUNTS)
      throw new TwofoldError(`A wallet holds at most ${MAX_ACCOUNTS} accounts.`)
    const [contents, account] = await make(before)
    assertSameFirstKeys(contents, account)
    accountId = account.id
    return withHidden(withAccount(contents, account), accountId, false)
  })
  await wallet.settings.update((settings) => ({ ...settings, selectedId: accountId }))
  return { accountId }
}

/** An account whose keys no phrase of the wallet gives. */
export function importedAccount(name: string, signer: SigningKeys): AccountRecord {
  const first = keyRecord(signer, { generation: 0, status: 'ruled', copy: 'none' })
  return accountRecord(name, first, null, versionOfKeys(signer.keys))
}

export function foundAccount(
  contents: Contents,
  phraseId: string,
  { first, index, version }: PhraseAccount,
): AccountRecord {
  const record = keyRecord(first, { generation: 0, status: 'ruled', copy: 'phrase' })
  return accountRecord(`Account ${contents.accounts.length + 1}`, record, { phraseId, index }, version)
}

export async function addByAddress(wallet: AccountsContext, address: Address): Promise<{ accountId: string }> {
  const before = await wallet.vault.read()
  const seeds = await Promise.all(before.phrases.map(({ id }) => seedOf(before, id)))
  const found = await accountWithAddress(seeds, address, (part) => wallet.progress('accounts.addByAddress', part))
  if (found) {
    const { id } = before.phrases[found.seed]!
    return addAccount(wallet, async (contents) => [contents, foundAccount(contents, id, found.account)])
  }
  throw new TwofoldError(
    `None of the first ${MAX_INDEXES} accounts of your phrase has this address. An account with a linked key, or with Falcon, MAYO or SNOVA, comes back from the backup file only. A guarded account comes back from its account card.`,
  )
}
