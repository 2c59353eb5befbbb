import type { Address, PublicClient } from 'viem'
import { headerAt } from '../../chain/blocks.ts'
import type { Activity } from '../../chain/history/activity.ts'
import { findCause, NodeUnavailableError } from '../../chain/node-errors.ts'
import { readCollection, readToken, type Token } from '../../chain/tokens.ts'
import { verifyOperations } from '../../chain/verify/index.ts'
import type { HistoryRow } from '../views/history.ts'

/** Remembers a lookup for as long as the returned function lives. */
function memoized<Key, Value>(look: (key: Key) => Promise<Value>): (key: Key) => Promise<Value> {
  const known = new Map<Key, Promise<Value>>()
  return (key) => known.get(key) ?? known.set(key, look(key)).get(key)!
}

/** A token's names and decimals. One that is no ERC-20 is shown in whole units, as an NFT collection is. */
export function tokenLookup(client: PublicClient, added: readonly Token[]): (contract: Address) => Promise<Token> {
  return memoized(async (contract) => {
    try {
      return added.find(({ address }) => address === contract) ?? (await readToken(client, contract))
    } catch (error) {
      if (findCause(error, NodeUnavailableError)) throw error
      return readCollection(client, contract)
    }
  })
}

/** Adds to what the logs say: times, token names, and the verifier's verdict on each operation. */
export async function rowsOf(
  client: PublicClient,
  chainId: number,
  activities: readonly Activity[],
  tokenAt: (contract: Address) => Promise<Token>,
): Promise<HistoryRow[]> {
  const operations = activities.flatMap(({ operation }) => operation ?? [])
  const judgements = operations.length > 0 ? await verifyOperations(client, chainId, operations) : []
  const verdicts = new Map(operations.map((operation, i) => [operation, judgements[i]!.verdict]))
  const timeOf = memoized(async (block: bigint) => (await headerAt(client, block))?.timestamp ?? 0n)

  const rows: HistoryRow[] = []
  for (const { kind, log, movements, message, operation } of activities) {
    const named: HistoryRow['movements'] = []
    for (const { contract, ...movement } of movements)
      named.push({ ...movement, token: contract && (await tokenAt(contract)) })
    rows.push({
      id: `${log.blockNumber}.${log.logIndex}`,
      kind,
      hash: log.transactionHash,
      blockNumber: log.blockNumber,
      time: Number(log.blockTimestamp || (await timeOf(log.blockNumber))),
      movements: named,
      message,
      nonce: operation?.nonce ?? null,
      verdict: operation && verdicts.get(operation)!,
    })
  }
  return rows
}
