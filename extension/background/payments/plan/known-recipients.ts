import type { Address } from 'viem'
import { showsAddress } from '../../accounts/accounts.ts'
import type { Contact } from '../../accounts/views.ts'
import { readPayees } from '../../history/store.ts'
import type { Contents } from '../../vault/contents.ts'
import { isAuthentic } from '../outbox/seal.ts'
import type { PaymentsContext } from './context.ts'

/** Addresses that this account has paid on this chain, the latest first. */
async function payees(wallet: PaymentsContext, chainId: number | null, accountId: string): Promise<Address[]> {
  if (chainId === null) return []
  const sealer = await wallet.guard.sealer()
  const recent = (await wallet.outbox.onChain(chainId))
    .filter((entry) => entry.accountId === accountId && entry.state === 'done' && entry.request.type === 'operation')
    .filter((entry) => isAuthentic(sealer, entry))
    .reverse()
    .flatMap(({ summary }) => summary.payments.map(({ to }) => to))
  return [...recent, ...(await readPayees(wallet.bulk, { chainId, accountId }))]
}

/**
 * Addresses that the user has chosen before: contacts, the wallet's accounts and payees. A mere sender is never among
 * them, since anyone can send from an address that looks like a payee's.
 */
export async function knownRecipients(
  wallet: PaymentsContext,
  contents: Contents,
  chainId: number | null,
  accountId: string,
): Promise<Contact[]> {
  const own = contents.accounts.filter((it) => it.id !== accountId && showsAddress(it))
  const paid = (await payees(wallet, chainId, accountId)).map((address) => ({ address, name: '' }))
  const names = new Map<Address, string>()
  for (const { address, name } of [...contents.contacts, ...own, ...paid]) {
    if (!names.has(address)) names.set(address, name)
  }
  return Array.from(names, ([address, name]) => ({ address, name }))
}
