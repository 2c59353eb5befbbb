import type { Address, Client } from 'viem'
import { getCode } from 'viem/actions'
import { sharedAddresses } from '../../contracts/dist/addresses.ts'
import { DEPLOYER } from '../protocol/create2.ts'

export type SharedName = keyof typeof sharedAddresses

export const NO_DEPLOYER =
  `This network lacks the CREATE2 deployer at ${DEPLOYER}, so Twofold's contracts cannot be put on it. ` +
  'Funds sent to an account here cannot be moved until someone installs that deployer.'

/** The shared contracts that have no code on this chain, in the order in which they must be deployed. */
export async function missingContracts(client: Client): Promise<SharedName[]> {
  const contracts = Object.entries(sharedAddresses) as [SharedName, Address][]
  const codes = await Promise.all(contracts.map(([, address]) => getCode(client, { address })))
  return contracts.filter((_, i) => !codes[i]).map(([name]) => name)
}

export async function contractStatus(client: Client): Promise<'ready' | 'missing' | 'impossible'> {
  if ((await missingContracts(client)).length === 0) return 'ready'
  return (await getCode(client, { address: DEPLOYER })) ? 'missing' : 'impossible'
}
