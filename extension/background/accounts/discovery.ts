import { TwofoldError } from '../../core/base/errors.ts'
import { readAccount } from '../../core/chain/account.ts'
import type { Header } from '../../core/chain/blocks.ts'
import { assertChain } from '../../core/chain/node.ts'
import { discoverAccounts, isIndexUsed, type Discovery } from '../../core/chain/restore.ts'
import { deriveOwnerKey, ownerAddress } from '../../core/protocol/derive.ts'
import { choiceOf } from '../../core/protocol/keys.ts'
import { CONTRACT_VERSIONS } from '../../core/protocol/versions.ts'
import type { AccountRecord, Contents } from '../vault/contents.ts'
import { freeIndex, ordinaryAddresses, phraseOf, seedOf, withAccount } from './accounts.ts'
import type { AccountsContext } from './context.ts'
import { connection } from './context.ts'
import { foundAccount } from './new-accounts.ts'
import { keysInForce } from './standing.ts'
import type { SearchResult } from './views.ts'

// What the chosen network tells of the wallet's phrases.

/** A node that calls every address used must not keep the search for a free index going for ever. */
const MAX_SKIPPED = 200

function withTaken(contents: Contents, phraseId: string, indexes: readonly number[]): Contents {
  const phrases = contents.phrases.map((phrase) =>
    phrase.id === phraseId
      ? { ...phrase, restored: true, taken: [...new Set([...(phrase.taken ?? []), ...indexes])] }
      : phrase,
  )
  return { ...contents, phrases }
}

/**
 * A restore starts with a default account. If the user has signed for another at its index, it was a wrong guess, even if
 * someone has paid into it: its keys may be the very ones that the other account has rotated away.
 */
function withoutGuess(contents: Contents, phraseId: string, { accounts }: Discovery): Contents {
  const isFirst = ({ source }: AccountRecord): boolean => source?.phraseId === phraseId && source.index === 0
  const settle = (account: AccountRecord): AccountRecord => {
    if (!account.guessed || !isFirst(account)) return account
    if (accounts.some(({ address }) => address === account.address)) {
      return { ...account, guessed: undefined, hidden: undefined }
    }
    const isWrong = accounts.some(({ index, signed }) => index === 0 && signed)
    return account.hidden === undefined ? { ...account, hidden: isWrong } : account
  }
  return { ...contents, accounts: contents.accounts.map(settle) }
}

/** A used address with no account stays an ordinary one: it may be another wallet's, or a Falcon account's fee address. */
function withDiscovery(before: Contents, phraseId: string, seed: Uint8Array, discovery: Discovery): Contents {
  const contents = discovery.accounts.reduce((all, it) => withAccount(all, foundAccount(all, phraseId, it)), before)
  const held = new Set(ordinaryAddresses(contents).map(({ address }) => address))
  const ordinary = discovery.usedOwners
    .map((index) => deriveOwnerKey(seed, { index, generation: 0 }))
    .map((key) => ({ address: ownerAddress(key), key }))
    .filter(({ address }) => !held.has(address))
  const grown = { ...contents, ordinaryKeys: [...contents.ordinaryKeys, ...ordinary] }
  return withoutGuess(withTaken(grown, phraseId, discovery.usedIndexes), phraseId, discovery)
}

/** Adds the used accounts of every phrase with the keys that rule them on the chosen network. */
export async function discover(wallet: AccountsContext): Promise<SearchResult> {
  const { client, network } = await connection(wallet)
  await assertChain(client, network.chainId)
  const before = await wallet.vault.read()
  const readHead = async (): Promise<Header> => (await wallet.heads.read(network, client)).head
  const discoveries: Discovery[] = []
  for (const [i, { id }] of before.phrases.entries()) {
    const progress = (part: number): void => wallet.progress('accounts.discover', (i + part) / before.phrases.length)
    const seed = await seedOf(before, id)
    const discovery = await discoverAccounts(
      client,
      seed,
      CONTRACT_VERSIONS.map(({ version }) => version),
      progress,
      readHead,
    )
    await wallet.vault.update((contents) => withDiscovery(contents, id, seed, discovery))
    discoveries.push(discovery)
  }

  const contents = await wallet.vault.read()
  const recordAt = (address: string): AccountRecord | undefined =>
    contents.accounts.find((it) => it.address === address)
  const used = discoveries.flatMap(({ accounts }) => accounts)
  for (const { address, version } of used)
    await keysInForce(wallet, contents, recordAt(address)!, await readAccount(client, { address, version }))

  // A payment from a stranger must not choose the account, unless its keys are as strong as they come.
  const { selectedId } = await wallet.settings.get()
  const selected = contents.accounts.find(({ id }) => id === selectedId)
  const best = [...used.filter(({ signed }) => signed), ...used.filter(({ first }) => first.keys.mode === 'hybrid')]
    .map(({ address }) => recordAt(address)!)
    .find(({ hidden }) => !hidden)
  if (best && (!selected || selected.hidden)) {
    await wallet.settings.update((settings) => ({ ...settings, selectedId: best.id }))
  }

  const isListed = (account?: AccountRecord): boolean => !!account && !(account.guessed && account.hidden)
  const doubtful = discoveries
    .flatMap((discovery) => discovery.doubtful)
    .filter(({ address }) => !isListed(recordAt(address)))
    .map(({ address, version, first, balance }) => ({ address, version, choice: choiceOf(first.keys), balance }))
  return {
    found: used.length + discoveries.flatMap((it) => it.doubtful).length - doubtful.length,
    added: contents.accounts.length - before.accounts.length || undefined,
    ordinary: contents.ordinaryKeys.length - before.ordinaryKeys.length || undefined,
    doubtful: doubtful.length > 0 ? doubtful : undefined,
  }
}

/** A restored phrase may have accounts that the wallet lacks. The indexes that the chosen network shows are set aside. */
export async function reserveUsedIndexes(wallet: AccountsContext): Promise<void> {
  const contents = await wallet.vault.read()
  const { id } = contents.phrases[0]!
  if (!phraseOf(contents, id).restored || (await wallet.settings.get()).chainId === null) return
  const { client, network } = await connection(wallet)
  const { head } = await wallet.heads.read(network, client)
  const seed = await seedOf(contents, id)
  const used: number[] = []
  for (;;) {
    const index = freeIndex(withTaken(contents, id, used), id)
    if (!(await isIndexUsed(client, head, seed, index))) break
    if (used.push(index) > MAX_SKIPPED) throw new TwofoldError('This node calls every account used. Try another.')
  }
  if (used.length > 0) await wallet.vault.update((latest) => withTaken(latest, id, used))
}
