import { maxUint64 } from 'viem'
import { afterAll, beforeAll, expect, it } from 'vitest'
import { operationTransaction } from '../protocol/calldata.ts'
import { choiceId, KEY_CHOICES } from '../protocol/choice.ts'
import { generateKeys } from '../protocol/derive.ts'
import { callsOf } from '../protocol/operation.ts'
import { receiptOf, RECEIVER, testAccount } from '../testing/accounts.ts'
import { startAnvil } from '../testing/anvil.ts'
import { deployContracts } from './deploy.ts'
import { estimateOperation } from './gas.ts'

let anvil
beforeAll(async () => {
  anvil = await startAnvil()
  await deployContracts(anvil.client)
  await anvil.client.setBalance({ address: RECEIVER, value: 1n })
})
afterAll(() => anvil.stop())

/** Runs an operation with exactly the computed limit, and holds the expected gas against what it used. */
async function runAsEstimated(account, operation) {
  const calls = callsOf(operation.action).map((call) => ({ ...call, used: 21_000n, payeeExists: true }))
  const { expected, limit } = await estimateOperation(operation, calls, account.nonce > 0n)
  const hash = await account.broadcast({ ...(await operationTransaction(operation)), gas: limit })
  const { status, gasUsed } = await receiptOf(anvil, hash)
  expect.soft(status).toBe('success')
  expect
    .soft(Math.abs(Number(expected) / Number(gasUsed) - 1), `${operation.action.kind} ${account.nonce}`)
    .toBeLessThan(0.1)
  account.nonce++
}

// The largest and the smallest sizes of each protection; all others lie between them.
const EXTREMES = KEY_CHOICES.filter(
  ({ protection, algorithm }) =>
    protection !== 'anchored' || ['ML-DSA-87', 'SNOVA_24_5_4', 'SNOVA_60_10_4'].includes(algorithm),
)

it.each(EXTREMES.map((choice) => [choiceId(choice), choice]))(
  'computes the gas of %s before signing',
  async (_, choice) => {
    const account = await testAccount(anvil, choice)
    await runAsEstimated(account, await account.transfer())
    await runAsEstimated(account, await account.transfer({ message: 'é'.repeat(1024) }))
    await runAsEstimated(account, await account.batch([], { deadline: maxUint64 }))
    await runAsEstimated(account, await account.batch(Array(50).fill({ to: RECEIVER, value: 1n })))
    await runAsEstimated(account, await account.keyChange(await generateKeys(choice)))

    const unborn = await testAccount(anvil, choice)
    await runAsEstimated(unborn, await unborn.keyChange(await generateKeys(choice)))
  },
)
