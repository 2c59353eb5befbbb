import type { Address, Client } from 'viem'
import { call, getStorageAt } from 'viem/actions'
import type { ContractVersion } from '../protocol/contract-version.ts'
import type { AccountState, VersionedAccount } from '../protocol/records.ts'
import {
  CONTRACT_VERSIONS,
  contractVersion,
  DEFAULT_VERSION,
  isAccountOf,
  versionOfAccount,
} from '../protocol/versions.ts'
import { anyOf, reading, view, type Question } from './probe.ts'

export type { AccountState }

/** Null if the account has not been created: its first keys then rule, and its nonce is 0. */
export async function readAccount(
  client: Client,
  { address, version }: VersionedAccount,
  blockNumber?: bigint,
): Promise<AccountState | null> {
  const { state } = contractVersion(version).views
  const { data } = await call(client, { to: address, data: state.data, blockNumber, batch: false })
  return data ? state.decode(data) : null
}

/** The same as a question of a probe. */
export function accountState({ address, version }: VersionedAccount): Question<AccountState | null> {
  const { state } = contractVersion(version).views
  return reading(view(address, state.data, state.words), (data) => data && state.decode(data))
}

/** Any contract can name first keys, but only an account's give its address. */
export function isAccountUnder(version: ContractVersion, address: Address): Question<boolean> {
  return reading(view(address, version.views.state.data), (hash) => !!hash && isAccountOf(version, address, hash))
}

/** Whether a created account of any version stands at an address. */
export function isAccount(address: Address): Question<boolean> {
  return anyOf(CONTRACT_VERSIONS.map((version) => isAccountUnder(version, address)))
}

/** The mark of the block in which the version's factory was deployed, or null. None of its accounts is older. */
export function deployedMark(version: number): Question<bigint | null> {
  const { factory, views } = contractVersion(version)
  return reading(view(factory, views.deployedMark.data), (answer) =>
    answer ? views.deployedMark.decode(answer) : null,
  )
}

/** The nonce and the epoch as the account's storage has them: a second answer, by another method than `readAccount`. */
export async function storedCounters(
  client: Client,
  { address, version }: VersionedAccount,
): Promise<Pick<AccountState, 'nonce' | 'epoch'>> {
  const { storage } = contractVersion(version)
  const word = BigInt((await getStorageAt(client, { address, slot: storage.nonceSlot })) ?? 0)
  return { nonce: storage.nonceIn(word), epoch: storage.epochIn?.(word) }
}

export async function storedNonce(client: Client, account: VersionedAccount): Promise<bigint> {
  return (await storedCounters(client, account)).nonce
}

/** The nonce that the account's next operation must have. Every version's state has it in the same place. */
export async function accountNonce(client: Client, account: Address): Promise<bigint> {
  return (await readAccount(client, { address: account, version: DEFAULT_VERSION.version }))?.nonce ?? 0n
}

/** The epoch that the account's next operation must sign. It is 0 before the first key change, and in version 1. */
export async function accountEpoch(client: Client, account: Address): Promise<number> {
  const state = await readAccount(client, { address: account, version: DEFAULT_VERSION.version })
  const version = state && versionOfAccount(account, state.firstKeysHash)
  if (!version?.hasTerms) return 0
  return (await readAccount(client, { address: account, version: version.version }))?.epoch ?? 0
}
