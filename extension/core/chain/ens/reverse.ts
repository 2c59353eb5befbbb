import { parseAbi, type Address, type Client } from 'viem'
import { multicall } from 'viem/actions'
import { TwofoldError } from '../../base/errors.ts'
import { attempt, InputError } from '../../input/errors.ts'
import { findCause } from '../node-errors.ts'
import { normalName, resolveName } from './forward.ts'
import { NO_HOSTS } from './gateways.ts'
import { coinTypeOf, UNIVERSAL_RESOLVER } from './homes.ts'

export const MAX_ADDRESSES = 20
const MAX_SHOWN_LENGTH = 64
/** On Ethereum and on Sepolia. A call inside it that wants another host simply fails, so none is ever asked. */
export const MULTICALL: Address = '0xcA11bde05977b3631167028862bE2a173976CA11'

const abi = parseAbi([
  'function reverseWithGateways(bytes, uint256 coinType, string[] gateways) view returns (string, address, address)',
])

/** A name that is not in its normal form, or that begins like an address, is there to pass for something else. */
function isFitToShow(name: string): boolean {
  if (!name || name.length > MAX_SHOWN_LENGTH || /^0x[\da-f]{4}/.test(name)) return false
  return attempt(() => normalName(name)) === name
}

async function leadsTo(node: Client, chainId: number, name: string, address: Address): Promise<boolean> {
  try {
    const resolution = await resolveName(node, chainId, name, NO_HOSTS)
    return resolution.kind === 'found' && resolution.address.toLowerCase() === address.toLowerCase()
  } catch (error) {
    if (error instanceof InputError) return false
    throw error
  }
}

/**
 * The primary names of up to `MAX_ADDRESSES` addresses on `chainId`, in their order. Anyone can claim any name, so one
 * counts only if paying it would reach the same address. It takes one request, and those of that check for each claim.
 */
export async function primaryNames(
  node: Client,
  chainId: number,
  addresses: readonly Address[],
): Promise<(string | null)[]> {
  if (addresses.length > MAX_ADDRESSES) throw new RangeError(`At most ${MAX_ADDRESSES} addresses are named at once.`)
  const coinTypes = [...new Set([coinTypeOf(chainId) ?? 60n, 60n])]
  const call = { address: UNIVERSAL_RESOLVER, abi, functionName: 'reverseWithGateways' } as const
  const contracts = addresses.flatMap((address) =>
    coinTypes.map((coinType) => ({ ...call, args: [address, coinType, []] }) as const),
  )
  const answers = await multicall(node, { contracts, multicallAddress: MULTICALL, batchSize: 0 })
  const unanswered = answers.map(({ error }) => findCause(error, TwofoldError)).find(Boolean)
  if (unanswered) throw unanswered

  const names: (string | null)[] = []
  for (const [i, address] of addresses.entries()) {
    const claims = answers.slice(i * coinTypes.length, (i + 1) * coinTypes.length)
    const name = claims.map(({ result }) => result?.[0] ?? '').find(isFitToShow)
    names.push(name && (await leadsTo(node, chainId, name, address)) ? name : null)
  }
  return names
}
