import { createPublicClient, custom } from 'viem'
import { beforeAll, describe, expect, test } from 'vitest'
import { describeVerification } from '../../../tools/cli/describe.ts'
import { ANCHORED, RECEIVER, testAccount, withOneKeyStolen } from '../../../tools/testing/accounts.ts'
import { startAnvil, type Anvil } from '../../../tools/testing/anvil.ts'
import { newDevice, version2Account } from '../../../tools/testing/v2.ts'
import { generateKeys } from '../../protocol/derive.ts'
import { deployContracts } from '../deploy.ts'
import { connect } from '../node.ts'
import { inspectTransaction, verifyTransaction } from './index.ts'
import { blameOf } from './paid.ts'

let anvil: Anvil
const hashes = {}

beforeAll(async () => {
  anvil = await startAnvil()
  await deployContracts(anvil.client, { algorithms: ['ML-DSA-65'] })
  const anchored = await testAccount(anvil, ANCHORED)
  hashes['version 1'] = await anchored.pay({ message: 'rent' })
  const own = await generateKeys(ANCHORED)
  hashes.stolen = await anchored.run(await withOneKeyStolen(await anchored.keyChange(own), 'ecdsa', own), own)
  hashes.afterTheft = await anchored.pay()
  const [account, device] = [await version2Account(anvil.client), await newDevice()]
  const payment = { kind: 'transfer', receiver: RECEIVER, amount: 7n, message: 'rent' }
  await account.run(payment, { terms: { slotChange: device.registration } })
  hashes['version 2'] = (await account.run(payment, { device })).hash
  return anvil.stop
})

/** A plain viem client, whose answers to one method pass through `spoil`. */
function spoiling(spoilt, spoil) {
  async function request({ method, params }) {
    const answer = await anvil.client.request({ method, params })
    return method === spoilt ? spoil(answer) : answer
  }
  return createPublicClient({ transport: custom({ request }) })
}

describe.each(['version 1', 'version 2'])('for an honest payment of %s,', (name) => {
  test("a wrong chain id is the node's fault, and gives no evidence", async () => {
    const { verification, evidence } = await inspectTransaction(
      spoiling('eth_chainId', () => '0x1'),
      hashes[name],
    )
    expect([verification, evidence]).toMatchObject([{ verdict: 'unknown', reason: 'node-error', operations: [] }, null])
    expect(describeVerification(verification)).toMatch(/^UNKNOWN.*serves chain 1, .* signed for chain 31337/)
  })

  test('altered contents are invalid, and are blamed on the node', async () => {
    const rentToRest = (receipt) => JSON.parse(JSON.stringify(receipt).replace('72656e74', '72657374'))
    const result = await verifyTransaction(spoiling('eth_getTransactionReceipt', rentToRest), hashes[name])
    expect([result.verdict, blameOf(result.operations[0])]).toEqual(['invalid', 'node'])
  })

  test.each(['eth_chainId', 'eth_getTransactionReceipt', 'eth_getBlockByNumber', 'eth_getLogs'])(
    'an empty or malformed answer to %s gives unknown, in plain words',
    async (method) => {
      for (const answer of [null, '', '0x', 7, {}, [null], [{}]]) {
        const { verdict, summary } = await verifyTransaction(
          spoiling(method, () => answer),
          hashes[name],
        )
        expect(verdict).toBe('unknown')
        expect(summary).toMatch(answer === null ? /empty answer|no receipt|no blocks|behind/ : /malformed answer/)
        expect(summary).not.toMatch(/TypeError|Networks/)
      }
    },
  )

  test.each(['status', 'logs', 'blockHash'])('a receipt whose %s is null is no verdict', async (field) => {
    const client = spoiling('eth_getTransactionReceipt', (receipt) => ({ ...receipt, [field]: null }))
    expect(await verifyTransaction(client, hashes[name])).toMatchObject({ verdict: 'unknown', reason: 'node-error' })
  })
})

test('an anchor of null is not checked', async () => {
  const { verdict, summary } = await verifyTransaction(
    spoiling('eth_call', () => null),
    hashes['version 1'],
  )
  expect([verdict, summary]).toEqual(['unknown', expect.stringContaining('gave an empty answer to eth_call')])
})

test('only what the chain lets through is blamed on a thief', async () => {
  for (const hash of [hashes.stolen, hashes.afterTheft]) {
    expect(blameOf((await verifyTransaction(anvil.client, hash)).operations[0])).toBe('theft')
  }
})

test('a node that cannot be reached is told apart, with advice that needs no wallet', async () => {
  const client = connect(anvil.url, { retryDelaysMs: [], fetch: () => Promise.reject(new TypeError()) })
  expect(await verifyTransaction(client, hashes.stolen)).toMatchObject({
    trouble: 'unreachable',
    summary: expect.stringMatching(/cannot be reached. Try again, or ask another node.$/),
  })
})
