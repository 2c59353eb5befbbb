import { parseArgs } from 'node:util'
import { createWalletClient, custom, type PublicClient } from 'viem'
import { privateKeyToAccount } from 'viem/accounts'
import { TwofoldError } from '../../core/base/errors.ts'
import type { Header } from '../../core/chain/blocks.ts'
import {
  deployContracts,
  deploymentGas,
  deploymentOf,
  leftToDeploy,
  trialDeployment,
  type DeployOptions,
} from '../../core/chain/deploy.ts'
import { currentFees, expectedPrice, larger } from '../../core/chain/fees.ts'
import { explain } from '../../core/chain/node-errors.ts'
import { newestHeader, patient } from '../../core/chain/sending.ts'
import type { SharedName } from '../../core/chain/shared-contracts.ts'
import { formatAmount } from '../../core/input/amount.ts'
import { knownCoin } from '../../core/input/coin.ts'
import { InputError } from '../../core/input/errors.ts'
import { parsePrivateKey } from '../../core/input/private-key.ts'
import { CONTRACT_VERSIONS } from '../../core/protocol/versions.ts'
import { prompt } from './prompt.ts'
import { chosenNode } from './rpc.ts'

/** Anvil's and geth's. */
const DEVELOPMENT_CHAINS = [31337, 1337]

/** What is to be paid for, as of one block. */
interface Work {
  chainId: number
  head: Header
  missing: SharedName[]
  options: DeployOptions
}

function parseVersion(text: string): number {
  const known = CONTRACT_VERSIONS.map(({ version }) => `${version}`)
  if (!known.includes(text)) throw new InputError(`--contract-version takes ${known.join(' or ')}.`)
  return Number(text)
}

/** `twofold deploy`: puts the shared contracts that a network lacks on it. */
export async function deploy(args: string[]): Promise<number> {
  const { values } = parseArgs({
    args,
    options: {
      rpc: { type: 'string' },
      algorithm: { type: 'string', multiple: true },
      'contract-version': { type: 'string', multiple: true },
      yes: { type: 'boolean', short: 'y' },
      json: { type: 'boolean' },
    },
  })
  const options = {
    algorithms: values.algorithm?.flatMap((list) => list.split(',')),
    versions: values['contract-version']?.map(parseVersion),
  }
  const deployment = deploymentOf(options)
  const node = chosenNode(values.rpc)
  const chainId = await patient(node).getChainId()
  const head = await newestHeader(node)
  const missing = await leftToDeploy(node, head, deployment)
  if (missing.length > 0) {
    await deployMissing(node, { chainId, head, missing, options }, process.stdin.isTTY && !values.yes)
  }

  const { factories, verifiers } = deployment
  if (values.json) console.log(JSON.stringify({ chainId, ...deployment }, null, 2))
  else {
    console.log(`Chain ${chainId} ${missing.length === 0 ? 'already had' : 'now has'} Twofold's contracts:`)
    const named = Object.entries(factories).map(([version, address]) => [`Factory ${version}`, address] as const)
    for (const [name, address] of [...named, ...Object.entries(verifiers)]) {
      console.log(`  ${name.padEnd(10)} ${address}`)
    }
  }
  return 0
}

/** What the deployments should cost, and what the payer must hold for a node to take each of them in its turn. */
async function quote(node: PublicClient, { head, missing }: Work): Promise<{ cost: bigint; needed: bigint }> {
  const fees = await currentFees(patient(node), head)
  let cost = 0n
  let needed = 0n
  for (const name of missing) {
    const gas = await deploymentGas(node, head, trialDeployment(name, missing))
    needed = larger(needed, cost + gas * fees.maxPrice)
    cost += gas * expectedPrice(fees, head)
  }
  return { cost, needed }
}

async function deployMissing(node: PublicClient, work: Work, confirm: boolean): Promise<void> {
  const { chainId, missing, options } = work
  const key = process.env.TWOFOLD_PRIVATE_KEY || (await prompt('Private key that pays the fees: ', { secret: true }))
  if (!key.trim()) throw new InputError('Give the key that pays the fees at the prompt, or in TWOFOLD_PRIVATE_KEY.')
  const account = privateKeyToAccount(parsePrivateKey(key))
  const coin = knownCoin(chainId) ?? (DEVELOPMENT_CHAINS.includes(chainId) ? 'ETH' : "of the chain's coin")

  const { cost, needed } = await quote(node, work)
  console.error(`Deploying ${missing.join(', ')} on chain ${chainId} costs about ${formatAmount(cost)} ${coin}.`)
  // The payer may have been funded a moment ago, or while the prompt waited.
  const { number: blockNumber } = await newestHeader(node, work.head)
  const balance = await patient(node).getBalance({ address: account.address, blockNumber })
  if (balance < needed) {
    const more = `${formatAmount(needed - balance)} ${coin} more`
    throw new TwofoldError(`${account.address} needs ${more}, with room for the price to rise. Nothing was sent.`)
  }
  if (confirm && !/^y(es)?$/i.test((await prompt(`Pay it from ${account.address}? [y/N] `)).trim())) {
    throw new TwofoldError('Nothing was sent.')
  }
  try {
    await deployContracts(createWalletClient({ account, transport: custom(node, { retryCount: 0 }) }), options)
  } catch (cause) {
    throw new TwofoldError(`${explain(cause)}\nRun the command again: it pays only for what is still missing.`, {
      cause,
    })
  }
}
