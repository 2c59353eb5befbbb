import type { NetworkRule, Rule } from '../../../../background/api/views.ts'
import { algorithmsOf, PROTECTIONS } from '../../../ui/protection.ts'
import { delayOf, hasOlderSheet, networksOf, OWNERS, type Situation } from './situation.ts'

/** Who rules the account on one network, or on all that are not listed. */
export interface Ruling {
  where: string
  keys: string
  /** These two are null where there is nothing to say, as in version 1. */
  owner: string | null
  sheet: string | null
  warnings: string[]
}

function keysText({ keys }: Rule): string {
  if (!keys) return 'Not in this wallet'
  const { choice, isFirst, owner } = keys
  const algorithms = owner === 'vault' ? algorithmsOf(choice) : choice.algorithm
  return `${isFirst ? 'The first keys' : 'Later keys'}: ${PROTECTIONS[choice.protection].name}, ${algorithms}`
}

function sheetText({ sheet }: Rule, { first, here }: Situation): string {
  if (!sheet) return 'None'
  const isFirst = sheet.keysHash === first.sheet?.keysHash
  const differs = here.sheet && here.sheet.keysHash !== sheet.keysHash
  const which = isFirst ? 'The first sheet' : differs ? `Another than on ${here.name}` : 'One that was set later'
  return `${which}, with a delay of ${delayOf(sheet)}`
}

function warningsOf(rule: Rule & Partial<NetworkRule>, situation: Situation): string[] {
  const { keys, pending } = rule
  const ruling = networksOf(situation).flatMap((it) => it.keys ?? [])
  const warnings = [
    pending && (pending.isOwn ? 'Your recovery is under way.' : 'Someone has started a recovery with the sheet.'),
    !pending && rule.sheetWasUsed && 'Someone has used this sheet, and can again.',
    !keys && 'This wallet cannot send here.',
    keys?.isOlder && 'Older keys still rule here.',
    keys?.owner === 'vault' &&
      ruling.some(({ owner }) => owner !== 'vault') &&
      "No second device is needed here: this wallet's secrets alone move the funds.",
    keys &&
      keys.choice.protection !== 'enforced' &&
      ruling.some(({ choice }) => choice.protection === 'enforced') &&
      'The ECDSA key alone moves the funds here.',
    hasOlderSheet(rule, situation) && 'A sheet that you have given up elsewhere still counts here.',
  ]
  return warnings.filter((warning) => typeof warning === 'string')
}

/** The networks in use that answered, and last all others. */
export function rulingsOf(situation: Situation): Ruling[] {
  const hasOwners = situation.account.version > 1
  const rules = [...networksOf(situation), { ...situation.first, name: 'Any network that is not listed' }]
  return rules.map((rule) => {
    const owner = rule.keys?.owner
    return {
      where: rule.name,
      keys: keysText(rule),
      owner: !hasOwners || !owner ? null : owner === 'vault' ? 'A key in this wallet' : `A ${OWNERS[owner]}`,
      sheet: hasOwners ? sheetText(rule, situation) : null,
      warnings: warningsOf(rule, situation),
    }
  })
}
