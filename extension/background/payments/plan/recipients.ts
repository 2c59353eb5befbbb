import { zeroAddress, type Address } from 'viem'
import { isAccount } from '../../../core/chain/account.ts'
import { namePayees } from '../../../core/chain/arrivals.ts'
import { codeSize, type Answers, type Question } from '../../../core/chain/probe.ts'
import { InputError } from '../../../core/input/errors.ts'
import { findLookalike } from '../../../core/input/lookalike.ts'
import { knownRecipients } from './known-recipients.ts'
import { blocker, join, NOTHING, warning, type Findings, type Situation } from './plan.ts'

/** Addresses that were made up, so that nobody has a key: the lowest, with 0x…dEaD among them, and a few others. */
const BURN_ADDRESS = /^0x(0{36}.{4}|dead0{16}.{20}|(dead){10}|e{40}|f{40})$/i
/** The code of an ordinary address that delegates by EIP-7702. Its key can still move what it holds. */
const DELEGATION_BYTES = 23n

type PayeeQuestions = { bytes: Question<bigint>; twofold: Question<boolean> }

export function aboutPayee(address: Address): PayeeQuestions {
  return { bytes: codeSize(address), twofold: isAccount(address) }
}

/** For tokens and NFTs: a contract can refuse the coin, but is not even told of a token. */
export function warnOfContracts(payees: Address[], answers: Answers<PayeeQuestions>[]): Findings {
  const contracts = [...new Set(payees.filter((_, i) => isOtherContract(answers[i]!)))].map((to) => ({ to }))
  if (contracts.length === 0) return NOTHING
  const are = contracts.length === 1 ? 'is a contract' : 'are contracts'
  const text = `${namePayees(contracts)} ${are}. Tokens and NFTs are lost in a contract that was not made to hold them. Go on only if you know that it is a wallet, or expects them.`
  return warning({ code: 'contract-payee', text })
}

function isOtherContract({ bytes, twofold }: Answers<PayeeQuestions>): boolean {
  return bytes > 0n && bytes !== DELEGATION_BYTES && !twofold
}

export async function checkRecipients(
  situation: Situation,
  recipients: Address[],
  contract: Address | null,
): Promise<Findings> {
  const { wallet, contents, network, account, feeAddress } = situation
  if (recipients.includes(zeroAddress))
    throw new InputError('The zero address cannot receive: it would burn the funds.')
  const found: Findings[] = []
  if (recipients.includes(account.address)) {
    found.push(blocker({ code: 'other', text: 'The recipient is this account itself.' }))
  }
  if (contract && recipients.includes(contract)) {
    found.push(
      blocker({
        code: 'other',
        text: "The recipient is the token's own contract. What is sent there is lost.",
      }),
    )
  }
  const burners = recipients.filter((to) => BURN_ADDRESS.test(to)).map((to) => ({ to }))
  if (burners.length > 0) {
    const text = `Nobody has a key to ${namePayees(burners)}. What is sent to a burn address is destroyed for good.`
    found.push(warning({ code: 'burn', text }))
  }
  const chosen = await knownRecipients(wallet, contents, network.chainId, account.id)
  const known = [...chosen.map(({ address }) => address), account.address, feeAddress]
  const strangers = [...new Set(recipients)].filter(
    (recipient) => !known.includes(recipient) && !BURN_ADDRESS.test(recipient),
  )
  for (const stranger of strangers) {
    const twin = findLookalike(stranger, known)
    const text =
      'This address looks like one that you know, but it is another. Scammers make such addresses on purpose.'
    if (twin) found.push(warning({ code: 'lookalike', text, addresses: [stranger, twin] }))
  }
  if (!contract && strangers.length > 0) {
    const text = `This is a first payment to this address. Some exchanges do not credit ${network.coin} sent by a contract, which your account is.`
    found.push(warning({ code: 'first-send', text }))
  }
  return join(...found)
}
