import type { Address, Client, Hex } from 'viem'
import { DEFAULT_CHOICE, isDerivable } from '../protocol/choice.ts'
import { keysAt, type SigningKeys } from '../protocol/derive.ts'
import { choiceOf, keysHash } from '../protocol/keys.ts'
import { ownerFields, type OutsideOwner } from '../protocol/outside-owner.ts'
import { weakenings } from '../protocol/strength.ts'
import { addressUnder, CONTRACT_VERSIONS, contractVersion } from '../protocol/versions.ts'
import { accountState } from './account.ts'
import { latestHeader, type Header } from './blocks.ts'
import { balance, isUsed, probe } from './probe.ts'

/** The search ends after this many unused indexes in a row. */
export const INDEX_GAP = 20
/** How far the search for a given address, or for the keys in force, goes. */
export const MAX_INDEXES = 200
export const MAX_GENERATIONS = 100
/** A node that calls every address used must not keep the search going for ever. */
const MAX_USED_INDEXES = 1000
const INDEXES_PER_HEAD = 8
/** A millionth of a coin. Less is not worth the gas to move it, and costs a stranger nothing to send. */
const DUST = 10n ** 12n

export interface PhraseAccount {
  address: Address
  version: number
  index: number
  first: SigningKeys
}

export interface UsedAccount extends PhraseAccount {
  /** Whether it has executed an operation. A stranger can fund and create an account, but cannot do that. */
  signed: boolean
  balance: bigint
}

export interface Discovery {
  accounts: UsedAccount[]
  /** Accounts with funds that have never signed, and that a stranger may have picked for their weaker keys. */
  doubtful: UsedAccount[]
  /** The indexes whose first fee address is used, and those where anything is. */
  usedOwners: number[]
  usedIndexes: number[]
}

export interface LaterKeys {
  generation: number
  signer: SigningKeys
}

/** Every account that one index of a phrase can stand for. */
async function candidatesAt(seed: Uint8Array, index: number): Promise<PhraseAccount[]> {
  const derive = keysAt(seed, { index, generation: 0 })
  const candidates: PhraseAccount[] = []
  for (const contracts of CONTRACT_VERSIONS) {
    const { version, choices } = contracts
    for (const choice of choices.filter(isDerivable)) {
      const first = await derive(choice, contracts)
      candidates.push({ address: addressUnder(version, first.keys), version, index, first })
    }
  }
  return candidates
}

/** What is in use at one index, in one request. */
async function usedAt(
  client: Client,
  head: Header,
  seed: Uint8Array,
  index: number,
): Promise<{ owner: boolean; accounts: UsedAccount[] }> {
  const candidates = await candidatesAt(seed, index)
  const { owner, seen } = await probe(client, head, {
    owner: isUsed(candidates[0]!.first.keys.owner),
    seen: candidates.map(({ address, version }) => ({
      used: isUsed(address),
      held: balance(address),
      state: accountState({ address, version }),
    })),
  })
  const accounts = candidates.flatMap((candidate, i) => {
    const { used, held, state } = seen[i]!
    return used ? { ...candidate, signed: (state?.nonce ?? 0n) > 0n, balance: held } : []
  })
  return { owner, accounts }
}

export async function isIndexUsed(client: Client, head: Header, seed: Uint8Array, index: number): Promise<boolean> {
  const { owner, accounts } = await usedAt(client, head, seed, index)
  return owner || accounts.length > 0
}

/**
 * Whether the account is taken for the user's. Whoever has seen one account's public keys can work out the addresses of
 * its weaker siblings, and pay into them. So funds alone count only for Enforced keys with no stronger sibling in use,
 * and in single mode only if the algorithm is stronger than the default one. Siblings count across versions, which
 * share their secrets: beside an account that has signed, its twin of another version may have keys that were rotated away.
 */
function isOwn(account: UsedAccount, atIndex: readonly UsedAccount[]): boolean {
  if (account.signed) return true
  const choice = choiceOf(account.first.keys)
  if (choice.protection !== 'enforced' || atIndex.some(({ signed }) => signed)) return false
  if (choice.mode === 'hybrid') return true
  const outdoesDefault = weakenings(choice, DEFAULT_CHOICE).length > 0
  return outdoesDefault && !atIndex.some(({ first }) => weakenings(choiceOf(first.keys), choice).length > 0)
}

/** What a BIP-39 seed has in use on this chain. Accounts of other `versions` are left out, but count as siblings. */
export async function discoverAccounts(
  client: Client,
  seed: Uint8Array,
  versions: readonly number[],
  onProgress?: (fraction: number) => void,
  readHead = (): Promise<Header> => latestHeader(client),
): Promise<Discovery> {
  let head = await readHead()
  const found: Discovery = { accounts: [], doubtful: [], usedOwners: [], usedIndexes: [] }
  for (let index = 0, end = INDEX_GAP; index < Math.min(end, MAX_USED_INDEXES); index++) {
    // A long search would outlast the state that a node keeps of one block.
    if (index % INDEXES_PER_HEAD === INDEXES_PER_HEAD - 1) head = await readHead()
    const { owner, accounts } = await usedAt(client, head, seed, index)
    if (owner) found.usedOwners.push(index)
    if (owner || accounts.length > 0) {
      found.usedIndexes.push(index)
      end = index + 1 + INDEX_GAP
    }
    for (const account of accounts.filter(({ version }) => versions.includes(version))) {
      if (isOwn(account, accounts)) found.accounts.push(account)
      else if (account.balance >= DUST) found.doubtful.push(account)
    }
    onProgress?.((index + 1) / end)
  }
  return found
}

/** The account that has this address, with the position of its seed. It asks no node, so it also finds one that holds only tokens. */
export async function accountWithAddress(
  seeds: readonly Uint8Array[],
  address: Address,
  onProgress?: (fraction: number) => void,
): Promise<{ seed: number; account: PhraseAccount } | null> {
  // Low indexes are the likely ones, so they are tried first in every seed.
  for (let index = 0; index < MAX_INDEXES; index++) {
    for (const [seed, bytes] of seeds.entries()) {
      const account = (await candidatesAt(bytes, index)).find((candidate) => candidate.address === address)
      if (account) return { seed, account }
    }
    onProgress?.((index + 1) / MAX_INDEXES)
  }
  return null
}

/** The later generation of an account's keys that has this hash, with `outside` as their owner if it is given. It needs no logs, only the account's state. */
export async function laterKeysWithHash(
  seed: Uint8Array,
  { index, version }: Pick<PhraseAccount, 'index' | 'version'>,
  hash: Hex,
  outside?: OutsideOwner,
): Promise<LaterKeys | null> {
  const owner = outside && ownerFields(outside)
  const contracts = contractVersion(version)
  for (let generation = 1; generation < MAX_GENERATIONS; generation++) {
    const derive = keysAt(seed, { index, generation })
    for (const choice of contracts.choices.filter(isDerivable)) {
      const signer = await derive(choice, contracts)
      if (keysHash({ ...signer.keys, ...owner }) === hash) return { generation, signer }
    }
  }
  return null
}
