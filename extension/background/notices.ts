import type { Address } from 'viem'
import { NO_CANCUN, NO_DEPLOYER } from '../chain/shared-contracts.ts'
import { formatAmount } from '../input/amount.ts'
import type { Standing } from './standing.ts'
import type { Notice } from './views/wallet.ts'

// The notices that both the overview and the previews give.

export function eth(wei: bigint): string {
  return `${formatAmount(wei, 18)} ETH`
}

export const BACKUP_FIRST: Notice = {
  code: 'backup',
  text: 'Your recovery phrase cannot bring these keys back. Save the backup file first.',
}

export function unknownKeys({ network }: Standing): Notice {
  return {
    code: 'unknown-keys',
    text: `On ${network.name} this account is ruled by keys that this wallet does not hold, so it cannot send. Restore your newest backup file. Do not receive here until then.`,
  }
}

export function contractsNotice({ contracts, network }: Standing): Notice | null {
  if (contracts === 'ready') return null
  if (contracts === 'unsupported') return { code: 'contracts-impossible', text: NO_CANCUN }
  if (contracts === 'impossible') return { code: 'contracts-impossible', text: NO_DEPLOYER }
  return {
    code: 'contracts',
    text: `Twofold's contracts are not on ${network.name} yet. The account can receive, but it can send only once this network is set up.`,
  }
}

export function feeShortfall(payer: Address, missing: bigint): Notice {
  return { code: 'fee', text: `The fee address needs ${eth(missing)} more to pay for gas. Add ETH to ${payer}.` }
}
