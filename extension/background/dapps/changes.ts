import { ethAddress, getAddress, isAddressEqual, zeroAddress, type Address } from 'viem'
import { wrappedBy } from '../../core/chain/history/logs.ts'
import { COIN_LOGGER } from '../../core/chain/logs.ts'
import type { SimulatedLog } from '../../core/chain/simulate.ts'
import { loggedTransfers } from '../../core/chain/transfers.ts'
import type { Namer } from './assets.ts'
import type { BalanceChange } from './views.ts'

/** A simulation reports the coin as a token at 0xee…ee. Under EIP-7708 the chain does, and a node may give both. */
function withCoinOnce(logs: readonly SimulatedLog[]): readonly SimulatedLog[] {
  const isTraced = ({ address }: SimulatedLog): boolean => isAddressEqual(address, ethAddress)
  return logs.some(({ address }) => isAddressEqual(address, COIN_LOGGER))
    ? logs.filter((log) => !isTraced(log))
    : logs.map((log) => (isTraced(log) ? { ...log, address: COIN_LOGGER } : log))
}

/** What the account gains and loses by the logs of a simulation, net of each asset, losses first. */
export async function balanceChanges(
  account: Address,
  logs: readonly SimulatedLog[],
  name: Namer,
): Promise<BalanceChange[]> {
  const sums = new Map<string, { contract: Address | null; tokenId?: bigint; amount: bigint }>()
  function add(contract: Address | null, tokenId: bigint | undefined, amount: bigint): void {
    const key = `${contract}/${tokenId}`
    sums.set(key, { contract, tokenId, amount: (sums.get(key)?.amount ?? 0n) + amount })
  }

  const transfers = withCoinOnce(logs).flatMap((log) => loggedTransfers(log as Parameters<typeof loggedTransfers>[0]))
  for (const { contract, from, to, tokenId, amount } of transfers) {
    if (from === account) add(contract, tokenId, -amount)
    if (to === account) add(contract, tokenId, amount)
  }
  const minters = new Set(transfers.filter(({ from, to }) => [from, to].includes(zeroAddress)).map((it) => it.contract))
  for (const log of logs) {
    const [contract, change] = [getAddress(log.address), wrappedBy(account, log)]
    if (change === 0n || minters.has(contract)) continue
    if ((await name(contract)).standard === 'erc20') add(contract, undefined, change)
  }

  const moved = [...sums.values()].filter(({ amount }) => amount !== 0n)
  return Promise.all(
    moved
      .sort((a, b) => Number(a.amount > 0n) - Number(b.amount > 0n))
      .map(async ({ contract, ...rest }) => ({
        ...rest,
        asset: contract && (await name(contract)),
      })),
  )
}
