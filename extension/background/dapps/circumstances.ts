import type { Address } from 'viem'
import { balance } from '../../chain/probe.ts'
import { toJson } from '../../protocol/json.ts'
import { showsAddress } from '../accounts.ts'
import { isOpen } from '../outbox/entry.ts'
import { standingWith } from '../standing.ts'
import type { Circumstances } from '../views/dapps.ts'
import type { Wallet } from '../wallet.ts'
import type { Ask } from './state.ts'

/** It takes two requests to the node, and none for a request that is tied to no account. */
export async function circumstancesOf(wallet: Wallet, ask: Ask, payer?: Address): Promise<Circumstances> {
  const backedUp = (await wallet.vault.read()).accounts.map(showsAddress)
  if (!('account' in ask)) return { own: toJson([backedUp, (await wallet.settings.get()).chainId]), block: null }
  const { standing, answers } = await standingWith(wallet, ask.account.id, ask.chainId, payer ? [balance(payer)] : [])
  const { account, state, inForce, contracts, head } = standing
  const holders = [account.address, ...account.keys.map(({ keys }) => keys.owner)]
  const balances = await Promise.all(holders.map(standing.balanceOf))
  const open = (await wallet.outbox.onChain(ask.chainId)).filter(isOpen).map(({ id }) => id)
  return { own: toJson([backedUp, balances, answers, state, inForce !== null, contracts, open]), block: head.number }
}
