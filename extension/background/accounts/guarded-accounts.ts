import { TwofoldError } from '../../core/base/errors.ts'
import { InputError } from '../../core/input/errors.ts'
import { parsePhrase } from '../../core/input/phrase.ts'
import { readCard, writeCard } from '../../core/protocol/card.ts'
import { DEFAULT_CHOICE } from '../../core/protocol/choice.ts'
import { firstKeysHashOf, keysHash, NO_RECOVERY, type Keys, type RecoveryTerms } from '../../core/protocol/keys.ts'
import type { OutsideOwner } from '../../core/protocol/outside-owner.ts'
import { DAY_SECONDS, DELAY_DAYS } from '../../core/protocol/recovery-delay.ts'
import { readSheet, recoveryKeysOf, sheetCode } from '../../core/protocol/sheet.ts'
import { VERSION_2 } from '../../core/protocol/v2.ts'
import type { AccountRecord, Contents, KeyRecord } from '../vault/contents.ts'
import {
  accountRecord,
  feeAddressOf,
  firstKeys,
  freeIndex,
  newKeyRecord,
  ordinaryAddresses,
  seedOf,
  withOutsideOwner,
} from './accounts.ts'
import type { NewGuardedAccount, SheetText, SheetView } from './views.ts'

// Accounts of version 2 whose address commits to more than a phrase gives, and the papers that bring them back.

const { version } = VERSION_2

interface Parts extends Pick<Keys, 'algorithm' | 'recovery' | 'standsFor'> {
  owner?: OutsideOwner
}

/** The account with these parts, whose other keys stand at this place of a phrase. */
export async function accountOfParts(
  contents: Contents,
  name: string,
  source: NonNullable<AccountRecord['source']>,
  { algorithm, owner, recovery, standsFor }: Parts,
): Promise<AccountRecord> {
  const derived = await newKeyRecord(contents, { source, version }, { ...DEFAULT_CHOICE, algorithm }, 0)
  const record = withOutsideOwner(derived, owner)
  const first = { ...record, keys: { ...record.keys, recovery, standsFor } }
  return accountRecord(name, first, source, version)
}

export function nextSource(contents: Contents): NonNullable<AccountRecord['source']> {
  const phraseId = contents.phrases[0]!.id
  return { phraseId, index: freeIndex(contents, phraseId) }
}

function delayOf(days: number): number {
  const { least, most } = DELAY_DAYS
  if (Number.isInteger(days) && days >= least && days <= most) return days * DAY_SECONDS
  throw new InputError(`The delay must be a whole number of days, from ${least} to ${most.toLocaleString('en-US')}.`)
}

/** Recovery keys that the vault's own phrase gives would be lost and stolen along with it. */
async function termsOf(contents: Contents, phrase: string, algorithm: string, days: number): Promise<RecoveryTerms> {
  const delay = delayOf(days)
  const words = parsePhrase(phrase)
  if (contents.phrases.some((held) => held.words === words)) {
    throw new InputError("A recovery sheet needs words of its own, not this wallet's recovery phrase.")
  }
  return { keysHash: keysHash((await recoveryKeysOf(phrase, algorithm)).keys), delay }
}

/** A hardware wallet that was set up with this wallet's phrase is no second device. */
export function assertOutside(contents: Contents, next: KeyRecord): void {
  const held = [feeAddressOf(next), ...ordinaryAddresses(contents).map(({ address }) => address)]
  if (!next.outside || !held.includes(next.keys.owner)) return
  throw new InputError(
    "This wallet holds that hardware wallet's key, so it would add no protection. Use one with a phrase of its own.",
  )
}

/** The next account of the phrase, with the recovery keys of `phrase` in its address. Nothing is stored. */
export async function guardedAccount(
  contents: Contents,
  wanted: NewGuardedAccount,
  phrase: string,
): Promise<AccountRecord> {
  const { name, algorithm, owner, delayDays } = wanted
  const recovery = await termsOf(contents, phrase, algorithm, delayDays)
  const account = await accountOfParts(contents, name, nextSource(contents), { algorithm, owner, recovery })
  assertOutside(contents, firstKeys(account))
  return { ...account, card: 'needed' }
}

/** What to print for an account. The recovery keys have the size of its first keys. */
export async function sheetOf(account: AccountRecord, phrase: string): Promise<SheetView> {
  const { keys } = firstKeys(account)
  const signer = await recoveryKeysOf(phrase, keys.algorithm)
  const origin = { firstKeysHash: firstKeysHashOf(keys), recovery: keys.recovery ?? NO_RECOVERY }
  return { code: sheetCode(origin, signer), isInAddress: origin.recovery.keysHash === keysHash(signer.keys) }
}

/** The terms of a sheet that has been typed back without a mistake. */
export async function typedBack(
  contents: Contents,
  account: AccountRecord,
  text: SheetText,
  days: number,
): Promise<RecoveryTerms> {
  const { address, signer } = await readSheet(text)
  if (address !== account.address)
    throw new InputError('This is the sheet of another account. Type the one that you have just made.')
  return termsOf(contents, text.phrase, signer.keys.algorithm, days)
}

export async function cardOf(contents: Contents, account: AccountRecord): Promise<string> {
  const { address, source, card } = account
  if (!card || !source) throw new TwofoldError('This account needs no card.')
  const { keys, outside } = firstKeys(account)
  const { algorithm, recovery, standsFor } = keys
  return writeCard(await seedOf(contents, source.phraseId), {
    address,
    index: source.index,
    algorithm,
    owner: outside,
    recovery,
    standsFor,
  })
}

export async function accountOfCard(contents: Contents, file: string | Uint8Array): Promise<AccountRecord> {
  const { card, seed } = readCard(file, await Promise.all(contents.phrases.map(({ id }) => seedOf(contents, id))))
  const source = { phraseId: contents.phrases[seed]!.id, index: card.index }
  const account = await accountOfParts(contents, `Account ${contents.accounts.length + 1}`, source, card)
  if (account.address !== card.address)
    throw new InputError('The account card is damaged: its fields do not give its address. Use another copy.')
  return { ...account, card: 'saved' }
}
