import { delayOf, OWNERS, type Situation } from './situation.ts'

/** Each of `ways` is enough for a thief on the current network. */
export function theftOf({ here, account, allowances }: Situation): { ways: string[]; notes: string[] } {
  const { keys, sheet } = here
  const phrase = account.phrase?.hasPassphrase ? 'recovery phrase with its passphrase' : 'recovery phrase'
  const ways: string[] = []
  const notes: string[] = []

  if (!keys) ways.push('The keys that rule here. This wallet does not hold them, and cannot tell who does.')
  else if (keys.owner === 'vault') {
    if (keys.phraseSigns) ways.push(`Your ${phrase}.`)
    ways.push('Your password, with this browser or a backup file. Malware on this computer can get both.')
    ways.push('A private key that you have exported.')
    if (keys.choice.protection === 'enforced') notes.push('A quantum computer that breaks ECDSA is not enough.')
    else ways.push('The key of the fee address alone, which a large quantum computer could work out.')
  } else {
    const owner = OWNERS[keys.owner]
    const half = 'your password with this browser or a backup file'
    ways.push(`Your ${owner}, together with ${keys.phraseSigns ? `your ${phrase}, or with ${half}` : half}.`)
    notes.push(`Without the ${owner}, this wallet's secrets move only what lies on the fee address.`)
    notes.push(
      keys.owner === 'passkey'
        ? 'A passkey does not show what it signs, so malware in this browser could have you sign something else.'
        : 'Read the screen of the hardware wallet before you sign: malware in this browser could ask for something else.',
    )
  }
  if (sheet) ways.push(`The recovery sheet alone, unless its recovery is stopped within ${delayOf(sheet)}.`)
  if (allowances > 0) notes.push('A spender with an allowance needs none of this to take those tokens.')
  return { ways, notes }
}
