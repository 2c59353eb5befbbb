import { ask } from '../../ui/background.ts'
import { goAfter, home } from '../shell/navigation.svelte.ts'
import { wallet } from '../shell/wallet.svelte.ts'

export const nextAccountName = (): string => `Account ${wallet.state.accounts.length + 1}`

/** Shows an account that was just added, or first the backup or card without which it has no address. */
export async function showAdded({ accountId }: { accountId: string }): Promise<void> {
  await ask('accounts.select', { accountId })
  await wallet.refresh()
  if (wallet.account.address) home()
  else await goAfter([], wallet.account.card === 'needed' ? 'card' : 'backup')
}
