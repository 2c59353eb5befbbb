import type { Hex } from 'viem'
import { readAccount, type AccountState } from '../chain/account.ts'
import { latestHeader, type Header } from '../chain/blocks.ts'
import { currentFees, type Fees } from '../chain/fees.ts'
import { assertChain } from '../chain/node.ts'
import { laterKeysWithHash } from '../chain/restore.ts'
import { contractStatus } from '../chain/shared-contracts.ts'
import type { AccountRecord, Contents, KeyRecord } from '../vault/contents.ts'
import { findAccount, firstKeys, keyRecord, seedOf, withAccount } from './accounts.ts'
import { connection, type Connection, type Wallet } from './wallet.ts'

/** An account as it stands on one network. */
export interface Standing extends Connection {
  contents: Contents
  account: AccountRecord
  state: AccountState | null
  /** Null if the wallet does not hold the keys that rule here. */
  inForce: KeyRecord | null
  contracts: 'ready' | 'missing' | 'impossible' | 'unsupported'
  head: Header
  fees: Fees
}

/** A search of the phrase that finds nothing takes seconds, so the worker makes it once. */
const searched = new WeakMap<Wallet, Set<Hex>>()

async function searchPhrase(
  wallet: Wallet,
  contents: Contents,
  { source, version }: AccountRecord,
  hash: Hex,
): Promise<KeyRecord | undefined> {
  const fruitless = searched.get(wallet) ?? new Set()
  if (!source || fruitless.has(hash)) return undefined
  const found = await laterKeysWithHash(await seedOf(contents, source.phraseId), { ...source, version }, hash)
  if (found) return keyRecord(found.signer, { generation: found.generation, status: 'offered', copy: 'phrase' })
  searched.set(wallet, fruitless.add(hash))
  return undefined
}

/** Keys that were rotated to before a restore, or in another browser, are found in the phrase and kept. */
export async function keysInForce(
  wallet: Wallet,
  contents: Contents,
  account: AccountRecord,
  state: AccountState | null,
): Promise<KeyRecord | null> {
  if (!state) return firstKeys(account)
  const record =
    account.keys.find(({ hash }) => hash === state.keysHash) ??
    (await searchPhrase(wallet, contents, account, state.keysHash))
  if (!record || record.status === 'ruled') return record ?? null
  const ruled: KeyRecord = { ...record, status: 'ruled' }
  await wallet.vault.update((latest) => withAccount(latest, { ...account, keys: [ruled] }))
  return ruled
}

export async function standingOf(wallet: Wallet, accountId: string, chainId?: number): Promise<Standing> {
  let contents = await wallet.vault.read()
  const account = findAccount(contents, accountId)
  const { network, client } = await connection(wallet, chainId)
  const [state, contracts, [head, fees]] = await Promise.all([
    readAccount(client, account.address),
    contractStatus(client),
    latestHeader(client).then(async (header) => [header, await currentFees(client, header)] as const),
    assertChain(client, network.chainId),
  ])
  const inForce = await keysInForce(wallet, contents, account, state)
  if (inForce) contents = withAccount(contents, { ...account, keys: [inForce] })
  return { network, client, contents, account: findAccount(contents, accountId), state, inForce, contracts, head, fees }
}

/** Keys that have ruled on some network since those in force here were made. */
export function newerKeys({ account, inForce }: Standing): KeyRecord | undefined {
  const newer = account.keys.filter(({ status, generation }) => status === 'ruled' && generation > inForce!.generation)
  return newer.sort((a, b) => a.generation - b.generation).at(-1)
}
