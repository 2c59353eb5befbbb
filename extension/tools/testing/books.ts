import Papa from 'papaparse'
import { erc20Abi, parseUnits } from 'viem'
import { expect } from 'vitest'

export const ALL_TIME = { from: null, to: null, timeZone: 'UTC' }

/** The export, with its lines as objects by column. */
export async function exportedBooks(user, period = {}) {
  const books = await user.ask('books.export', { ...ALL_TIME, ...period })
  return { ...books, lines: Papa.parse(books.csv, { header: true, skipEmptyLines: true }).data }
}

/** The sum of a column, in the smallest unit. */
export const total = (lines, column: string, decimals = 18): bigint =>
  lines.reduce((sum, line) => sum + parseUnits(line[column] || '0', decimals), 0n)

/** The lines of each address in each asset. */
export function ledgersOf(lines) {
  const ledgers = new Map()
  for (const line of lines.filter(({ Balance }) => Balance !== '')) {
    const key = [line['Chain ID'], line.Address, line['Token address']].join()
    ledgers.set(key, [...(ledgers.get(key) ?? []), line])
  }
  return [...ledgers.values()]
}

/** Each balance must follow from the one before, and the last one of each block must be the chain's. Gives how many were. */
export async function expectChainBalances(client, lines, tokenDecimals = 18): Promise<number> {
  let compared = 0
  for (const ledger of ledgersOf(lines)) {
    const { Address: address, 'Token address': token } = ledger[0]
    const units = (line, column) => total([line], column, token ? tokenDecimals : 18)
    expect([ledger[0].Kind, ledger.at(-1).Kind]).toEqual(['Opening balance', 'Closing balance'])
    for (const [i, line] of ledger.entries()) {
      const change = units(line, 'In') - units(line, 'Out') - units(line, 'Fee') + units(line, 'Unexplained')
      if (i > 0) expect(units(line, 'Balance')).toBe(units(ledger[i - 1], 'Balance') + change)
      if (!line.Block || ledger[i + 1]?.Block === line.Block) continue
      const blockNumber = BigInt(line.Block)
      const held = token
        ? await client.readContract({
            address: token,
            abi: erc20Abi,
            functionName: 'balanceOf',
            args: [address],
            blockNumber,
          })
        : await client.getBalance({ address, blockNumber })
      expect(units(line, 'Balance'), JSON.stringify(line)).toBe(held)
      compared++
    }
  }
  return compared
}

/** A hook for a node that keeps the state of no block before `first`. */
export const prunedBefore =
  (first: bigint) =>
  ({ method, params }) =>
    ['eth_call', 'eth_getTransactionCount', 'eth_getBalance'].includes(method) && Number(params[1]) < first
      ? { error: { code: -32000, message: 'missing trie node' } }
      : undefined

/** Pays through a contract that lives for one transaction, so that no transaction names the payee. */
export const throughContract = (to: string, value: bigint) => ({ data: `0x73${to.slice(2)}ff`, value })
