// `npm run test:geth`: the built library and command against a second, real node, under both forks.
import { expect, test } from '@playwright/test'
import { createWalletClient, http, parseEther } from 'viem'
import { english, generateMnemonic, generatePrivateKey, privateKeyToAccount, privateKeyToAddress } from 'viem/accounts'
import * as twofold from '../../dist/lib/index.js'
import { startGeth } from '../../extension/tools/testing/geth.ts'
import { startProxy } from '../../extension/tools/testing/proxy.ts'
import { publicNode } from '../../extension/tools/testing/public-node.ts'
import { mustRun, twofoldCommand } from '../support/command.ts'

let geth

async function mined(hash) {
  const receipt = await geth.client.waitForTransactionReceipt({ hash })
  expect(receipt.status).toBe('success')
  return receipt
}

const fund = async (to) => mined(await geth.client.sendTransaction({ to, value: parseEther('10'), chain: null }))
const command = (args, env, url = geth.url) => mustRun(twofoldCommand([...args, '--rpc', url]), { env })

/** Runs `twofold deploy` twice through a node that lags and limits requests. It must pay for each contract once. */
async function deploy() {
  const TWOFOLD_PRIVATE_KEY = generatePrivateKey()
  const address = privateKeyToAddress(TWOFOLD_PRIVATE_KEY)
  await fund(address)
  const node = await startProxy(geth.url, { hook: publicNode(geth.url) })
  for (let run = 0; run < 2; run++) await command(['deploy'], { TWOFOLD_PRIVATE_KEY }, node.url)
  await node.stop()
  expect(await geth.client.getTransactionCount({ address, blockTag: 'pending' })).toBe(7)
}

async function sendRotateAndRestore(algorithm, nextAlgorithm) {
  const { client } = geth
  const chainId = await client.getChainId()
  const phrase = generateMnemonic(english, 256)
  const receiver = privateKeyToAddress(generatePrivateKey())
  const hashes = []
  async function submit(signer, operation) {
    await fund(signer.keys.owner)
    const owner = createWalletClient({ account: privateKeyToAccount(signer.ownerKey), transport: http(geth.url) })
    const { transactionHash, gasUsed } = await mined(await twofold.submitOperation(owner, await operation))
    hashes.push(transactionHash)
    console.log(`${(await operation).action.kind} signed with ${signer.keys.algorithm}: ${gasUsed} gas`)
  }

  const first = await twofold.deriveKeys(phrase, { algorithm })
  const account = twofold.accountAddress(first.keys)
  await fund(account)
  await submit(
    first,
    twofold.signTransfer(first, { chainId, nonce: 0n, receiver, amount: parseEther('5'), message: 'rent' }),
  )

  const next = await twofold.deriveKeys(phrase, { algorithm: nextAlgorithm, generation: 1 })
  const deadline = (await client.getBlock()).timestamp + 3600n
  await submit(first, twofold.signKeyChange(first, { chainId, nonce: 1n, next, deadline }))

  const restored = await twofold.restoreAccounts(client, phrase)
  expect(restored).toMatchObject([{ address: account, nonce: 2n, inForce: { generation: 1, signer: next } }])
  const [
    {
      nonce,
      inForce,
      first: { keys: firstKeys },
    },
  ] = restored
  await submit(
    inForce.signer,
    twofold.signTransfer(inForce.signer, { chainId, nonce, firstKeys, receiver, amount: 1n }),
  )
  expect(await client.getBalance({ address: receiver })).toBe(parseEther('5') + 1n)

  for (const hash of hashes) {
    const operations = [{ account, protection: 'enforced' }]
    expect(await twofold.verifyTransaction(client, hash)).toMatchObject({ verdict: 'valid', operations })
  }
  expect(await command(['verify', hashes.at(-1)], {})).toContain(`enforced, Hybrid-Secp256k1-${nextAlgorithm}`)
}

// A key change between two ML-DSA-87 keys carries two expanded keys: the largest operation, against geth's 128 KiB.
const ROTATIONS = [
  ['ML-DSA-65', 'ML-DSA-65'],
  ['ML-DSA-65', 'ML-DSA-87'],
  ['ML-DSA-87', 'ML-DSA-87'],
]

for (const fork of ['osaka', 'amsterdam']) {
  test.describe(fork, () => {
    test.beforeAll(async () => {
      geth = await startGeth({ fork })
      await deploy()
    })
    test.afterAll(() => geth?.stop())

    for (const [algorithm, nextAlgorithm] of ROTATIONS) {
      test(`send with ${algorithm}, rotate to ${nextAlgorithm}, restore, send and verify`, () =>
        sendRotateAndRestore(algorithm, nextAlgorithm))
    }
  })
}
