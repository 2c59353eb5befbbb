import { zeroAddress, type Address } from 'viem'
import { InputError } from '../../input/errors.ts'
import { findLookalike } from '../../input/lookalike.ts'
import { knownRecipients } from '../recipients.ts'
import type { Plan } from './plan.ts'

export async function checkRecipients(plan: Plan, recipients: Address[], contract: Address | null): Promise<void> {
  const { wallet, contents, network, account, feeAddress } = plan
  if (recipients.includes(zeroAddress))
    throw new InputError('The zero address cannot receive: it would burn the funds.')
  if (recipients.includes(account.address)) {
    plan.blockers.push({ code: 'other', text: 'The recipient is this account itself.' })
  }
  if (contract && recipients.includes(contract)) {
    plan.blockers.push({
      code: 'other',
      text: "The recipient is the token's own contract. What is sent there is lost.",
    })
  }
  const chosen = await knownRecipients(wallet, contents, network.chainId, account.id)
  const known = [...chosen.map(({ address }) => address), account.address, feeAddress]
  const strangers = [...new Set(recipients)].filter((recipient) => !known.includes(recipient))
  for (const stranger of strangers) {
    const twin = findLookalike(stranger, known)
    const text =
      'This address looks like one that you know, but it is another. Scammers make such addresses on purpose.'
    if (twin) plan.warnings.push({ code: 'lookalike', text, addresses: [stranger, twin] })
  }
  if (!contract && strangers.length > 0) {
    const text = `This is a first payment to this address. Some exchanges do not credit ${network.coin} sent by a contract, which your account is.`
    plan.warnings.push({ code: 'first-send', text })
  }
}
