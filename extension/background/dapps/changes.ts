import { ethAddress, isAddressEqual, type Address } from 'viem'
import { COIN_LOGGER } from '../../core/chain/logs.ts'
import { loggedMovements, withoutDoubleWrapping, wrappedMovements } from '../../core/chain/movement-logs.ts'
import { netChanges, type Movement } from '../../core/chain/movement.ts'
import type { SimulatedLog } from '../../core/chain/simulate.ts'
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
  const reported = withoutDoubleWrapping([
    ...withCoinOnce(logs).flatMap(loggedMovements),
    ...logs.flatMap((log) => wrappedMovements(account, log)),
  ])
  const movements: Movement[] = []
  for (const movement of reported) {
    if (!movement.wrapping || (await name(movement.contract!)).standard === 'erc20') movements.push(movement)
  }
  return Promise.all(
    netChanges(account, movements)
      .sort((a, b) => Number(a.amount > 0n) - Number(b.amount > 0n))
      .map(async ({ contract, ...rest }) => ({
        ...rest,
        asset: contract && (await name(contract)),
      })),
  )
}
