import type { Address, Client } from 'viem'
import { getTransactionCount } from 'viem/actions'
import { InputError } from '../input/errors.ts'
import { CONTRACT_VERSIONS } from '../protocol/versions.ts'
import { isAccountUnder } from './account.ts'
import type { Header } from './blocks.ts'
import { codeSize, probe } from './probe.ts'

/** Nobody can find keys for so low an address. The precompiles and the usual burn addresses lie here. */
const LOW_ADDRESSES = 2n ** 32n
/** The code of an ordinary address that delegates by EIP-7702. */
const DELEGATION_BYTES = 23n

/**
 * The contract version of the account at an address whose keys are not known. Null while nothing has been created
 * there: it may then be an account of any version, or an unused ordinary address. Throws if it can be no account.
 */
export async function versionAt(client: Client, head: Header, address: Address): Promise<number | null> {
  const refusal = (reason: string): Error => new InputError(`This is not a Twofold account: ${reason}.`)
  if (BigInt(address) < LOW_ADDRESSES) throw refusal('it is a burn address or one that the chain reserves')
  const { code, matches } = await probe(client, head, {
    code: codeSize(address),
    matches: CONTRACT_VERSIONS.map((version) => isAccountUnder(version, address)),
  })
  const found = CONTRACT_VERSIONS.find((_, i) => matches[i])
  if (found) return found.version
  if (code > 0n && code !== DELEGATION_BYTES) throw refusal('another kind of contract stands at this address')
  if (code > 0n || (await getTransactionCount(client, { address, blockNumber: head.number })) > 0) {
    throw refusal('it is an ordinary address, such as a fee address, and has signed transactions of its own')
  }
  return null
}
