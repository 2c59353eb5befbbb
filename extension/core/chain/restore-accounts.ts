import type { Client } from 'viem'
import { InputError } from '../input/errors.ts'
import { readCard } from '../protocol/card.ts'
import { DEFAULT_CHOICE } from '../protocol/choice.ts'
import { keysAt, phraseSeed } from '../protocol/derive.ts'
import { firstKeysHashOf, hasOutsideOwner, keysHash } from '../protocol/keys.ts'
import { ownerFields } from '../protocol/outside-owner.ts'
import { VERSION_2 } from '../protocol/v2.ts'
import { addressUnder, CONTRACT_VERSIONS, contractVersion, DEFAULT_VERSION } from '../protocol/versions.ts'
import { readAccount, type AccountState } from './account.ts'
import { discoverAccounts, laterKeysWithHash, type LaterKeys, type PhraseAccount } from './restore.ts'

export interface RestoreOptions {
  passphrase?: string
  /** By default version 1 alone. */
  versions?: readonly number[] | 'all'
  /** The text or the bytes of account cards. Their accounts are returned whether or not they are in use. */
  cards?: readonly (string | Uint8Array)[]
}

export type RestoredAccount = PhraseAccount & { nonce: bigint; inForce: LaterKeys | null; doubtful: boolean }

async function accountOfCard(seed: Uint8Array, file: string | Uint8Array): Promise<PhraseAccount> {
  const { address, index, algorithm, owner, recovery, standsFor } = readCard(file, [seed]).card
  const derived = await keysAt(seed, { index, generation: 0 })({ ...DEFAULT_CHOICE, algorithm }, VERSION_2)
  const keys = { ...derived.keys, ...(owner && ownerFields(owner)), recovery, standsFor }
  const { version } = VERSION_2
  if (addressUnder(version, keys) === address) return { address, version, index, first: { ...derived, keys } }
  throw new InputError('The account card is damaged: its fields do not give its address. Use another copy.')
}

async function keysInForce(
  seed: Uint8Array,
  account: PhraseAccount,
  state: AccountState | null,
): Promise<LaterKeys | null> {
  const { first } = account
  const ruling = state?.keysHash ?? firstKeysHashOf(first.keys)
  if (ruling === keysHash(first.keys)) return hasOutsideOwner(first.keys) ? null : { generation: 0, signer: first }
  return ruling === first.keys.standsFor ? null : laterKeysWithHash(seed, account, ruling)
}

/**
 * A phrase's used accounts on this chain and those of its cards, each with the keys in force: null if the phrase does
 * not give both halves. The `doubtful` ones come last: they hold funds, but a stranger may have chosen them.
 */
export async function restoreAccounts(
  client: Client,
  phrase: string,
  { passphrase, versions = [DEFAULT_VERSION.version], cards = [] }: RestoreOptions = {},
): Promise<RestoredAccount[]> {
  const wanted = versions === 'all' ? CONTRACT_VERSIONS : versions.map((version) => contractVersion(version))
  const seed = await phraseSeed(phrase, passphrase)
  const ofCards = await Promise.all(cards.map((card) => accountOfCard(seed, card)))
  const { accounts, doubtful } = await discoverAccounts(
    client,
    seed,
    wanted.map(({ version }) => version),
  )
  const restored: RestoredAccount[] = []
  for (const account of [...accounts, ...ofCards, ...doubtful]) {
    const { address, version, index, first } = account
    if (restored.some((other) => other.address === address)) continue
    const state = await readAccount(client, account)
    const inForce = await keysInForce(seed, account, state)
    const isDoubtful = doubtful.some((other) => other === account)
    restored.push({ address, version, index, first, nonce: state?.nonce ?? 0n, inForce, doubtful: isDoubtful })
  }
  return restored
}
