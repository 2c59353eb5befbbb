import { encodeFunctionData, erc20Abi, hexToString, slice, trim, type Address, type Client, type Hex } from 'viem'
import type { Header } from '../blocks.ts'
import { probe, reading, view, type Question } from '../probe.ts'
import type { Token } from '../tokens.ts'

/** Each view may burn the gas that a probe allows it. A hundred of them fit the 50 million that geth gives a call. */
export const VIEWS_AT_ONCE = 100
const VIEWS_OF_TOKEN = 4
const MAX_DECIMALS = 77n

export interface Named {
  /** A contract that tells no decimals is shown in whole units, as an NFT collection is. */
  token: Token
  isErc20: boolean
}

const callOf = (functionName: 'name' | 'symbol' | 'decimals'): Hex => encodeFunctionData({ abi: erc20Abi, functionName })
const textOf = (word: Hex | null): string => (word ? hexToString(trim(word, { dir: 'right' })).replace(/^\0$/, '') : '')

/** The first 32 bytes of a string, which follow its offset and its length. */
function text(contract: Address, functionName: 'name' | 'symbol'): Question<string> {
  return reading(view(contract, callOf(functionName), 3), (answer) => textOf(answer && slice(answer, 64)))
}

/** What contracts call themselves, 25 of them to a request. */
export async function nameContracts(client: Client, head: Header, contracts: readonly Address[]): Promise<Named[]> {
  const named: Named[] = []
  while (named.length < contracts.length) {
    const some = contracts.slice(named.length, named.length + VIEWS_AT_ONCE / VIEWS_OF_TOKEN)
    const questions = some.map((contract) => ({
      symbol: text(contract, 'symbol'),
      // Early tokens such as MKR answer with a bytes32. A string's first word, its offset, begins with a zero.
      word: reading(view(contract, callOf('symbol')), (word) => (word?.startsWith('0x00') ? '' : textOf(word))),
      name: text(contract, 'name'),
      decimals: view(contract, callOf('decimals')),
    }))
    for (const [i, answer] of (await probe(client, head, questions)).entries()) {
      const address = some[i]!
      const isErc20 = answer.decimals !== null && BigInt(answer.decimals) <= MAX_DECIMALS
      const symbol = answer.symbol || answer.word || `${address.slice(0, 6)}…${address.slice(-4)}`
      const decimals = isErc20 ? Number(answer.decimals) : 0
      named.push({ token: { address, symbol, name: answer.name, decimals }, isErc20 })
    }
  }
  return named
}
