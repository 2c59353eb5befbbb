import { concat, type Address, type Client, type Hex } from 'viem'
import { DEPLOYER, DEPLOYER_SALT } from '../../../contracts/create2.ts'
import { initCodes } from '../../../contracts/dist/init-code.ts'
import { schemes } from '../../../wasm/schemes.ts'
import { TwofoldError } from '../base/errors.ts'
import { InputError } from '../input/errors.ts'
import type { Transaction } from '../protocol/calldata.ts'
import { VERIFIER_ADDRESSES } from '../protocol/verifiers.ts'
import { CONTRACT_VERSIONS, contractVersion, DEFAULT_VERSION } from '../protocol/versions.ts'
import type { Header } from './blocks.ts'
import { sleep } from './budget.ts'
import { look, minedBetween, patient, sendFrom, type Sender, type View } from './sending.ts'
import {
  contractsFor,
  missingOf,
  NO_CANCUN,
  NO_DEPLOYER,
  probeGround,
  sharedContract,
  statusOf,
  type SharedName,
} from './shared-contracts.ts'

export interface DeployOptions {
  /** Deploys only the versions' own contracts and the verifiers of these algorithms. By default, every verifier. */
  algorithms?: readonly string[]
  /** Deploys only the contracts of these versions. By default, those of every version. */
  versions?: readonly number[]
}

export interface Deployment {
  /** That of version 1. */
  factory: Address
  /** By contract version. Only those that were asked for. */
  factories: Record<number, Address>
  /** By algorithm. Only those that were asked for. */
  verifiers: Record<string, Address>
}

const MINING_TIMEOUT_MS = 180_000

export function deploymentTransaction(name: SharedName): Transaction {
  return { to: DEPLOYER, data: concat([DEPLOYER_SALT, initCodes[name]]) }
}

/**
 * A transaction that takes about the same gas, and can be tried while the `missing` contracts are still to come. A
 * factory demands code at the addresses that it is given, so the deployer's own stands in for them.
 */
export function trialDeployment(name: SharedName, missing: readonly SharedName[]): Transaction {
  const digits = (address: Address): string => address.slice(2).toLowerCase()
  const awaited = missing.map((other) => digits(sharedContract(other).address))
  const { to, data } = deploymentTransaction(name)
  return { to, data: awaited.reduce((code, address) => code.replaceAll(address, digits(DEPLOYER)), data) as Hex }
}

/** The addresses that a deployment with these options has on every chain. */
export function deploymentOf({ algorithms = Object.keys(VERIFIER_ADDRESSES), versions }: DeployOptions): Deployment {
  const names = algorithms.map((algorithm): string => {
    const scheme = schemes.find(({ name }) => name.toLowerCase() === algorithm.trim().toLowerCase())
    if (scheme) return scheme.name
    const known = Object.keys(VERIFIER_ADDRESSES).join(', ')
    // The name is not repeated, since a misplaced argument may be a private key.
    throw new InputError(`That is no algorithm of Twofold's. Those with a verifier are ${known}.`)
  })
  const verifiers = Object.entries(VERIFIER_ADDRESSES).filter(([name]) => names.includes(name))
  const wanted = versions?.map((version) => contractVersion(version)) ?? CONTRACT_VERSIONS
  const factories = Object.fromEntries(wanted.map(({ version, factory }) => [version, factory]))
  return { factory: DEFAULT_VERSION.factory, factories, verifiers: Object.fromEntries(verifiers) }
}

/** What the chain lacks of `deployment` at `head`. It throws if the chain cannot take it, or could not run it. */
export async function leftToDeploy(client: Client, head: Header, deployment: Deployment): Promise<SharedName[]> {
  const algorithms = Object.keys(deployment.verifiers)
  const names = Object.keys(deployment.factories).flatMap((version) => contractsFor(Number(version), algorithms))
  const { ground } = await probeGround(patient(client), head, [])
  const status = statusOf(ground, names)
  if (status === 'unsupported') throw new TwofoldError(NO_CANCUN)
  if (status === 'impossible') throw new TwofoldError(NO_DEPLOYER)
  return missingOf(ground, names)
}

export function deploymentGas(client: Client, head: Header, transaction: Transaction): Promise<bigint> {
  return patient(client).estimateGas({ ...transaction, blockNumber: head.number, prepare: false })
}

/** The first view in which the sender's transactions below `nonce` are mined. */
async function untilMined(client: Sender, before: View, nonce: number, what: string): Promise<View> {
  const giveUpAt = Date.now() + MINING_TIMEOUT_MS
  for (let pause = Math.min(client.pollingInterval, 100), view = before; ; pause = Math.min(pause * 1.5, 2000)) {
    view = await look(client, view, 1)
    if (view.nonce >= nonce) return view
    if (Date.now() > giveUpAt) throw new TwofoldError(`${what} was not mined in three minutes, and may still be.`)
    await sleep(pause)
  }
}

/**
 * Deploys whichever shared contracts the chain lacks. Anyone may, and an interrupted run can be repeated. What is
 * missing and the sender's nonce are read at one block, so an old answer cannot make the sender pay twice.
 */
export async function deployContracts(client: Sender, options: DeployOptions = {}): Promise<Deployment> {
  const deployment = deploymentOf(options)
  let view = await look(client)
  for (;;) {
    const [name] = await leftToDeploy(client, view.head, deployment)
    if (!name) return deployment
    if (view.nextNonce > view.nonce) {
      // It may be this very deployment, from a run that was interrupted.
      view = await untilMined(client, view, view.nextNonce, `An earlier transaction of ${client.account.address}`)
      continue
    }
    const { head } = view
    const transaction = deploymentTransaction(name)
    const sent = await sendFrom(client, view, transaction, await deploymentGas(client, head, transaction))
    if (typeof sent !== 'string') {
      view = sent
      continue
    }
    view = await untilMined(client, view, view.nonce + 1, `Transaction ${sent}, which deploys ${name},`)
    // It is no failure if someone else's deployment got in first and ours reverted.
    const isMissing = (await leftToDeploy(client, view.head, deployment)).includes(name)
    if (isMissing && (await minedBetween(client, sent, head, view.head))) {
      throw new TwofoldError(`Deploying ${name} failed in transaction ${sent}. Only its fee was spent.`)
    }
  }
}
