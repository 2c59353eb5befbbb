import { ethAddress, getAddress, toEventSelector, zeroAddress, type Address, type Hex } from 'viem'
import type { SimulatedLog } from '../../chain/simulate.ts'
import { loggedTransfers } from '../../chain/verify/transfers.ts'
import type { BalanceChange } from '../views/dapps.ts'
import type { Namer } from './assets.ts'

/** WETH reports wrapping and unwrapping by these, and by no Transfer. */
const WRAPPING: Record<Hex, bigint> = {
  [toEventSelector('Deposit(address,uint256)')]: 1n,
  [toEventSelector('Withdrawal(address,uint256)')]: -1n,
}

/** What the account gains and loses by the logs of a simulation, net of each asset, losses first. */
export async function balanceChanges(
  account: Address,
  logs: readonly SimulatedLog[],
  name: Namer,
): Promise<BalanceChange[]> {
  const sums = new Map<string, { contract: Address; tokenId?: bigint; amount: bigint }>()
  function add(contract: Address, tokenId: bigint | undefined, amount: bigint): void {
    const key = `${contract}/${tokenId}`
    sums.set(key, { contract, tokenId, amount: (sums.get(key)?.amount ?? 0n) + amount })
  }

  const transfers = logs.flatMap((log) => loggedTransfers(log as Parameters<typeof loggedTransfers>[0]))
  for (const { contract, from, to, tokenId, amount } of transfers) {
    if (from === account) add(contract!, tokenId, -amount)
    if (to === account) add(contract!, tokenId, amount)
  }
  const minters = new Set(transfers.filter(({ from, to }) => [from, to].includes(zeroAddress)).map((it) => it.contract))
  for (const { address, topics, data } of logs) {
    const [contract, sign] = [getAddress(address), WRAPPING[topics[0]!]]
    if (!sign || topics.length !== 2 || data.length !== 66 || BigInt(topics[1]!) !== BigInt(account)) continue
    if (!minters.has(contract) && (await name(contract)).standard === 'erc20')
      add(contract, undefined, sign * BigInt(data))
  }

  const moved = [...sums.values()].filter(({ amount }) => amount !== 0n)
  return Promise.all(
    moved
      .sort((a, b) => Number(a.amount > 0n) - Number(b.amount > 0n))
      .map(async ({ contract, ...rest }) => ({
        ...rest,
        asset: contract.toLowerCase() === ethAddress ? null : await name(contract),
      })),
  )
}
