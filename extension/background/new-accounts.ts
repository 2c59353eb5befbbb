import type { Address } from 'viem'
import { readAccount } from '../chain/account.ts'
import { assertChain } from '../chain/node.ts'
import { accountWithAddress, discoverAccounts, MAX_INDEXES, type PhraseAccount } from '../chain/restore.ts'
import type { SigningKeys } from '../protocol/derive.ts'
import { TwofoldError } from '../protocol/errors.ts'
import { CURRENT_VERSION } from '../protocol/versions.ts'
import type { AccountRecord, Contents } from '../vault/contents.ts'
import { accountRecord, keyRecord, seedOf, withAccount } from './accounts.ts'
import { keysInForce } from './standing.ts'
import { connection, type Wallet } from './wallet.ts'

// How accounts come into the vault.

export const MAX_ACCOUNTS = 200

/** Stores an account, or merges it into the one with its address, and selects it. */
export async function addAccount(
  wallet: Wallet,
  make: (contents: Contents) => Promise<[Contents, AccountRecord]>,
): Promise<{ accountId: string }> {
  let accountId = ''
  await wallet.vault.update(async (before) => {
    if (before.accounts.length >= MAX_ACCOUNTS)
      throw new TwofoldError(`A wallet holds at most ${MAX_ACCOUNTS} accounts.`)
    const [contents, account] = await make(before)
    accountId = account.id
    return withAccount(contents, account)
  })
  await wallet.settings.update((settings) => ({ ...settings, selectedId: accountId }))
  return { accountId }
}

/** An account whose keys no phrase of the wallet gives. */
export function importedAccount(name: string, signer: SigningKeys): AccountRecord {
  const first = keyRecord(signer, { generation: 0, status: 'ruled', copy: 'none' })
  return accountRecord(name, first, null, CURRENT_VERSION.version)
}

function foundAccount(contents: Contents, phraseId: string, { first, index, version }: PhraseAccount): AccountRecord {
  const record = keyRecord(first, { generation: 0, status: 'ruled', copy: 'phrase' })
  return accountRecord(`Account ${contents.accounts.length + 1}`, record, { phraseId, index }, version)
}

/** Adds the used accounts of every phrase with the keys that rule them on the chosen network. Counts them. */
export async function discover(wallet: Wallet): Promise<{ found: number }> {
  const { client, network } = await connection(wallet)
  await assertChain(client, network.chainId)
  const before = await wallet.vault.read()
  const used = new Set<Address>()
  for (const [i, { id }] of before.phrases.entries()) {
    const progress = (part: number): void => wallet.progress('accounts.discover', (i + part) / before.phrases.length)
    const accounts = await discoverAccounts(client, await seedOf(before, id), progress)
    for (const { address } of accounts) used.add(address)
    await wallet.vault.update((contents) =>
      accounts.reduce((all, it) => withAccount(all, foundAccount(all, id, it)), contents),
    )
  }

  const contents = await wallet.vault.read()
  const accounts = contents.accounts.filter(({ address }) => used.has(address))
  for (const account of accounts)
    await keysInForce(wallet, contents, account, await readAccount(client, account.address))
  // A restore starts with a default account, which may be one that the user never had.
  const { selectedId } = await wallet.settings.get()
  const selected = contents.accounts.find(({ id }) => id === selectedId)
  if (!selected && accounts[0])
    await wallet.settings.update((settings) => ({ ...settings, selectedId: accounts[0]!.id }))
  return { found: used.size }
}

export async function addByAddress(wallet: Wallet, address: Address): Promise<{ accountId: string }> {
  const before = await wallet.vault.read()
  for (const [i, { id }] of before.phrases.entries()) {
    const progress = (part: number): void =>
      wallet.progress('accounts.addByAddress', (i + part) / before.phrases.length)
    const found = await accountWithAddress(await seedOf(before, id), address, progress)
    if (found) return addAccount(wallet, async (contents) => [contents, foundAccount(contents, id, found)])
  }
  throw new TwofoldError(
    `None of the first ${MAX_INDEXES} accounts of your phrase has this address. An account with a linked key, or with Falcon, MAYO or SNOVA, comes back from the backup file only.`,
  )
}
