import {
  ContractFunctionZeroDataError,
  createClient,
  custom,
  getAddress,
  isAddress,
  type Address,
  type Client,
} from 'viem'
import { getCode, getEnsAddress, getTransactionCount } from 'viem/actions'
import { normalize } from 'viem/ens'
import { InputError } from '../../input/errors.ts'
import { findCause, NodeRefusedError } from '../node-errors.ts'
import { createGateways, type Permission } from './gateways.ts'
import { coinTypeOf, ensHomeOf, UNIVERSAL_RESOLVER } from './homes.ts'

const MAX_NAME_BYTES = 255
/** The code of an ordinary address that delegates by EIP-7702. */
const DELEGATION = /^0xef0100[\da-f]{40}$/i

export type Resolution =
  /** `borrowed`: the name has no address for this chain, and this is its address on the chain that holds ENS. */
  | { kind: 'found'; address: Address; borrowed: boolean }
  | { kind: 'none' }
  /** Its only address is on the chain that holds ENS, and may be somebody else's here, or nobody's. */
  | { kind: 'not-here'; isContract: boolean }
  | { kind: 'needs-hosts'; hosts: string[] }

/** The one spelling of a name (ENSIP-15). It refuses hidden characters, and labels that mix look-alike alphabets. */
export function normalName(typed: string): string {
  let name: string
  try {
    name = normalize(typed)
  } catch (error) {
    // The library's sentence quotes the label, and ends with the cause.
    const cause = (error as Error).message
      .split(/: (?=[a-z])/)
      .slice(1)[0]
      ?.split(': ')[0]
    throw new InputError(
      `This is not a valid ENS name${cause ? ` (${cause})` : ''}. Check it, or paste the 0x address.`,
    )
  }
  if (new TextEncoder().encode(name).length > MAX_NAME_BYTES) {
    throw new InputError(`The name is too long: over ${MAX_NAME_BYTES} bytes.`)
  }
  return name
}

async function recordOf(node: Client, name: string, coinType: bigint, permission: Permission): Promise<Resolution> {
  const gateways = createGateways(permission)
  const client = createClient({ transport: custom(node, { retryCount: 0 }), ccipRead: { request: gateways.request } })
  try {
    // Resolvers from before ENSIP-9 know only the function without a coin type.
    const asked = { name, coinType: coinType === 60n ? undefined : coinType, strict: true }
    const address = await getEnsAddress(client, { ...asked, universalResolverAddress: UNIVERSAL_RESOLVER })
    if (address === null) return { kind: 'none' }
    if (isAddress(address, { strict: false })) return { kind: 'found', address: getAddress(address), borrowed: false }
  } catch (error) {
    if (gateways.wanted.size > 0) return { kind: 'needs-hosts', hosts: [...gateways.wanted] }
    if (gateways.failure) throw new InputError(`${name} could not be looked up: ${gateways.failure}.`)
    if (findCause(error, ContractFunctionZeroDataError)) throw new InputError('The node’s chain has no ENS.')
    // ENS reverts for a name that has no resolver. Any other failure says nothing about the name.
    if (findCause(error, NodeRefusedError)?.data) return { kind: 'none' }
    throw error
  }
  throw new InputError(`The record of ${name} is not an address.`)
}

/**
 * The address to pay on `chainId` for a normal name. `node` serves `ensHomeOf(chainId)`. A resolver itself falls back to
 * the name's default for all chains (ENSIP-19). Most names have neither, so their Ethereum address is taken if a key
 * holds it. Only a transaction shows that: a contract wallet has no code either until it is deployed.
 */
export async function resolveName(
  node: Client,
  chainId: number,
  name: string,
  permission: Permission,
): Promise<Resolution> {
  const coinType = coinTypeOf(chainId)
  const own = coinType && (await recordOf(node, name, coinType, permission))
  if (own && (own.kind !== 'none' || chainId === ensHomeOf(chainId))) return own
  const atHome = await recordOf(node, name, 60n, permission)
  if (atHome.kind !== 'found') return atHome
  const { address } = atHome
  const code = await getCode(node, { address })
  if (code && !DELEGATION.test(code)) return { kind: 'not-here', isContract: true }
  const hasSigned = code || (await getTransactionCount(node, { address })) > 0
  return hasSigned ? { ...atHome, borrowed: true } : { kind: 'not-here', isContract: false }
}
