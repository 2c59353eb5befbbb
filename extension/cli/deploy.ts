import { parseArgs } from 'node:util'
import { createWalletClient, custom, type PublicClient } from 'viem'
import { privateKeyToAccount } from 'viem/accounts'
import { deployContracts, deploymentTransaction } from '../chain/deploy.ts'
import { explain } from '../chain/node-errors.ts'
import { contractStatus, missingContracts, NO_DEPLOYER } from '../chain/shared-contracts.ts'
import { formatAmount } from '../input/amount.ts'
import { InputError } from '../input/errors.ts'
import { parsePrivateKey } from '../input/private-key.ts'
import { TwofoldError } from '../protocol/errors.ts'
import { CURRENT_VERSION } from '../protocol/versions.ts'
import { prompt } from './prompt.ts'
import { chosenNode } from './rpc.ts'

/** `twofold deploy`: puts the shared contracts that a network lacks on it. */
export async function deploy(args: string[]): Promise<number> {
  const { values } = parseArgs({
    args,
    options: { rpc: { type: 'string' }, yes: { type: 'boolean', short: 'y' }, json: { type: 'boolean' } },
  })
  const node = chosenNode(values.rpc)
  const chainId = await node.getChainId()
  const status = await contractStatus(node)
  if (status === 'impossible') throw new TwofoldError(NO_DEPLOYER)
  if (status === 'missing') await deployMissing(node, chainId, process.stdin.isTTY && !values.yes)

  const { factory, verifiers } = CURRENT_VERSION
  if (values.json) console.log(JSON.stringify({ chainId, factory, verifiers }, null, 2))
  else {
    console.log(`Chain ${chainId} ${status === 'ready' ? 'already had' : 'now has'} Twofold's contracts:`)
    for (const [name, address] of Object.entries({ Factory: factory, ...verifiers })) {
      console.log(`  ${name.padEnd(10)} ${address}`)
    }
  }
  return 0
}

async function deployMissing(node: PublicClient, chainId: number, confirm: boolean): Promise<void> {
  const key = process.env.TWOFOLD_PRIVATE_KEY || (await prompt('Private key that pays the fees: ', { secret: true }))
  if (!key.trim()) throw new InputError('Give the key that pays the fees at the prompt, or in TWOFOLD_PRIVATE_KEY.')
  const account = privateKeyToAccount(parsePrivateKey(key))

  const missing = await missingContracts(node)
  const gas = await Promise.all(
    missing.map((name) => node.estimateGas({ ...deploymentTransaction(name), prepare: false })),
  )
  const cost = gas.reduce((sum, part) => sum + part) * (await node.getGasPrice())
  const balance = await node.getBalance(account)
  console.error(`Deploying ${missing.join(', ')} on chain ${chainId} costs about ${formatAmount(cost)} ETH.`)
  if (balance < cost) {
    throw new TwofoldError(`${account.address} needs ${formatAmount(cost - balance)} ETH more. Nothing was sent.`)
  }
  if (confirm && !/^y(es)?$/i.test((await prompt(`Pay it from ${account.address}? [y/N] `)).trim())) {
    throw new TwofoldError('Nothing was sent.')
  }
  try {
    await deployContracts(createWalletClient({ account, transport: custom(node, { retryCount: 0 }) }))
  } catch (cause) {
    throw new TwofoldError(`${explain(cause)}\nRun the command again: it pays only for what is still missing.`, {
      cause,
    })
  }
}
