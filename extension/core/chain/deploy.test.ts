import { createWalletClient, http, parseEther } from 'viem'
import { generatePrivateKey, privateKeyToAccount } from 'viem/accounts'
import { describe, expect, it, onTestFinished } from 'vitest'
import { startAnvil } from '../../tools/testing/anvil.ts'
import { NO_GETH, onGeth, startGeth } from '../../tools/testing/geth.ts'
import { startProxy } from '../../tools/testing/proxy.ts'
import { fromBehind, publicNode } from '../../tools/testing/public-node.ts'
import { operationTransaction } from '../protocol/calldata.ts'
import { generateKeys } from '../protocol/derive.ts'
import { signTransfer } from '../protocol/operation.ts'
import { VERSION_1 } from '../protocol/v1.ts'
import { VERSION_2 } from '../protocol/v2.ts'
import { accountAddress } from '../protocol/versions.ts'
import { deployContracts, deploymentTransaction } from './deploy.ts'
import { missingContracts, NO_CANCUN } from './shared-contracts.ts'
import { submitOperation } from './submit.ts'

const FACTORY_ONLY = { algorithms: [], versions: [1] }
const newAccount = () => privateKeyToAccount(generatePrivateKey())

/** A chain, and a funded payer who reaches it through a proxy with viem's own transport. */
async function stage(starting = startAnvil()) {
  const { url, client, stop } = await starting
  const node = await startProxy(url)
  onTestFinished(() => Promise.all([node.stop(), stop()]))
  const mined = async (hash) => expect((await client.waitForTransactionReceipt({ hash })).status).toBe('success')
  const fund = async (to) => mined(await client.sendTransaction({ to, value: parseEther('10'), chain: null }))
  const account = newAccount()
  await fund(account.address)
  const payer = createWalletClient({ account, transport: http(node.url, { retryCount: 0 }), pollingInterval: 20 })
  const paidFor = () => client.getTransactionCount({ address: account.address, blockTag: 'pending' })
  return { url, client, node, payer, mined, fund, paidFor }
}

/** An operation for each of the first nonces of a new, funded account. */
async function transfers(
  { client, fund },
  count,
  choice = { protection: 'classical', mode: 'single', algorithm: 'ECDSA' },
) {
  const signer = await generateKeys(choice)
  await fund(accountAddress(signer.keys))
  const fields = { chainId: await client.getChainId(), receiver: newAccount().address, amount: 7n }
  const signing = Array.from({ length: count }, (_, i) => signTransfer(signer, { ...fields, nonce: BigInt(i) }))
  return { operations: await Promise.all(signing), received: () => client.getBalance({ address: fields.receiver }) }
}

/** Answers from `block` until the first broadcast, as a node far behind would. */
function staleUntilBroadcast(node, block) {
  node.hook = (request, forward) => {
    if (request.method === 'eth_sendRawTransaction') node.hook = undefined
    else return fromBehind(Number(block))(request, forward)
  }
}

describe('deployContracts', () => {
  it('deploys only the versions and the verifiers that are asked for, and the rest later', async () => {
    const { client, payer, paidFor } = await stage()
    const { factory, verifiers } = VERSION_1
    expect(await deployContracts(payer, { algorithms: [' ml-dsa-65', 'Falcon-512'], versions: [1] })).toEqual({
      factory,
      factories: { 1: factory },
      verifiers: { 'ML-DSA-65': verifiers['ML-DSA-65'] },
    })
    expect(await missingContracts(client)).toEqual([
      ...VERSION_2.contracts.map(({ name }) => name),
      'ML-DSA-44',
      'ML-DSA-87',
    ])
    await expect(deployContracts(payer, { versions: [3] })).rejects.toThrow('version 3')
    await expect(deployContracts(payer, { algorithms: ['ML-DSA-66'] })).rejects.toThrow('no algorithm')
    expect(await deployContracts(payer)).toEqual({
      factory,
      factories: { 1: factory, 2: VERSION_2.factory },
      verifiers,
    })
    expect([await missingContracts(client), await paidFor()]).toEqual([[], 7])
  })

  it('pays nothing on a chain from before Cancun', async () => {
    const { payer, node } = await stage(startAnvil({ args: ['--hardfork', 'shanghai'] }))
    await expect(deployContracts(payer)).rejects.toThrow(NO_CANCUN)
    expect(node.calls('eth_sendRawTransaction')).toEqual([])
  })

  it('does not pay again when the node has not seen the deployment before', async () => {
    const { client, node, payer, paidFor } = await stage()
    const before = await client.getBlockNumber()
    await deployContracts(payer, FACTORY_ONLY)
    staleUntilBroadcast(node, before)
    await deployContracts(payer, FACTORY_ONLY)
    expect([node.calls('eth_sendRawTransaction').length, await paidFor()]).toEqual([2, 1])
  })

  it('waits for the deployment that an interrupted run left in the pool', async () => {
    const { client, node, payer, paidFor } = await stage()
    await client.setAutomine(false)
    await payer.sendTransaction({ ...deploymentTransaction('Factory'), chain: null })
    node.hook = async ({ method }) => {
      if (method === 'eth_getBlockByNumber' && node.calls('eth_call').length > 0) await client.mine({ blocks: 1 })
    }
    await deployContracts(payer, FACTORY_ONLY)
    expect([await missingContracts(client, ['Factory']), await paidFor()]).toEqual([[], 1])
  })

  it('stops after a deployment that ran out of gas', async () => {
    const { node, payer, paidFor } = await stage()
    node.hook = ({ method }) => (method === 'eth_estimateGas' ? { result: '0x100000' } : undefined)
    await expect(deployContracts(payer)).rejects.toThrow(/Deploying Factory failed in transaction 0x\w{64}/)
    expect(await paidFor()).toBe(1)
  })
})

describe('submitOperation', () => {
  it('gives the hash, and pays once, when the answer to the broadcast is lost', async () => {
    const chain = await stage()
    const { client, node, payer, mined, paidFor } = chain
    await deployContracts(client, FACTORY_ONLY)
    const { operations, received } = await transfers(chain, 1)
    node.hook = async ({ method }, forward) => {
      if (method === 'eth_getTransactionByHash') return { result: null }
      if (method !== 'eth_sendRawTransaction' || node.calls(method).length > 1) return
      await mined((await forward()).result)
      return 'cut'
    }
    await mined(await submitOperation(payer, operations[0]))
    expect([await received(), await paidFor()]).toEqual([7n, 1])
  })

  it('pays no fee for an operation that a node from behind takes for new', async () => {
    const chain = await stage()
    const { client, node, payer, mined, paidFor } = chain
    await deployContracts(client, FACTORY_ONLY)
    const { operations } = await transfers(chain, 1)
    const before = await client.getBlockNumber()
    await mined(await payer.sendTransaction({ ...(await operationTransaction(operations[0])), chain: null }))
    staleUntilBroadcast(node, before)
    await expect(submitOperation(payer, operations[0])).rejects.toThrow('its nonce is not the next one')
    expect(await paidFor()).toBe(1)
  })
})

describe.skipIf(NO_GETH)(onGeth("under Amsterdam's rules, behind a node that lags and limits requests"), () => {
  it('deploys each contract once, and submits one operation after another', async () => {
    const chain = await stage(startGeth({ fork: 'amsterdam' }))
    const { url, client, node, payer, mined, paidFor } = chain
    node.hook = publicNode(url, { perSecond: 30 })
    await deployContracts(payer)
    await deployContracts(payer)
    expect([await missingContracts(client), await paidFor()]).toEqual([[], 7])

    const choice = { protection: 'enforced', mode: 'hybrid', algorithm: 'ML-DSA-65' }
    const { operations, received } = await transfers(chain, 4, choice)
    for (const operation of operations) await mined(await submitOperation(payer, operation))
    expect([await received(), await paidFor()]).toEqual([28n, 11])
  })
})
