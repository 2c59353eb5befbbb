import type { Address } from 'viem'
import { toJson } from '../../core/base/json.ts'
import { balance } from '../../core/chain/probe.ts'
import { feeAddressOf, showsAddress } from '../accounts/accounts.ts'
import { standingWith } from '../accounts/standing.ts'
import { isOpen } from '../payments/outbox/entry.ts'
import type { DappsContext } from './context.ts'
import type { Ask } from './state.ts'
import type { Circumstances } from './views.ts'

/** It takes two requests to the node, and none for a request that is tied to no account. */
export async function circumstancesOf(wallet: DappsContext, ask: Ask, payer?: Address): Promise<Circumstances> {
  const backedUp = (await wallet.vault.read()).accounts.map(showsAddress)
  if (!('account' in ask)) return { own: toJson([backedUp, (await wallet.settings.get()).chainId]), block: null }
  const { standing, answers } = await standingWith(wallet, ask.account.id, ask.chainId, payer ? [balance(payer)] : [])
  const { account, state, inForce, contracts, head } = standing
  const holders = [account.address, ...account.keys.map(feeAddressOf)]
  const balances = await Promise.all(holders.map(standing.balanceOf))
  const open = (await wallet.outbox.onChain(ask.chainId)).filter(isOpen).map(({ id }) => id)
  return { own: toJson([backedUp, balances, answers, state, inForce !== null, contracts, open]), block: head.number }
}
