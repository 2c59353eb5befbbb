import { rollupOf } from '../chain/rollups.ts'
import { tokenBalance } from '../chain/tokens.ts'
import { formatAmountShort } from '../input/amount.ts'
import { choiceOf } from '../protocol/keys.ts'
import { accountView, firstKeys } from './accounts.ts'
import { transferCost } from './costs.ts'
import { BACKUP_FIRST, contractsNotice, unknownKeys } from './notices.ts'
import { isDevelopmentChain, tokensOf } from './settings.ts'
import { newerKeys, standingOf, type Standing } from './standing.ts'
import { read, write } from './store.ts'
import type { Notice, Overview } from './views/wallet.ts'
import type { Wallet } from './wallet.ts'

function storageKey(chainId: number | null, accountId: string): string {
  return `overview.${chainId}.${accountId}`
}

async function noticesOf(standing: Standing, feeBalance: bigint): Promise<Notice[]> {
  const { account, client, inForce, network, state } = standing
  const notices = [accountView(account).needsBackup ? BACKUP_FIRST : null, contractsNotice(standing)]
  if (!inForce) notices.push(unknownKeys(standing))
  else {
    if (newerKeys(standing)) {
      const text = `You rotated this account's keys on another network, but on ${network.name} its earlier keys still rule. Rotate here too before you receive.`
      notices.push({ code: 'old-keys', text })
    }
    const { maximum } = await transferCost({ ...standing, rollup: await rollupOf(client) }, inForce.keys, !!state)
    if (feeBalance < maximum) {
      // It names no address: on Receive it stands above the account's, and must not be taken for it.
      const text = `The fee address has too little ETH for gas. Sending takes about ${formatAmountShort(maximum)} ETH there.`
      notices.push({ code: 'fee', text })
    }
  }
  return notices.filter((notice) => notice !== null)
}

export async function readOverview(wallet: Wallet, accountId: string): Promise<Overview> {
  const standing = await standingOf(wallet, accountId)
  const { account, client, network, state, inForce, contracts } = standing
  const feeAddress = (inForce ?? firstKeys(account)).keys.owner
  const holders = [account.address, feeAddress] as const
  const [[balance, feeBalance], tokens] = await Promise.all([
    Promise.all(holders.map((address) => client.getBalance({ address }))),
    Promise.all(
      tokensOf(await wallet.settings.get(), network.chainId).map(async (token) => {
        const [held, atFeeAddress] = await Promise.all(holders.map((it) => tokenBalance(client, token.address, it)))
        return { token, balance: held ?? null, feeBalance: atFeeAddress ?? null }
      }),
    ),
  ])
  const overview: Overview = {
    updatedAt: wallet.now(),
    created: state !== null,
    nonce: state?.nonce ?? 0n,
    contracts,
    choice: inForce && choiceOf(inForce.keys),
    feeAddress,
    balance: balance!,
    feeBalance: feeBalance!,
    tokens,
    faucet: isDevelopmentChain(network),
    notices: await noticesOf(standing, feeBalance!),
  }
  // Only a convenience for the next start, so full storage must not hide fresh figures.
  await write(wallet.local, { [storageKey(network.chainId, accountId)]: overview }).catch(() => {})
  return overview
}

export async function lastOverview(wallet: Wallet, accountId: string): Promise<Overview | null> {
  return (await read<Overview>(wallet.local, storageKey((await wallet.settings.get()).chainId, accountId))) ?? null
}
