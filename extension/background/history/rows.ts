import type { Address, PublicClient } from 'viem'
import type { Header } from '../../core/chain/blocks.ts'
import type { Activity } from '../../core/chain/history/activity.ts'
import { tokenDeclined } from '../../core/chain/history/declined.ts'
import { nameContracts, type Named } from '../../core/chain/history/names.ts'
import { knownHeader } from '../../core/chain/lag.ts'
import { postingOf } from '../../core/chain/movement.ts'
import { nodeIsBehind } from '../../core/chain/node-errors.ts'
import type { Token } from '../../core/chain/tokens.ts'
import type { Sync } from './cursor.ts'
import type { HistoryRow } from './views.ts'

export type TokenLookup = (contracts: readonly Address[]) => Promise<ReadonlyMap<Address, Named>>

/** Names contracts, and remembers them for as long as the returned function lives. */
export function tokenLookup(client: PublicClient, head: Header, added: readonly Token[]): TokenLookup {
  const known = new Map<Address, Named>(added.map((token) => [token.address, { token, isErc20: true }]))
  return async (contracts) => {
    const unknown = [...new Set(contracts)].filter((contract) => !known.has(contract))
    for (const named of await nameContracts(client, head, unknown)) known.set(named.token.address, named)
    return known
  }
}

const idOf = ({ log }: Activity): string => `${log.blockNumber}.${log.logIndex}`

/**
 * Adds to what the logs say: times, token names, and the verifier's verdict on each operation. What the rows `before`
 * already tell is not asked again.
 */
export async function rowsOf(
  { client, account, lookUp, verify }: Sync,
  activities: readonly Activity[],
  before: readonly HistoryRow[],
): Promise<HistoryRow[]> {
  const verdicts = new Map(before.map(({ id, hash, verdict }) => [hash + id, verdict]))
  const verdictKey = (activity: Activity): string => activity.log.transactionHash + idOf(activity)
  const unjudged = activities.filter((activity) => activity.operation && !verdicts.get(verdictKey(activity)))
  const operations = unjudged.map(({ operation }) => operation!)
  for (const [i, { verdict }] of (await verify(operations)).entries()) {
    const declined = verdict !== 'invalid' && (await tokenDeclined(client, unjudged[i]!))
    verdicts.set(verdictKey(unjudged[i]!), declined === null ? 'unknown' : declined ? 'declined' : verdict)
  }

  const times = new Map(before.map(({ blockNumber, time }) => [blockNumber, time]))
  async function timeOf({ blockNumber, blockTimestamp }: Activity['log']): Promise<number> {
    const time = blockTimestamp || (times.get(blockNumber) ?? (await knownHeader(client, blockNumber))?.timestamp)
    if (time === undefined) throw nodeIsBehind()
    times.set(blockNumber, Number(time))
    return Number(time)
  }

  const tokens = new Map(before.flatMap((row) => row.movements).map(({ token }) => [token?.address, token]))
  const unnamed = activities.flatMap((it) => it.movements).filter((it) => it.wrapping || !tokens.has(it.contract!))
  const names = await lookUp(unnamed.flatMap(({ contract }) => contract ?? []))

  const rows: HistoryRow[] = []
  for (const activity of activities) {
    const { kind, log, message, operation } = activity
    const movements = activity.movements.flatMap((movement) => {
      const { contract, wrapping } = movement
      if (wrapping && !names.get(contract!)!.isErc20) return []
      const posting = postingOf(account, movement, contract && (names.get(contract)?.token ?? tokens.get(contract)!))
      return kind === 'created' ? { ...posting, party: null } : posting
    })
    if (movements.length === 0 && !operation) continue
    rows.push({
      id: idOf(activity),
      kind,
      hash: log.transactionHash,
      blockNumber: log.blockNumber,
      time: await timeOf(log),
      movements,
      message,
      nonce: operation?.nonce ?? null,
      ...(operation?.voidsFrom !== undefined && { voidsFrom: operation.voidsFrom }),
      verdict: operation && verdicts.get(verdictKey(activity))!,
    })
  }
  return rows
}
