import { bytesToHex, hashTypedData, type Hex, type TypedDataDefinition } from 'viem'
import * as z from 'zod/mini'
import { TwofoldError } from '../../core/base/errors.ts'
import { storedObject } from '../../core/base/stored-shapes.ts'
import { isOwnerOf, ownerFields, type OutsideOwner } from '../../core/protocol/outside-owner.ts'
import type { SignedTerms } from '../../core/protocol/records.ts'
import { isOwnersSignature } from '../../core/protocol/signatures.ts'
import { signerOf, type Signer } from '../../core/protocol/signer.ts'
import type { KeyRecord } from '../vault/contents.ts'
import type { Format } from '../vault/format.ts'
import type { AccountsContext } from './context.ts'

// A passkey and a hardware wallet need a page, and the worker may die while the user looks for them. So nothing waits in
// memory. Signing stops at the owner's half and leaves an ask. Once a page has answered it, the same work runs again
// from its start, with all of its checks, and finds the signature. The other half is signed only then.

/** The work that runs again: a row of the outbox, a confirmed review, or a site's request. A trial is no work. */
export interface Subject {
  kind: 'row' | 'review' | 'request' | 'trial'
  id: string
}

export interface About {
  subject: Subject
  title: string
  accountId: string | null
  chainId: number | null
  /** What the next run must sign again, though it could choose otherwise. */
  frozen?: { nonce: bigint; terms: SignedTerms }
  /** Whether this owner is about to take another's place. */
  isNext?: boolean
}

export interface OwnerAsk extends About {
  id: string
  createdAt: number
  owner: OutsideOwner
  hash: Hex
  /** It has `hash` as its hash if the owner is a hardware wallet. */
  typed: TypedDataDefinition
  signature: Hex | null
}

/** They are in session storage, which only the extension can write, and which an update empties. */
export const OWNER_ASKS: Format<OwnerAsk[]> = {
  what: 'the requests to passkeys and hardware wallets',
  version: 2,
  schema: z.array(storedObject<OwnerAsk>()),
  whenDamaged: 'rebuild',
}

const ASK_LIFE_MS = 60 * 60_000
/** Between a trial and the account that it is for, the user writes down a recovery sheet. */
const TRIAL_LIFE_MS = 24 * ASK_LIFE_MS

const isLive = ({ createdAt, subject }: OwnerAsk, now: number): boolean =>
  now - createdAt < (subject.kind === 'trial' ? TRIAL_LIFE_MS : ASK_LIFE_MS)

export class OwnerNeededError extends TwofoldError {
  override name = 'OwnerNeededError'
  constructor() {
    super("It waits for the account's passkey or hardware wallet.")
  }
}

const isAbout = ({ subject }: About, { kind, id }: Subject): boolean => subject.kind === kind && subject.id === id

export async function liveAsks({ ownerAsks, now }: AccountsContext, subject?: Subject): Promise<OwnerAsk[]> {
  return (await ownerAsks.get()).filter((ask) => isLive(ask, now()) && (!subject || isAbout(ask, subject)))
}

export async function dropAsks({ ownerAsks }: AccountsContext, subject: Subject): Promise<void> {
  const others = (all: OwnerAsk[]): OwnerAsk[] => all.filter((ask) => !isAbout(ask, subject))
  const all = await ownerAsks.get()
  if (others(all).length < all.length) await ownerAsks.update(others)
}

/** It takes the place of any unanswered ask of its subject. */
async function leaveAsk(
  wallet: AccountsContext,
  fields: Omit<OwnerAsk, 'id' | 'createdAt' | 'signature'>,
): Promise<OwnerAsk> {
  const now = wallet.now()
  const ask = { ...fields, id: crypto.randomUUID(), createdAt: now, signature: null }
  const stays = (other: OwnerAsk): boolean =>
    isLive(other, now) && (other.signature !== null || !isAbout(other, ask.subject))
  await wallet.ownerAsks.update((all) => [...all.filter(stays), ask])
  return ask
}

/** The signer of a set of keys. With an outside owner it throws `OwnerNeededError` until that owner has answered. */
export function signerFor(wallet: AccountsContext, record: KeyRecord, about: About): Signer {
  const signer = signerOf(record)
  const { outside, keys } = record
  if (!outside) return signer
  async function sign(hash: Hex, { typed }: { typed?: TypedDataDefinition }): Promise<Hex> {
    const earlier = (await liveAsks(wallet, about.subject)).find(
      (ask) => ask.hash === hash && isOwnerOf(ask.owner, keys),
    )
    if (earlier?.signature) return earlier.signature
    if (!earlier) await leaveAsk(wallet, { ...about, owner: outside!, hash, typed: typed! })
    wallet.callOwner()
    throw new OwnerNeededError()
  }
  return { ...signer, owner: { sign } }
}

/** Stores the signature if it is the owner's. */
export async function answerAsk(wallet: AccountsContext, id: string, signature: Hex): Promise<OwnerAsk> {
  const ask = (await liveAsks(wallet)).find((candidate) => candidate.id === id)
  if (!ask) throw new TwofoldError('This request is no longer open. Nothing was sent.')
  if (!isOwnersSignature(ownerFields(ask.owner), ask.hash, signature)) {
    throw new TwofoldError(
      ask.owner.kind === 'passkey'
        ? "That is not this account's passkey, or it did not check who you are. Nothing was sent."
        : "That is not this account's hardware wallet, or it is the answer to another request. Nothing was sent.",
    )
  }
  await wallet.ownerAsks.update((all) => all.map((other) => (other.id === id ? { ...other, signature } : other)))
  return ask
}

const trialOf = (owner: OutsideOwner): Subject => ({ kind: 'trial', id: Object.values(ownerFields(owner)).join() })

/** Asks a new owner for a signature that moves nothing: no account has the domain that it names. */
export function startTrial(wallet: AccountsContext, owner: OutsideOwner): Promise<OwnerAsk> {
  const typed: TypedDataDefinition = {
    domain: { name: 'Twofold', version: '2' },
    types: { Trial: [{ name: 'challenge', type: 'bytes32' }] },
    primaryType: 'Trial',
    message: { challenge: bytesToHex(crypto.getRandomValues(new Uint8Array(32))) },
  }
  const about = { subject: trialOf(owner), title: 'Test signature', accountId: null, chainId: null }
  return leaveAsk(wallet, { ...about, owner, hash: hashTypedData(typed), typed })
}

/** No address is made for an owner that has not shown that it can sign as the chain demands. */
export async function assertTried(wallet: AccountsContext, owner: OutsideOwner): Promise<void> {
  if ((await liveAsks(wallet, trialOf(owner))).some(({ signature }) => signature)) return
  throw new TwofoldError('The passkey or hardware wallet has to make a test signature first.')
}
