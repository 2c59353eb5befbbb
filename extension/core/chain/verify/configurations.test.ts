import { parseEther, size } from 'viem'
import { beforeAll, expect, test } from 'vitest'
import { checksThat, ENFORCED, exportedKey, receiptOf, RECEIVER, testAccount } from '../../../tools/testing/accounts.ts'
import { startAnvil, type Anvil } from '../../../tools/testing/anvil.ts'
import { operationTransaction } from '../../protocol/calldata.ts'
import { choiceId, KEY_CHOICES } from '../../protocol/choice.ts'
import { generateKeys } from '../../protocol/derive.ts'
import { portableSignature } from '../../protocol/signatures.ts'
import { deployContracts } from '../deploy.ts'
import { verifyTransaction } from './index.ts'

let anvil: Anvil
beforeAll(async () => {
  anvil = await startAnvil()
  await deployContracts(anvil.client)
  return anvil.stop
})

// Signature bytes in single and hybrid mode: Tables II and III of Raihan and Rahmatulloh.
const PUBLISHED = {
  ECDSA: [65],
  'ML-DSA-44': [2420, 2531],
  'ML-DSA-65': [3309, 3420],
  'ML-DSA-87': [4627, 4738],
  'Falcon-512': [655, 767],
  'Falcon-1024': [1274, 1381],
  'MAYO-1': [454, 562],
  'MAYO-3': [681, 789],
  'MAYO-5': [964, 1072],
  SNOVA_24_5_4: [248, 362],
  SNOVA_37_8_4: [376, 490],
  SNOVA_60_10_4: [576, 691],
}
/** Falcon's signatures are compressed, and vary by about 3 bytes around their mean. */
const FALCON_SPREAD = 30

test('the configurations are the 23 of the paper and 6 Enforced ones', () => {
  expect(KEY_CHOICES.filter(({ protection }) => protection !== 'enforced')).toHaveLength(23)
  expect(KEY_CHOICES).toHaveLength(29)
})

test.each(KEY_CHOICES.map((choice) => [choiceId(choice), choice]))('%s pays and verifies', async (_, choice) => {
  const { protection, algorithm, mode } = choice
  const account = await testAccount(anvil, choice)
  const before = await anvil.client.getBalance({ address: RECEIVER })
  const hash = await account.pay({ message: 'rent' })
  expect(await anvil.client.getBalance({ address: RECEIVER })).toBe(before + parseEther('5'))

  const { verdict, operations } = await verifyTransaction(anvil.client, hash, await exportedKey(account.signer))
  expect(verdict).toBe('valid')
  expect(operations).toMatchObject([
    {
      account: account.address,
      receiver: RECEIVER,
      amount: parseEther('5'),
      message: 'rent',
      protection,
      warnings: [],
    },
  ])
  const [operation] = operations
  expect(operation.checks).toHaveLength(8)
  expect(checksThat('skipped', operation)).toEqual([
    ...(mode === 'single' && protection !== 'classical' ? ['ecdsa'] : []),
    ...(protection === 'classical' ? ['postQuantum'] : []),
    ...(protection === 'anchored' ? [] : ['anchor']),
  ])

  const bytes = size(portableSignature(operation.keys, operation.signatures))
  const published = PUBLISHED[algorithm][mode === 'hybrid' ? 1 : 0]
  expect(Math.abs(bytes - published)).toBeLessThanOrEqual(algorithm.startsWith('Falcon') ? FALCON_SPREAD : 0)
})

test('the largest transaction, ML-DSA-87 to ML-DSA-87 as a first operation, fits 128 KiB and the gas cap', async () => {
  const choice = { ...ENFORCED, algorithm: 'ML-DSA-87' }
  const account = await testAccount(anvil, choice)
  const transaction = await operationTransaction(await account.keyChange(await generateKeys(choice)))
  const hash = await account.broadcast({ ...transaction, gas: 2n ** 24n })
  expect((await receiptOf(anvil, hash)).status).toBe('success')
  expect(size(await anvil.client.request({ method: 'eth_getRawTransactionByHash', params: [hash] }))).toBeLessThan(
    2 ** 17,
  )
  expect((await verifyTransaction(anvil.client, hash)).verdict).toBe('valid')
})
