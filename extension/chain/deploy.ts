import { concat, type Account, type Address, type Chain, type Client, type Transport } from 'viem'
import { estimateGas, getCode, sendTransaction, waitForTransactionReceipt } from 'viem/actions'
import { initCodes } from '../../contracts/dist/init-code.ts'
import type { Transaction } from '../protocol/calldata.ts'
import { DEPLOYER, DEPLOYER_SALT } from '../protocol/create2.ts'
import { TwofoldError } from '../protocol/errors.ts'
import { CURRENT_VERSION } from '../protocol/versions.ts'
import { missingContracts, NO_DEPLOYER, type SharedName } from './shared-contracts.ts'

/** A client that can send transactions, such as viem's wallet client with an account. */
export type Sender = Client<Transport, Chain | undefined, Account>

export function deploymentTransaction(name: SharedName): Transaction {
  return { to: DEPLOYER, data: concat([DEPLOYER_SALT, initCodes[name]]) }
}

/** Deploys whichever shared contracts the chain lacks. Anyone may, and an interrupted run can be repeated. */
export async function deployContracts(
  client: Sender,
): Promise<{ factory: Address; verifiers: Record<string, Address> }> {
  const missing = await missingContracts(client)
  if (missing.length > 0 && !(await getCode(client, { address: DEPLOYER }))) throw new TwofoldError(NO_DEPLOYER)
  for (const name of missing) {
    const transaction = { ...deploymentTransaction(name), account: client.account }
    const gas = await estimateGas(client, { ...transaction, prepare: false })
    const hash = await sendTransaction(client, { ...transaction, gas, chain: client.chain ?? null })
    await waitForTransactionReceipt(client, { hash, pollingInterval: Math.min(client.pollingInterval, 250) })
    // It is no failure if someone else's deployment got in first and ours reverted.
    if ((await missingContracts(client)).includes(name)) {
      throw new TwofoldError(`Deploying ${name} failed in transaction ${hash}. Only its fee was spent.`)
    }
  }
  return { factory: CURRENT_VERSION.factory, verifiers: { ...CURRENT_VERSION.verifiers } }
}
