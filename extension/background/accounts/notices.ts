import type { Address } from 'viem'
import { NO_CANCUN, NO_DEPLOYER } from '../../core/chain/shared-contracts.ts'
import { formatAmount } from '../../core/input/amount.ts'
import type { AccountRecord } from '../vault/contents.ts'
import type { Standing } from './standing.ts'
import type { Network, Notice } from './views.ts'

// The notices that both the overview and the previews give.

/** An exact amount of the network's own coin. */
export function coins({ coin }: Network, wei: bigint): string {
  return `${formatAmount(wei, 18)} ${coin}`
}

export const BACKUP_FIRST: Notice = {
  code: 'backup',
  text: 'Your recovery phrase cannot bring these keys back. Save the backup file first.',
}

export const CARD_FIRST: Notice = {
  code: 'card',
  text: 'Your recovery phrase alone cannot find this account. Save its account card, which holds no secret.',
}

/** Why an account shows no address. */
export function unsaved(account: AccountRecord): Notice {
  return account.card === 'needed' ? CARD_FIRST : BACKUP_FIRST
}

export function unknownKeys({ network, account }: Standing): Notice {
  if (account.keys[0]!.keys.standsFor) {
    const text = `On ${network.name} this wallet does not rule the account, so it cannot send. It can once a recovery with the sheet has finished here.`
    return { code: 'recovery', text }
  }
  return {
    code: 'unknown-keys',
    text: `On ${network.name} this account is ruled by keys that this wallet does not hold, so it cannot send. Restore your newest backup file. Do not receive here until then.`,
  }
}

export function contractsNotice({ contracts, network }: Pick<Standing, 'contracts' | 'network'>): Notice | null {
  if (contracts === 'ready') return null
  if (contracts === 'unsupported') return { code: 'contracts-impossible', text: NO_CANCUN }
  if (contracts === 'impossible') return { code: 'contracts-impossible', text: NO_DEPLOYER }
  return {
    code: 'contracts',
    text: `Twofold's contracts are not on ${network.name} yet. The account can receive, but it can send only once this network is set up.`,
  }
}

export function feeShortfall(network: Network, payer: Address, missing: bigint): Notice {
  const text = `The fee address needs ${coins(network, missing)} more to pay for gas. Add ${network.coin} to ${payer}.`
  return { code: 'fee', text, payer }
}

/** For a call that passes as a transaction of the account's address, and fails when the account's contract makes it. */
export function refusesContracts(reason: string, which: string): Notice {
  const text = `${which} would fail: ${reason}. It seems to serve ordinary addresses only, and a Twofold account is a contract. Nothing was signed.`
  return { code: 'will-fail', text }
}
