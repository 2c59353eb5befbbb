// viem, ethers and wagmi, as they come, on the provider.
import * as wagmi from '@wagmi/core'
import { BrowserProvider, Contract, hashMessage, TypedDataEncoder } from 'ethers'
import { readFileSync } from 'node:fs'
import { custom, erc20Abi, http } from 'viem'
import { generatePrivateKey, parseAccount, privateKeyToAccount } from 'viem/accounts'
import { foundry } from 'viem/chains'
import { createSiweMessage } from 'viem/siwe'
import { afterAll, beforeAll, describe, expect, it } from 'vitest'
import { ANCHORED } from '../testing/accounts.ts'
import { deployOddToken } from '../testing/odd-token.ts'
import { PAYEE, PHRASE } from '../testing/wallet.ts'

import * as library from '../../core/index.ts'
import { writeCard } from '../../core/protocol/card.ts'
import { DEFAULT_CHOICE } from '../../core/protocol/choice.ts'
import { phraseSeed } from '../../core/protocol/derive.ts'
import { createProvider, estimateCost } from './create-provider.ts'
import { connected, countingStore } from './test/clients.ts'
import { newAddress, startStage } from './test/stage.ts'

const TYPED = {
  domain: { name: 'Shop', chainId: 31337 },
  types: { Order: [{ name: 'count', type: 'uint256' }] },
  primaryType: 'Order',
  message: { count: 2n ** 70n },
}

let stage
beforeAll(async () => void (stage = await startStage()))
afterAll(() => stage.stop())

describe.each([1, 2])('version %i', (version) => {
  let account, provider, wallet, address
  beforeAll(async () => {
    account = await stage.newAccount(version)
    const payer = privateKeyToAccount(generatePrivateKey())
    await stage.client.setBalance({ address: payer.address, value: 10n ** 18n })
    ;({ provider, wallet } = await connected(stage, account, { payer, store: countingStore() }))
    address = account.address
  })

  it('signs, sends and batches for viem', async () => {
    expect(await wallet.requestAddresses()).toEqual([address])
    // The account does not exist yet, so this one is ERC-6492.
    const signature = await wallet.signMessage({ message: 'Hello' })
    expect(await stage.client.verifyMessage({ address, message: 'Hello', signature })).toBe(true)
    expect(await stage.client.verifyMessage({ address, message: 'Bye', signature })).toBe(false)

    const to = newAddress()
    const hashes = await Promise.all([1n, 1n].map((value) => wallet.sendTransaction({ to, value })))
    const receipt = await wallet.waitForTransactionReceipt({ hash: hashes[1] })
    expect(receipt).toMatchObject({ status: 'success', from: address, to })
    expect(receipt.gasUsed < 250_000n).toBe(version === 2)
    expect(await library.verifyTransaction(stage.client, hashes[1])).toMatchObject({ verdict: 'valid' })

    const token = await deployOddToken(stage.client, address)
    const transfer = { to: token.address, abi: erc20Abi, functionName: 'transfer', args: [to, 7n] }
    const batch = await wallet.waitForCallsStatus(await wallet.sendCalls({ calls: [{ to, value: 3n }, transfer] }))
    expect(batch).toMatchObject({ status: 'success', atomic: true, receipts: [{ logs: [{}] }] })
    expect([await stage.balance(to), await token.read.balanceOf([to])]).toEqual([5n, 7n])

    const typed = await wallet.signTypedData(TYPED)
    expect(await stage.client.verifyTypedData({ ...TYPED, address, signature: typed })).toBe(true)
    const site = { domain: 'shop.example', uri: 'https://shop.example', nonce: 'abcdefgh1', version: '1' } as const
    const message = createSiweMessage({ ...site, address, chainId: 31337 })
    expect(await stage.client.verifySiweMessage({ message, signature: await wallet.signMessage({ message }) })).toBe(
      true,
    )
  })

  it('does so for ethers', async () => {
    const ethers = new BrowserProvider(provider, undefined, { pollingInterval: 20, cacheTimeout: -1 })
    const signer = await ethers.getSigner()
    const to = newAddress()
    expect(await (await signer.sendTransaction({ to, value: 1n })).wait()).toMatchObject({ status: 1, from: address })
    const calls = [1, 2].map(() => ({ to, value: '0x2' }))
    const { id } = await ethers.send('wallet_sendCalls', [{ version: '2.0.0', chainId: '0x7a69', calls }])
    await expect
      .poll(() => ethers.send('wallet_getCallsStatus', [id]), { timeout: 30_000 })
      .toMatchObject({ status: 200 })
    expect(await stage.balance(to)).toBe(5n)

    // ethers has no verifier for contracts' signatures, so it asks the account.
    const contract = new Contract(address, ['function isValidSignature(bytes32, bytes) view returns (bytes4)'], ethers)
    const typed = [TYPED.domain, TYPED.types, TYPED.message] as const
    expect([
      await contract.isValidSignature(hashMessage('Hello'), await signer.signMessage('Hello')),
      await contract.isValidSignature(TypedDataEncoder.hash(...typed), await signer.signTypedData(...typed)),
    ]).toEqual(['0x1626ba7e', '0x1626ba7e'])
    ethers.destroy()
  })

  it('does so for wagmi', async () => {
    const connector = (config) => ({ ...wagmi.injected()(config), getProvider: async () => provider })
    const transports = { [foundry.id]: custom(provider) }
    const config = wagmi.createConfig({ chains: [foundry], transports, pollingInterval: 20 })
    expect(await wagmi.connect(config, { connector })).toEqual({ accounts: [address], chainId: 31337 })
    const to = newAddress()
    await wagmi.waitForTransactionReceipt(config, { hash: await wagmi.sendTransaction(config, { to, value: 1n }) })
    const batch = await wagmi.sendCalls(config, { calls: [1, 2].map(() => ({ to, value: 2n })) })
    expect(await wagmi.waitForCallsStatus(config, batch)).toMatchObject({ status: 'success' })
    expect(await stage.balance(to)).toBe(5n)
    const message = 'Hello'
    const [plain, typed] = [await wagmi.signMessage(config, { message }), await wagmi.signTypedData(config, TYPED)]
    expect(await wagmi.verifyMessage(config, { address, message, signature: plain })).toBe(true)
    expect(await wagmi.verifyTypedData(config, { ...TYPED, address, signature: typed })).toBe(true)
    await wagmi.disconnect(config)
    expect(await wallet.getAddresses()).toEqual([address])
  })

  it('puts a message into a payment, at the cost that it estimated', async () => {
    const cost = await provider.estimateCost({ receiver: PAYEE, amount: 1n, message: 'Order 7' })
    const capabilities = { message: { text: 'Order 7' } }
    const sent = await wallet.sendCalls({ calls: [{ to: PAYEE, value: 1n }], capabilities })
    const [{ gasUsed, transactionHash }] = (await wallet.waitForCallsStatus(sent)).receipts
    expect((await stage.client.getTransaction({ hash: transactionHash })).input).toContain('4f726465722037')
    expect([cost.express, cost.fee < cost.maxFee]).toEqual([version === 2, true])
    expect(Math.abs(Number(cost.gas) / Number(gasUsed) - 1)).toBeLessThan(0.15)
  })

  it('fills in the nonce, the epoch, the deadline and the gas, and pays under rotated keys', async () => {
    const { client } = stage
    const { signer: first } = account
    const next = await library.generateKeys(DEFAULT_CHOICE, undefined, { version })
    const submit = async (signing) => {
      const operation = await library.operationFromText(await library.operationToText(await signing))
      const receipt = await client.waitForTransactionReceipt({ hash: await library.submitOperation(client, operation) })
      return { ...operation, ...receipt }
    }
    await submit(library.signKeyChange(first, { client, next }))
    const [to, firstKeys] = [newAddress(), first.keys]
    const cost = await estimateCost(client, next.keys, { firstKeys, receiver: to, amount: 1n })
    const { gasUsed } = await submit(library.signTransfer(next, { client, firstKeys, receiver: to, amount: 1n }))
    expect(Math.abs(Number(cost.gas) / Number(gasUsed) - 1)).toBeLessThan(0.1)
    const { action } = await submit(library.signBatch(next, { client, firstKeys, calls: [{ to, value: 2n }] }))
    expect(action.calls[0].gas).toBeGreaterThan(21_000n)
    expect(Math.round((Number(action.deadline) - Date.now() / 1000) / 3600)).toBe(24)

    await expect(connected(stage, account)).rejects.toThrow('ruled by other keys')
    const payer = privateKeyToAccount(first.ownerKey)
    await (await connected(stage, { signer: next, address }, { firstKeys, payer })).pay(to, 4n)
    expect(await stage.balance(to)).toBe(7n)
  })
})

it('pays an id once though a reorg revives its first try', async () => {
  const { client } = stage
  const account = await stage.newAccount(2)
  const { wallet, payAs } = await connected(stage, account, { store: countingStore() })
  const to = newAddress()
  await payAs('warm-up', newAddress())
  const other = await library.signBatch(account.signer, { client, calls: [] })
  const snapshot = await client.snapshot()
  await client.setAutomine(false)
  await wallet.sendCalls({ id: 'once', calls: [{ to, value: 1n }] })
  await client.request({ method: 'anvil_dropAllTransactions' })
  await client.setAutomine(true)
  await client.waitForTransactionReceipt({ hash: await library.submitOperation(client, other) })
  await expect.poll(() => wallet.getCallsStatus({ id: 'once' })).toMatchObject({ statusCode: 400 })
  await payAs('once', to)

  await client.revert({ id: snapshot })
  await client.mine({ blocks: 4 })
  const nonceAfterALook = () =>
    wallet.getCallsStatus({ id: 'once' }).then(() => library.accountNonce(client, account.address))
  await expect.poll(nonceAfterALook, { timeout: 60_000, interval: 200 }).toBe(3n)
  // Cancelling the first try spends a later leaf, so the second cannot run either, and the id is free again.
  expect(await payAs('once', to)).toMatchObject({ status: 'success' })
  expect(await stage.balance(to)).toBe(1n)
})

it('says so when an equal payment from another store has taken an id’s place', async () => {
  const { client } = stage
  const [account, to] = [await stage.newAccount(1), newAddress()]
  const [first, second] = [await connected(stage, account), await connected(stage, account)]
  await client.setAutomine(false)
  await second.wallet.sendCalls({ id: 'b', calls: [{ to, value: 1n }] })
  await client.request({ method: 'anvil_dropAllTransactions' })
  await client.setAutomine(true)
  const { receipts } = await first.payAs('a', to)
  await expect(second.wallet.getCallsStatus({ id: 'b' })).rejects.toThrow(receipts[0].transactionHash)
  expect(await stage.balance(to)).toBe(1n)
})

it('lets the node sign for a payer that it holds, and only the owner pay for an Anchored account', async () => {
  const payer = parseAccount((await stage.client.request({ method: 'eth_accounts' }))[3])
  const { pay } = await connected(stage, await stage.newAccount(), { payer })
  const { transactionHash: hash } = await pay(newAddress())
  expect((await stage.client.getTransaction({ hash })).from).toBe(payer.address.toLowerCase())

  const anchored = await stage.newAccount(1, ANCHORED)
  await expect(connected(stage, anchored, { payer })).rejects.toThrow('from its owner alone')
  expect(await (await connected(stage, anchored)).pay(newAddress())).toMatchObject({ status: 'success' })
})

it('names what is wrong with its options and with a request', async () => {
  const account = await stage.newAccount(1)
  const good = { signer: account.signer, payer: parseAccount(PAYEE), transport: http(stage.node.url) }
  for (const name of ['signer', 'payer', 'transport', 'store']) {
    await expect(createProvider({ ...good, [name]: 'text' })).rejects.toThrow(`The ${name} must`)
  }
  await expect(createProvider({ ...good, version: 2 })).rejects.toThrow('not made for version 2')
  await expect(library.signTransfer(account.signer, { receiver: PAYEE, amount: 1n })).rejects.toThrow('or a client')

  const { request } = await createProvider(good)
  const code = (method, ...params) => request({ method, params }).catch((error) => error.code)
  expect([
    await code('eth_sign', account.address, '0x'),
    await code('constructor'),
    await code('wallet_switchEthereumChain', { chainId: '0x2105' }),
    await code('wallet_getCallsStatus', 'never sent'),
    await code('eth_sendTransaction', { from: PAYEE, to: PAYEE }),
    await code('eth_sendTransaction', { to: PAYEE, value: '12' }),
    await code('eth_sendTransaction', { to: PAYEE, value: '0x1', nonce: '0x5' }),
  ]).toEqual([4200, 4200, 4902, 5730, 4100, -32602, -32003])
  expect(Object.keys(await request({ method: 'wallet_getCapabilities', params: [account.address] }))).toEqual([
    '0x7a69',
  ])
})

it('restores every version, and the accounts of cards', async () => {
  const { client } = stage
  const fixture = readFileSync(new URL('../testing/fixtures/v2/card.json', import.meta.url))
  const signers = [await library.deriveKeys(PHRASE), await library.deriveKeys(PHRASE, { version: 2, index: 2 })]
  const recovery = { keysHash: `0x${'11'.repeat(32)}`, delay: 604_800 } as const
  const guarded = library.accountAddress({ ...signers[1].keys, recovery })
  const card = writeCard(await phraseSeed(PHRASE), { address: guarded, index: 2, algorithm: 'ML-DSA-65', recovery })
  const addresses = signers.map(({ keys }) => library.accountAddress(keys))
  for (const address of [...addresses, guarded, signers[1].keys.owner]) {
    await client.setBalance({ address, value: 10n ** 18n })
  }

  const found = await library.restoreAccounts(client, PHRASE, { versions: 'all', cards: [card, fixture, card] })
  expect(found.map(({ address, version, inForce }) => [address, version, inForce?.generation])).toEqual([
    [addresses[0], 1, 0],
    [addresses[1], 2, 0],
    [guarded, 2, 0],
    [JSON.parse(`${fixture}`).address, 2, undefined],
  ])
  const { pay } = await connected(stage, { signer: found[2].inForce.signer, address: guarded })
  expect(await pay(newAddress())).toMatchObject({ status: 'success', from: guarded })
  await expect(connected(stage, { signer: found[3].first, address: found[3].address })).rejects.toThrow('passkey')
  await expect(library.restoreAccounts(client, PHRASE, { passphrase: 'x', cards: [card] })).rejects.toThrow('This card')
})
