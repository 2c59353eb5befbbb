import { numberToHex, type Hex } from 'viem'
import { contractVersion } from '../../core/protocol/versions.ts'
import { isOpen } from '../payments/outbox/entry.ts'
import type { DappsContext } from './context.ts'
import { isAddressText } from './params.ts'
import { askNode } from './reads.ts'
import { chosenNetwork, permittedAccounts } from './sites.ts'

/** The nonce that a further operation would get, after those that are under way. */
async function afterOutbox(wallet: DappsContext, chainId: number, accountId: string, mined: bigint): Promise<bigint> {
  const own = (await wallet.outbox.onChain(chainId)).filter(
    (entry) => entry.accountId === accountId && entry.request.type === 'operation',
  )
  // A row may have been executed since the node answered.
  const live = own.filter((entry) => isOpen(entry) || ['done', 'declined', 'cancelled'].includes(entry.state))
  const taken = new Set(live.map(({ operation }) => operation?.nonce))
  let next = mined
  while (taken.has(next)) next++
  return next + BigInt(own.filter((entry) => isOpen(entry) && !entry.operation).length)
}

/**
 * A node counts the contracts that the account has created, but the provider's transactions carry the nonces of its
 * operations. Only an account that the site knows is counted so, or a site could test which addresses are the wallet's.
 */
export async function transactionCount(wallet: DappsContext, origin: string, params: unknown[]): Promise<unknown> {
  const [address, block] = params
  const { chainId } = await chosenNetwork(wallet)
  const account = (await permittedAccounts(wallet, origin)).find(
    (it) => isAddressText(address) && it.address.toLowerCase() === address.toLowerCase(),
  )
  if (!account) return askNode(wallet, chainId, 'eth_getTransactionCount', params)
  const pending = block === 'pending'
  const { storage } = contractVersion(account.version ?? 1)
  const where = [account.address, storage.nonceSlot, pending ? 'latest' : (block ?? 'latest')]
  const slot = (await askNode(wallet, chainId, 'eth_getStorageAt', where)) as Hex
  const mined = storage.nonceIn(BigInt(slot))
  return numberToHex(pending ? await afterOutbox(wallet, chainId, account.id, mined) : mined)
}
