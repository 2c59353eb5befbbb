// Version 2 through the library's public face.
import { parseEther } from 'viem'
import { expect, it } from 'vitest'
import { mined, PAYEE, PHRASE, testChain } from '../tools/testing/wallet.ts'
import * as library from './index.ts'

const { accountAddress, accountEpoch, accountNonce, deriveKeys, generateKeys, restoreAccounts } = library
const CHOICE = { protection: 'enforced', algorithm: 'ML-DSA-44', mode: 'hybrid' } as const

it('makes keys for version 1 unless it is told otherwise, and gives no address for keys of another version', async () => {
  const [first, second] = [await deriveKeys(PHRASE), await deriveKeys(PHRASE, { version: 2 })]
  expect(second).toEqual({ ...first, keys: { ...first.keys, ownerKind: 'key' } })
  expect(accountAddress(second.keys, { version: 2 })).toBe(accountAddress(second.keys))
  expect(accountAddress(second.keys)).not.toBe(accountAddress(first.keys))
  expect(() => accountAddress(first.keys, { version: 2 })).toThrow('not made for version 2')
  await expect(deriveKeys(PHRASE, { version: 2, mode: 'single' })).rejects.toThrow('always Enforced and hybrid')
  await expect(deriveKeys(PHRASE, { version: 3 })).rejects.toThrow('version 3')

  expect((await generateKeys(CHOICE, undefined, { version: 2 })).keys.ownerKind).toBe('key')
  const { keys } = await generateKeys(CHOICE, undefined, { verifiers: { 'ML-DSA-44': PAYEE } })
  expect([keys.verifier, keys.ownerKind]).toEqual([PAYEE, undefined])
})

it('pays, repays, rotates and restores an account of version 2', async () => {
  const { client } = await testChain()
  const [first, next] = [
    await deriveKeys(PHRASE, { version: 2 }),
    await deriveKeys(PHRASE, { version: 2, generation: 1 }),
  ]
  const address = accountAddress(first.keys)
  await mined(client, { to: address, value: parseEther('1') })
  async function run(sign, signer, fields, terms = {}) {
    const operation = await sign(signer, {
      chainId: 31337,
      firstKeys: first.keys,
      nonce: await accountNonce(client, address),
      deadline: 2n ** 39n,
      terms: { epoch: await accountEpoch(client, address), ...terms },
      ...fields,
    })
    const hash = await library.submitOperation(client, operation)
    expect(await client.waitForTransactionReceipt({ hash })).toMatchObject({ status: 'success', transactionHash: hash })
  }

  await run(library.signTransfer, first, { receiver: PAYEE, amount: 1n, deadline: undefined }, { repayment: 10n })
  await run(library.signKeyChange, first, { next })
  await run(library.signBatch, next, { calls: [{ to: PAYEE, value: 100n, gas: 0n, data: '0x' }] })
  expect([await accountEpoch(client, address), await client.getBalance({ address })]).toEqual([
    1,
    parseEther('1') - 111n,
  ])

  expect(await restoreAccounts(client, PHRASE)).toEqual([])
  expect(await restoreAccounts(client, PHRASE, { versions: [1, 2] })).toMatchObject([
    { address, version: 2, nonce: 3n, inForce: { generation: 1, signer: next }, doubtful: false },
  ])
})
