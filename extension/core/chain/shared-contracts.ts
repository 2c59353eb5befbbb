import type { Address, Client } from 'viem'
import { DEPLOYER } from '../../../contracts/create2.ts'
import { verifierFor, VERIFIERS, type SharedContract, type SharedName } from '../protocol/verifiers.ts'
import { CONTRACT_VERSIONS, contractVersion } from '../protocol/versions.ts'
import { latestHeader, type Header } from './blocks.ts'
import { refusalOf } from './node-errors.ts'
import { cancunOpcodes, hasCode, probe, type Answers, type Questions } from './probe.ts'

export type { SharedName }

/** `impossible`: the chain has no deployer. `unsupported`: it lacks opcodes that the account needs. */
export type ContractStatus = 'ready' | 'missing' | 'impossible' | 'unsupported'

/** What a chain has of that which accounts need. */
export interface Ground {
  /** In the order in which they must be deployed. */
  absent: SharedName[]
  hasDeployer: boolean
  hasCancun: boolean
}

export const NO_DEPLOYER =
  `This network lacks the CREATE2 deployer at ${DEPLOYER}, so Twofold's contracts cannot be put on it. ` +
  'Funds sent to an account here cannot be moved until someone installs that deployer.'

export const NO_CANCUN =
  "This network has not had Ethereum's Cancun upgrade, so it cannot run a Twofold account. " +
  'Do not receive here: funds sent to the account could not be moved until the network upgrades.'

/** Those of every version and every verifier, in the order in which they must be deployed. */
function allContracts(): SharedContract[] {
  return [...new Set([...CONTRACT_VERSIONS.flatMap(({ contracts }) => contracts), ...VERIFIERS])]
}

function namesOf(contracts: readonly SharedContract[]): SharedName[] {
  return contracts.map(({ name }) => name)
}

export function sharedContract(name: SharedName): SharedContract {
  return allContracts().find((contract) => contract.name === name)!
}

/** What an account of this version needs: that version's contracts, and those among `verifiers` that are Twofold's. */
export function contractsAt(version: number, verifiers: readonly Address[]): SharedName[] {
  const named = VERIFIERS.filter(({ address }) => verifiers.includes(address))
  return namesOf([...contractVersion(version).contracts, ...named])
}

/** The same, with the verifiers of those among `algorithms` that have one. */
export function contractsFor(version: number, algorithms: readonly string[]): SharedName[] {
  return contractsAt(
    version,
    algorithms.flatMap((algorithm) => verifierFor(algorithm)?.address ?? []),
  )
}

/** The scheme of the last verifier among `names`, if there is one. */
export function schemeAmong(names: readonly SharedName[]): string | undefined {
  return VERIFIERS.findLast(({ name }) => names.includes(name))?.schemes[0]
}

/** Reads the ground together with `questions`. It takes one request on a chain that can run an account. */
export async function probeGround<Q extends Questions | []>(
  client: Client,
  head: Header,
  questions: Q,
  from?: Address,
): Promise<{ ground: Ground; answers: Answers<Q> }> {
  const contracts = allContracts()
  const shared = contracts.map(({ address }) => hasCode(address))
  async function read(hasCancun: boolean): Promise<{ ground: Ground; answers: Answers<Q> }> {
    const all = { opcodes: hasCancun ? cancunOpcodes : [], shared, deployer: hasCode(DEPLOYER), questions }
    const found = await probe(client, head, all, from)
    const absent = namesOf(contracts.filter((_, i) => !found.shared[i]))
    return { ground: { absent, hasDeployer: found.deployer, hasCancun }, answers: found.questions as Answers<Q> }
  }
  const unlessItFails = (error: unknown): null => {
    if (refusalOf(error) === undefined) throw error
    return null
  }
  // Nodes word an unknown opcode in many ways. So the chain lacks them if the node twice refuses the code with them,
  // and in between runs the code without.
  const first = await read(true).catch(unlessItFails)
  if (first) return first
  const without = await read(false)
  return (await read(true).catch(unlessItFails)) ?? without
}

export function missingOf({ absent }: Ground, names: readonly SharedName[]): SharedName[] {
  return absent.filter((name) => names.includes(name))
}

export function statusOf(ground: Ground, names: readonly SharedName[]): ContractStatus {
  if (!ground.hasCancun) return 'unsupported'
  if (missingOf(ground, names).length === 0) return 'ready'
  return ground.hasDeployer ? 'missing' : 'impossible'
}

async function readGround(client: Client): Promise<Ground> {
  return (await probeGround(client, await latestHeader(client), [])).ground
}

/** Those of `names` that have no code on this chain, in the order in which they must be deployed. */
export async function missingContracts(
  client: Client,
  names: readonly SharedName[] = namesOf(allContracts()),
): Promise<SharedName[]> {
  return missingOf(await readGround(client), names)
}

export async function contractStatus(
  client: Client,
  names: readonly SharedName[] = namesOf(allContracts()),
): Promise<ContractStatus> {
  return statusOf(await readGround(client), names)
}
