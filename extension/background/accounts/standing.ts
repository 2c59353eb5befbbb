import type { Address, Hex } from 'viem'
import { accountState, type AccountState } from '../../core/chain/account.ts'
import { atBlock, type Header } from '../../core/chain/blocks.ts'
import { WrongChainError } from '../../core/chain/node-errors.ts'
import { assertChain } from '../../core/chain/node.ts'
import { balance, servedChain, type Answers, type Questions } from '../../core/chain/probe.ts'
import { outsideOwner, recoveryState } from '../../core/chain/recovery.ts'
import { laterKeysWithHash } from '../../core/chain/restore.ts'
import { rollupOf, rollupSigns, type Rollup } from '../../core/chain/rollups.ts'
import {
  contractsAt,
  probeGround,
  statusOf,
  type ContractStatus,
  type Ground,
} from '../../core/chain/shared-contracts.ts'
import type { OutsideOwner } from '../../core/protocol/outside-owner.ts'
import { recoveryBeforeCreation, type RecoveryState } from '../../core/protocol/v2-recovery.ts'
import { contractVersion } from '../../core/protocol/versions.ts'
import type { AccountRecord, Contents, KeyRecord } from '../vault/contents.ts'
import { feeAddressOf, findAccount, firstKeys, keyRecord, seedOf, withAccount, withOutsideOwner } from './accounts.ts'
import type { AccountsContext } from './context.ts'
import { connection, type Connection } from './context.ts'

/** An account as it stands on one network at the block `head`, which `client` reads. */
export interface Standing extends Connection {
  contents: Contents
  account: AccountRecord
  state: AccountState | null
  /** Null if the wallet does not hold the keys that rule here. */
  inForce: KeyRecord | null
  /** Null in version 1. */
  recovery: RecoveryState | null
  /** Of those that this account needs. */
  contracts: ContractStatus
  ground: Ground
  rollup: Rollup
  head: Header
  /** That of the account and of its fee addresses takes no request, and any other takes one. */
  balanceOf(address: Address): Promise<bigint>
}

/** A search of the phrase that finds nothing takes seconds, so the worker makes it once. */
const searched = new WeakMap<AccountsContext, Set<string>>()

async function searchPhrase(
  wallet: AccountsContext,
  contents: Contents,
  { source, version }: AccountRecord,
  hash: Hex,
  outside?: OutsideOwner,
): Promise<KeyRecord | undefined> {
  const fruitless = searched.get(wallet) ?? new Set()
  if (!source || fruitless.has(hash + !!outside)) return undefined
  const found = await laterKeysWithHash(await seedOf(contents, source.phraseId), { ...source, version }, hash, outside)
  if (found)
    return withOutsideOwner(
      keyRecord(found.signer, { generation: found.generation, status: 'offered', copy: 'phrase' }),
      outside,
    )
  searched.set(wallet, fruitless.add(hash + !!outside))
  return undefined
}

/** Keys that were rotated to before a restore, or in another browser, are found in the phrase and kept. */
export async function keysInForce(
  wallet: AccountsContext,
  contents: Contents,
  account: AccountRecord,
  state: AccountState | null,
  outside?: OutsideOwner,
): Promise<KeyRecord | null> {
  const { standsFor } = firstKeys(account).keys
  if (!state || state.keysHash === standsFor) return standsFor ? null : firstKeys(account)
  const record =
    account.keys.find(({ hash }) => hash === state.keysHash) ??
    (await searchPhrase(wallet, contents, account, state.keysHash, outside))
  if (!record || record.status === 'ruled') return record ?? null
  const ruled: KeyRecord = { ...record, status: 'ruled' }
  await wallet.vault.update((latest) => withAccount(latest, { ...account, keys: [ruled] }))
  return ruled
}

/** Reads the standing, and the answers to further `questions`, in two requests. */
export async function standingWith<Q extends Questions | []>(
  wallet: AccountsContext,
  accountId: string,
  chainId: number | undefined,
  questions: Q,
): Promise<{ standing: Standing; answers: Answers<Q> }> {
  let contents = await wallet.vault.read()
  const account = findAccount(contents, accountId)
  const { network, client: node } = await connection(wallet, chainId)
  const { head } = await wallet.heads.read(network, node)
  const client = atBlock(node, head)
  const holders = [...new Set([account.address, ...account.keys.map(feeAddressOf)])]
  const { ground, answers } = await probeGround(client, head, {
    served: servedChain,
    state: accountState(account),
    version2: contractVersion(account.version).hasTerms
      ? [{ recovery: recoveryState(account.address), outside: outsideOwner(account.address) }]
      : [],
    balances: holders.map(balance),
    signs: rollupSigns,
    further: questions as Questions,
  })
  const { served, state, signs } = answers
  if (served !== network.chainId) throw new WrongChainError(network.chainId, served)

  const [version2] = answers.version2
  const inForce = await keysInForce(wallet, contents, account, state, version2?.outside ?? undefined)
  if (inForce) contents = withAccount(contents, { ...account, keys: [inForce] })
  const balances = new Map(holders.map((address, i) => [address, Promise.resolve(answers.balances[i]!)]))
  const needed = contractsAt(account.version, [(inForce ?? firstKeys(account)).keys.verifier])
  const standing: Standing = {
    network,
    client,
    contents,
    account: findAccount(contents, accountId),
    state,
    inForce,
    recovery: version2 ? (version2.recovery ?? recoveryBeforeCreation(firstKeys(account).keys.recovery)) : null,
    contracts: statusOf(ground, needed),
    ground,
    rollup: rollupOf(signs),
    head,
    balanceOf: (address) =>
      balances.get(address) ?? balances.set(address, client.getBalance({ address })).get(address)!,
  }
  return { standing, answers: answers.further as never }
}

/** The standing for what leads to a signature: the node's chain is asked for in two ways. */
export async function standingOf(wallet: AccountsContext, accountId: string, chainId?: number): Promise<Standing> {
  const { standing } = await standingWith(wallet, accountId, chainId, [])
  await assertChain(standing.client, standing.network.chainId)
  return standing
}
