import type { RulingKeys } from '../../../../background/api/views.ts'
import { delayOf, OWNERS, type Situation } from './situation.ts'

export interface Loss {
  thing: string
  outcome: string
  /** Whether the funds would be gone for good. */
  isFinal: boolean
}

/** What a new wallet needs to get the keys in force. The first keys count too, since they give the address. */
function restoredBy({ account, first }: Situation, keys: RulingKeys): 'phrase' | 'card' | 'file' | 'nothing' {
  const copies = [keys.copy, first.keys?.copy]
  if (copies.includes('none') || account.card === 'needed') return 'nothing'
  if (copies.includes('backup')) return 'file'
  return account.card ? 'card' : 'phrase'
}

/** What happens on the current network if one thing is lost and all others are kept. */
export function lossesOf(situation: Situation): Loss[] {
  const { account, here, first } = situation
  const { keys, sheet } = here
  if (!keys) return []
  const way = restoredBy(situation, keys)
  const bySheet = sheet && `the recovery sheet brings the funds back, after ${delayOf(sheet)}`
  const otherwise = bySheet ? `only ${bySheet}` : 'the funds are gone for good'
  const losses: Loss[] = []
  const add = (thing: string, outcome: string, isFinal = false): void => void losses.push({ thing, outcome, isFinal })

  const unsaved = `You have not saved ${account.card === 'needed' ? 'the account card' : 'a backup file with these keys'}, so ${otherwise}.`
  const restore = {
    phrase: 'Restore the wallet from your recovery phrase.',
    card: 'Restore the wallet from your recovery phrase and the account card, or from a backup file.',
    file: 'Restore your newest backup file, with the password that it was saved under. The phrase is not enough.',
    nothing: unsaved,
  }[way]
  const passkey = keys.owner === 'passkey' ? ' A passkey that is kept only on this computer is lost with it.' : ''
  add('This computer', restore + passkey, way === 'nothing' && !sheet)

  const password = {
    phrase: 'Set the wallet aside on the unlock screen, and restore it from your recovery phrase.',
    card: 'Set the wallet aside on the unlock screen, and restore it from your recovery phrase and the account card.',
    file: `The backup file needs the password that it was saved under. Without that, ${otherwise}.`,
    nothing: unsaved,
  }[way]
  add('The password', password, (way === 'file' || way === 'nothing') && !sheet)

  const shown = 'This wallet goes on working, and Settings shows the phrase again.'
  const fallback = `If this computer is lost too, you need a backup file. Without one, ${otherwise}.`
  add('The recovery phrase', way === 'file' ? `${shown} The backup file holds it too.` : `${shown} ${fallback}`)

  if (keys.owner !== 'vault') {
    const spare = keys.owner === 'passkey' ? 'a synced copy of it' : 'a device restored from its own phrase'
    add(`The ${OWNERS[keys.owner]}`, `Nothing can be sent without it or ${spare}. Then ${otherwise}.`, !sheet)
  }
  if (sheet) {
    const isFirst = sheet.keysHash === first.sheet?.keysHash
    const reach = isFirst ? 'on every network where you have not replaced it' : 'until you do'
    add('The recovery sheet', `Your keys go on working. Replace the sheet: whoever finds it can use it ${reach}.`)
  }
  if (account.card === 'saved') {
    add('The account card', 'Save it again from this wallet. It holds no secret, and a backup file does its job too.')
  }
  add(
    'The backup file',
    way === 'phrase' || way === 'card'
      ? 'This account does not depend on it. Names, contacts and settings do.'
      : `Save a new one at once. If this computer is lost too, ${otherwise}.`,
  )
  return losses
}
