import type { Hex } from 'viem'
import * as z from 'zod/mini'
import { TwofoldError } from '../../core/base/errors.ts'
import { storedObject } from '../../core/base/stored-shapes.ts'
import { accountState } from '../../core/chain/account.ts'
import { WrongChainError } from '../../core/chain/node-errors.ts'
import { balance, probe, servedChain } from '../../core/chain/probe.ts'
import { recoveryState } from '../../core/chain/recovery.ts'
import { DEFAULT_CHOICE } from '../../core/protocol/choice.ts'
import { keysHash, type RecoveryTerms } from '../../core/protocol/keys.ts'
import type { AccountState, Transaction } from '../../core/protocol/records.ts'
import { DAY_SECONDS } from '../../core/protocol/recovery-delay.ts'
import { readSheet, type Sheet } from '../../core/protocol/sheet.ts'
import { signerOf } from '../../core/protocol/signer.ts'
import { recoveryBeforeCreation, signRecoveryStart, type RecoveryState } from '../../core/protocol/v2-recovery.ts'
import { VERSION_2 } from '../../core/protocol/v2.ts'
import type { AccountRecord, Contents, KeyRecord } from '../vault/contents.ts'
import type { Format } from '../vault/format.ts'
import { findAccount, firstKeys, withAccount } from './accounts.ts'
import { connection, type AccountsContext } from './context.ts'
import { accountOfParts, nextSource } from './guarded-accounts.ts'
import { addAccount } from './new-accounts.ts'
import { freshKeys } from './next-keys.ts'
import type { Network, SheetFindings, SheetText } from './views.ts'

// From a recovery sheet to a signed start. The sheet's secrets are used here, and are stored nowhere.

/** A start that is signed and not known to be mined. It holds no secret, and all that it can do is start that recovery. */
export interface SignedStart {
  accountId: string
  chainId: number
  counter: number
  deadline: bigint
  delay: number
  /** Of the new keys. */
  keysHash: Hex
  /** Of the recovery keys. */
  algorithm: string
  transaction: Transaction
}

export const SIGNED_STARTS: Format<SignedStart[]> = {
  what: 'the recoveries that wait for gas',
  version: 2,
  schema: z.array(storedObject<SignedStart>()),
  whenDamaged: 'rebuild',
}

const STARTS_KEPT = 8
/** Whoever has never used the network may have to buy its coin first. */
const START_LIFE_SECONDS = 7 * DAY_SECONDS

interface Found {
  network: Network
  state: AccountState | null
  recovery: RecoveryState
  held: bigint
}

async function lookUp(wallet: AccountsContext, sheet: Sheet): Promise<Found> {
  const { network, client } = await connection(wallet)
  const { head } = await wallet.heads.read(network, client)
  const { address } = sheet
  const { served, state, recovery, held } = await probe(client, head, {
    served: servedChain,
    state: accountState({ address, version: VERSION_2.version }),
    recovery: recoveryState(address),
    held: balance(address),
  })
  if (served !== network.chainId) throw new WrongChainError(network.chainId, served)
  return { network, state, held, recovery: recovery ?? recoveryBeforeCreation(sheet.recovery) }
}

/** The terms in force, if they name the sheet's keys. */
function termsOfSheet({ recovery: { terms } }: Found, { signer }: Sheet): RecoveryTerms | null {
  return terms?.keysHash === keysHash(signer.keys) ? terms : null
}

export async function inspectSheet(wallet: AccountsContext, text: SheetText): Promise<SheetFindings> {
  const sheet = await readSheet(text)
  const found = await lookUp(wallet, sheet)
  const delay = termsOfSheet(found, sheet)?.delay ?? null
  return { address: sheet.address, balance: found.held, delay, isPending: found.recovery.pendingKeysHash !== null }
}

/** The wallet's record of the sheet's account. If there is none, keys of this wallet's phrase stand for the first ones. */
async function accountOfSheet(contents: Contents, { address, firstKeysHash, recovery }: Sheet): Promise<AccountRecord> {
  const known = contents.accounts.find((account) => account.address === address)
  // Anyone can write a backup file in which keys of their own phrase stand for this account's.
  if (known && firstKeys(known).keys.standsFor && known.source?.phraseId !== contents.phrases[0]!.id) {
    throw new TwofoldError(
      'This account came from a backup file with another phrase, and its new keys would come from that phrase. Start the recovery in a new wallet. Nothing was signed.',
    )
  }
  if (known) return known
  const parts = {
    algorithm: DEFAULT_CHOICE.algorithm,
    standsFor: firstKeysHash,
    recovery: recovery.delay ? recovery : undefined,
  }
  const account = await accountOfParts(contents, 'Recovered account', nextSource(contents), parts)
  return { ...account, card: 'needed', keys: [{ ...firstKeys(account), byRecovery: true }] }
}

/**
 * Those of an earlier start, on any network, unless newer ones have followed them or they rule here already. They are
 * always ML-DSA-65 with an owner in the vault: two keys of ML-DSA-87 are more than one transaction on Arbitrum can hold.
 */
async function keysToRecoverTo(
  wallet: AccountsContext,
  contents: Contents,
  account: AccountRecord,
  { state }: Found,
): Promise<KeyRecord> {
  const used = account.keys.filter(({ status, fromFile }) => status !== 'prepared' && (status === 'ruled' || !fromFile))
  const newest = used.reduce((most, record) => (record.generation > most.generation ? record : most))
  if (newest.byRecovery && newest.hash !== state?.keysHash) return newest
  const fresh = await freshKeys(wallet, contents, account, newest, DEFAULT_CHOICE)
  if (fresh.copy !== 'phrase') {
    throw new TwofoldError(
      'Your phrase could not bring the new keys back. Start the recovery in a new wallet. Nothing was signed.',
    )
  }
  return { ...fresh, status: 'offered', byRecovery: true }
}

/** Signs a start for the chosen network, and selects the account. The `startRecovery` intent then sends it. */
export async function signStart(wallet: AccountsContext, text: SheetText): Promise<{ accountId: string }> {
  const sheet = await readSheet(text)
  const found = await lookUp(wallet, sheet)
  const { network, state, recovery } = found
  const terms = termsOfSheet(found, sheet)
  if (!terms) {
    throw new TwofoldError(
      `This sheet cannot recover the account on ${network.name}. It was replaced there, or was made for another network.`,
    )
  }
  const { accountId } = await addAccount(wallet, async (contents) => [contents, await accountOfSheet(contents, sheet)])
  const contents = await wallet.vault.read()
  const account = findAccount(contents, accountId)
  const next = await keysToRecoverTo(wallet, contents, account, found)
  const { chainId } = network
  const counter = recovery.starts
  // The new keys are in the vault before anything can put them in force.
  await wallet.vault.update((latest) => withAccount(latest, { ...account, keys: [next], recoveryOn: [chainId] }))

  const deadline = BigInt(Math.floor(wallet.now() / 1000) + START_LIFE_SECONDS)
  const start = {
    chainId,
    firstKeys: firstKeys(account).keys,
    epoch: state?.epoch ?? 0,
    counter,
    deadline,
    recovery: terms,
  }
  const transaction = await signRecoveryStart(signerOf(sheet.signer), signerOf(next), start)
  const signed = {
    accountId,
    chainId,
    counter,
    deadline,
    delay: terms.delay,
    keysHash: next.hash,
    algorithm: sheet.signer.keys.algorithm,
    transaction,
  }
  const isOther = (it: SignedStart): boolean => it.accountId !== accountId || it.chainId !== chainId
  await wallet.signedStarts.update((all) => [...all.filter(isOther), signed].slice(-STARTS_KEPT))
  return { accountId }
}
