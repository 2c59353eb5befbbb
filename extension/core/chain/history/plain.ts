import { getAddress, numberToHex, type Address, type Client, type Hash } from 'viem'
import { unlessLacking } from './holdings.ts'

/** What a transaction itself says. The coin that it carries leaves no log before EIP-7708. */
export interface PlainTransaction {
  hash: Hash
  index: number
  from: Address
  to: Address | null
  value: bigint
}

/** The transactions of a block that `address` sent, or that carry the coin to it. Null if the node lacks the block. */
export async function transactionsWith(
  client: Client,
  address: Address,
  block: bigint,
): Promise<{ time: number; transactions: PlainTransaction[] } | null> {
  const answer = await unlessLacking(
    client.request({ method: 'eth_getBlockByNumber', params: [numberToHex(block), true] }),
  )
  if (!answer) return null
  const wanted = address.toLowerCase()
  const transactions = answer.transactions.flatMap((transaction, index) => {
    if (typeof transaction === 'string') return []
    const { hash, from, to } = transaction
    const value = BigInt(transaction.value ?? 0)
    if (from.toLowerCase() !== wanted && (to?.toLowerCase() !== wanted || value === 0n)) return []
    return { hash, index, from: getAddress(from), to: to ? getAddress(to) : null, value }
  })
  return { time: Number(answer.timestamp), transactions }
}
