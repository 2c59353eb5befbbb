import { encodeFunctionData, erc20Abi, hexToString, slice, trim, type Address, type Client, type Hex } from 'viem'
import type { Header } from '../blocks.ts'
import { reading, view, type Question } from '../probe.ts'
import type { Token } from '../tokens.ts'
import { probeStrangers } from './strangers.ts'

const MAX_DECIMALS = 77n

export interface Named {
  /** A contract that tells no decimals is shown in whole units, as an NFT collection is. */
  token: Token
  isErc20: boolean
}

const callOf = (functionName: 'name' | 'symbol' | 'decimals'): Hex =>
  encodeFunctionData({ abi: erc20Abi, functionName })
const textOf = (word: Hex | null): string => (word ? hexToString(trim(word, { dir: 'right' })).replace(/^\0$/, '') : '')

/** The first 32 bytes of a string, which follow its offset and its length. */
function text(contract: Address, functionName: 'name' | 'symbol'): Question<string> {
  return reading(view(contract, callOf(functionName), 3), (answer) => textOf(answer && slice(answer, 64)))
}

/** What contracts call themselves. */
export async function nameContracts(client: Client, head: Header, contracts: readonly Address[]): Promise<Named[]> {
  const questions = contracts.map((contract) => ({
    symbol: text(contract, 'symbol'),
    // Early tokens such as MKR answer with a bytes32. A string's first word, its offset, begins with a zero.
    word: reading(view(contract, callOf('symbol')), (word) => (word?.startsWith('0x00') ? '' : textOf(word))),
    name: text(contract, 'name'),
    decimals: view(contract, callOf('decimals')),
  }))
  return (await probeStrangers(client, head, questions)).map((answer, i) => {
    const address = contracts[i]!
    const isErc20 = answer.decimals !== null && BigInt(answer.decimals) <= MAX_DECIMALS
    const symbol = answer.symbol || answer.word || `${address.slice(0, 6)}…${address.slice(-4)}`
    const decimals = isErc20 ? Number(answer.decimals) : 0
    return { token: { address, symbol, name: answer.name, decimals }, isErc20 }
  })
}
