import Papa from 'papaparse'
import {
  concat,
  createWalletClient,
  getAddress,
  http,
  numberToHex,
  pad,
  parseEther,
  publicActions,
  toEventSelector,
  zeroAddress,
} from 'viem'
import { localhost } from 'viem/chains'
import { describe, expect, it, onTestFinished } from 'vitest'
import { toJson } from '../../core/base/json.ts'
import { deployContracts } from '../../core/chain/deploy.ts'
import { connect } from '../../core/chain/node.ts'
import { submitOperation } from '../../core/chain/submit.ts'
import { verifyTransaction } from '../../core/chain/verify/index.ts'
import { CLASSICAL_CHOICE } from '../../core/protocol/choice.ts'
import { signTransfer } from '../../core/protocol/operation.ts'
import { describeVerification } from '../../tools/cli/describe.ts'
import { startGeth } from '../../tools/testing/geth.ts'
import { brief, wholeHistory } from '../../tools/testing/history.ts'
import { deployOddToken } from '../../tools/testing/odd-token.ts'
import { startProxy } from '../../tools/testing/proxy.ts'
import { fromBehind, publicNode } from '../../tools/testing/public-node.ts'
import { fundedWallet, mined, PAYEE, send } from '../../tools/testing/wallet.ts'
import { findAccount } from '../accounts/accounts.ts'
import { balanceChanges } from '../dapps/changes.ts'
import { readCursor } from './store.ts'

const TRANSFER = toEventSelector('Transfer(address,address,uint256)')
const width = ({ fromBlock, toBlock }) => Number(toBlock) - Number(fromBlock) + 1
const amounts = (rows) => rows.slice(2).map(({ movements }) => Number(movements[0].amount))
const onLogs = (decide) => (request, forward) =>
  request.method === 'eth_getLogs' ? decide(request.params[0], forward) : undefined

/** An account that has made one payment, and so exists. */
async function stage() {
  const staged = await fundedWallet({ choice: CLASSICAL_CHOICE })
  return { ...staged, hash: (await staged.user.perform(send())).hash }
}

async function exported({ user, accountId }) {
  return Papa.parse(await user.ask('history.csv', { accountId }), { header: true, skipEmptyLines: true }).data
}

describe('a node that lags', () => {
  it('lists ten of ten deposits, loses no row on the way, and verifies each hash', async () => {
    const staged = await stage()
    const { user, node, anvil, client, address, accountId } = staged
    node.hook = publicNode(anvil.url, { perSecond: Infinity })
    expect((await verifyTransaction(connect(node.url), staged.hash)).verdict).toBe('valid')
    const counts = []
    for (let value = 1n; value <= 10n; value++) {
      const { transactionHash } = await mined(client, { to: address, value })
      counts.push((await user.ask('history.sync', { accountId })).rows.length)
      expect((await verifyTransaction(connect(node.url), transactionHash)).reason).toBe('no-operation')
    }
    expect(counts).toEqual(counts.toSorted((a, b) => a - b))
    const { rows, ...status } = await wholeHistory(staged)
    expect(amounts(rows)).toEqual([1, 2, 3, 4, 5, 6, 7, 8, 9, 10])
    expect(status).toMatchObject({ complete: true, differences: [] })
  })

  it('keeps its rows while the node stays behind', async () => {
    const staged = await stage()
    const { rows } = await wholeHistory(staged)
    staged.node.hook = fromBehind(Number(rows[1].blockNumber) - 2)
    expect(await wholeHistory(staged)).toMatchObject({ rows, problem: expect.stringContaining('behind') })
  })

  it('shows the difference while the logs are 40 blocks behind, and the row once they have caught up', async () => {
    const staged = await stage()
    const { blockNumber } = await mined(staged.client, { to: staged.address, value: 5n })
    await staged.client.mine({ blocks: 40 })
    const behind = fromBehind(Number(blockNumber) - 1)
    staged.node.hook = (request, forward) => (request.method === 'eth_getLogs' ? behind(request, forward) : undefined)
    expect((await wholeHistory(staged)).differences).toEqual([{ token: null, amount: 5n }])
    staged.node.hook = undefined
    const { rows, differences } = await wholeHistory(staged)
    expect([amounts(rows), differences]).toEqual([[5], []])
  })
})

it('shows the latest payment within 60 calls, on a chain of 2,000 blocks that serves 20 at a time', async () => {
  const staged = await stage()
  const { user, node, client, address, accountId } = staged
  const refusal = { error: { code: -32602, message: 'range exceeds limit of 20' } }
  node.hook = onLogs((filter) => (width(filter) > 20 ? refusal : undefined))
  async function callsUntil(hash) {
    user.bulk.items.clear()
    node.requests.length = 0
    while ((await user.ask('history.sync', { accountId })).rows[0]?.hash !== hash);
    return node.requests.length
  }

  await client.mine({ blocks: 1900 })
  const own = await callsUntil(staged.hash)
  const deposit = await mined(client, { to: address, value: 1n })
  await client.mine({ blocks: 100 })
  const received = await callsUntil(deposit.transactionHash)
  const newest = await callsUntil((await user.perform(send())).hash)
  expect(Math.max(own, received, newest)).toBeLessThanOrEqual(60)
  expect(await wholeHistory(staged)).toMatchObject({ complete: true, differences: [], rows: { length: 4 } })
})

it('says what a node does not give, also in the export, and reads on when it does', async () => {
  const staged = await stage()
  const { user, node, anvil, client, address } = staged
  await client.mine({ blocks: 60 })
  await mined(client, { to: address, value: 5n })
  const pruned = { error: { code: 4444, message: 'pruned history unavailable' } }
  const faults = [
    [publicNode(anvil.url, { lag: 0, perSecond: Infinity, logsKept: 30 }), 'Archive requests', 'valid'],
    [onLogs(({ fromBlock }) => (Number(fromBlock) < 40 ? pruned : undefined)), 'pruned history', 'unknown'],
    [
      onLogs((filter) => void (filter.fromBlock = numberToHex(Math.max(filter.fromBlock, 40)))),
      'left out 2',
      'unknown',
    ],
  ]
  for (const [hook, words, verdict] of faults) {
    user.bulk.items.clear()
    node.hook = hook
    expect(await wholeHistory(staged)).toMatchObject({
      rows: [{ movements: [{ amount: 5n }] }],
      complete: false,
      problem: expect.stringContaining(words),
      differences: [{ token: null, amount: parseEther('9') }],
    })
    expect((await exported(staged)).map(({ Kind }) => Kind)).toEqual(['received', 'unexplained', 'incomplete'])
    expect((await verifyTransaction(connect(node.url), staged.hash)).verdict).toBe(verdict)
  }
  await user.use(anvil.url)
  expect(await wholeHistory(staged)).toMatchObject({ complete: true, differences: [], rows: { length: 3 } })
})

it('narrows a range that ends in a 5xx or a timeout', async () => {
  const staged = await stage()
  await staged.client.mine({ blocks: 60 })
  staged.user.wallet.node.timeoutMs = 2000
  for (const fault of [() => ({ status: 502 }), () => new Promise(() => {})]) {
    staged.user.bulk.items.clear()
    staged.node.hook = onLogs((filter) => (width(filter) > 40 ? fault() : undefined))
    expect(await wholeHistory(staged)).toMatchObject({ complete: true, rows: { length: 2 } })
  }
})

it('keeps real rows on the first page under 5,000 spam transfers, from one contract or from 5,000', async () => {
  const staged = await stage()
  const { user, node, client, address, accountId } = staged
  const { blockHash, blockNumber, blockTimestamp } = (await mined(client, { to: address, value: 5n })).logs[0]
  for (const contracts of [1, 5000]) {
    const spam = Array.from({ length: 5000 }, (_, i) => ({
      address: numberToHex(0x10000 + (i % contracts), { size: 20 }),
      topics: [TRANSFER, pad(PAYEE), pad(address)],
      data: pad('0x01'),
      blockHash,
      blockNumber: numberToHex(blockNumber),
      blockTimestamp: numberToHex(blockTimestamp),
      logIndex: numberToHex(i + 1),
      transactionHash: numberToHex(i, { size: 32 }),
    }))
    node.hook = onLogs(async ({ topics }, forward) =>
      topics?.length === 3 ? { result: [...(await forward()).result, ...spam] } : undefined,
    )
    user.bulk.items.clear()
    node.requests.length = 0
    const page = await user.ask('history.sync', { accountId })
    expect(page).toMatchObject({ complete: true, flooded: true, folded: 95, next: null })
    expect(page.rows.slice(5).map(({ kind }) => kind)).toEqual(['received', 'sent', 'created'])
    expect(node.requests.length).toBeLessThan(25)
    expect((await wholeHistory(staged, 'all')).rows).toHaveLength(103)
    expect((await wholeHistory(staged, 'own')).rows).toHaveLength(1)
    expect((await exported(staged)).at(-1).Kind).toBe('omitted')
  }
})

it('is not stopped by spam tokens that burn all gas when asked for their names', async () => {
  const staged = await stage()
  const { client, address } = staged
  // With calldata it is INVALID. Without, it logs `Transfer(0, account, 1)`.
  const bytecode = concat(['0x3615600657fe5b60015f5273', address, '0x5f7f', TRANSFER, '0x60205fa3'])
  for (let i = 0; i < 25; i++) {
    const to = numberToHex(0x10000 + i, { size: 20 })
    await client.setCode({ address: to, bytecode })
    await mined(client, { to })
  }
  expect(await wholeHistory(staged, 'all')).toMatchObject({ complete: true, rows: { length: 27 } })
})

it('lists wrapping, and shows what changed a balance with no log', async () => {
  const staged = await stage()
  const { user, client, address } = staged
  const token = await deployOddToken(client, address, { decimals: 0 })
  await user.ask('tokens.add', { address: token.address })
  const code = await client.getCode({ address: token.address })
  // For one transaction the token logs `Withdrawal(account, 7)` and does nothing else.
  const topic = toEventSelector('Withdrawal(address,uint256)')
  await client.setCode({
    address: token.address,
    bytecode: concat(['0x60075f5273', address, '0x7f', topic, '0x60205fa2']),
  })
  await mined(client, { to: token.address })
  await client.setCode({ address: token.address, bytecode: code })
  await client.setBalance({ address, value: parseEther('8') })
  await client.mine({ blocks: 1 })

  const { rows, complete, differences } = await wholeHistory(staged)
  expect(rows.slice(2).map(brief)).toEqual([
    ['received', ['in', zeroAddress, 1000n]],
    ['sent', ['out', token.address, 7n]],
  ])
  expect(complete).toBe(true)
  expect(differences).toMatchObject([
    { token: null, amount: -parseEther('1') },
    { token: { symbol: 'ODD' }, amount: 7n },
  ])
  expect((await exported(staged)).slice(-2)).toMatchObject([
    { Kind: 'unexplained', Direction: 'out', Amount: '1', Symbol: 'ETH' },
    { Kind: 'unexplained', Direction: 'in', Amount: '7', Symbol: 'ODD' },
  ])
})

it("rebuilds version 1's history, and keeps its allowances but not its payees meanwhile", async () => {
  const staged = await stage()
  const { user, accountId } = staged
  const [key, payee] = [`history.31337.${accountId}`, getAddress(pad('0xabcdef', { size: 20 }))]
  const grants = [{ contract: payee, spender: payee, scope: 'all' }]
  const cursor = { genesis: null, firstBlock: 1n, nextBlock: 99n, checkpoints: [], rows: 101, grants }
  await user.bulk.set({ [key]: toJson({ ...cursor, payees: [payee] }), [`${key}.1`]: toJson([{ id: '1.0' }]) })
  expect(await user.ask('history.page', { accountId })).toMatchObject({ rows: [], complete: false })
  expect(await user.ask('contacts.suggestions', { accountId })).not.toContainEqual({ address: payee, name: '' })
  expect((await readCursor(user.wallet.bulk, { chainId: 31337, accountId })).grants).toEqual(grants)
  expect((await wholeHistory(staged)).rows.map(({ kind }) => kind)).toEqual(['created', 'sent'])
  expect(user.bulk.items.has(`${key}.1`)).toBe(false)
})

it("takes EIP-7708's logs as the coin, once, also from before the factory", { timeout: 600_000 }, async () => {
  const geth = await startGeth({ fork: 'amsterdam' })
  const node = await startProxy(geth.url)
  onTestFinished(() => Promise.all([node.stop(), geth.stop()]).then(() => {}))
  const chain = { ...localhost, id: await geth.client.getChainId() }
  const client = createWalletClient({
    chain,
    account: geth.client.account,
    transport: http(geth.url),
    pollingInterval: 50,
  }).extend(publicActions)
  const staged = await fundedWallet({ choice: CLASSICAL_CHOICE, chain: { node, client } })
  const { user, address, accountId } = staged
  for (let i = 0; i < 6; i++) await mined(client, { to: PAYEE })
  await deployContracts(client, { algorithms: [] })
  const [signer] = findAccount(await user.wallet.vault.read(), accountId).keys
  const place = { chainId: chain.id, nonce: 0n, firstKeys: signer.keys }
  const hash = await submitOperation(client, await signTransfer(signer, { ...place, receiver: PAYEE, amount: 3n }))
  const { logs } = await client.waitForTransactionReceipt({ hash })
  await mined(client, { to: address, value: 4n })

  node.hook = onLogs((filter) => (width(filter) > 4 ? { error: { code: -32602, message: 'too wide' } } : undefined))
  const { rows, ...status } = await wholeHistory(staged)
  const funder = getAddress(client.account.address)
  expect(rows.map(brief)).toEqual([
    ['received', ['in', funder, parseEther('10')]],
    ['created'],
    ['sent', ['out', PAYEE, 3n]],
    ['received', ['in', funder, 4n]],
  ])
  expect(rows.flatMap(({ movements }) => movements).filter(({ token }) => token)).toEqual([])
  expect(status).toMatchObject({ complete: true, unlogged: 0n, differences: [] })

  const verification = await verifyTransaction(client, hash)
  expect(verification.operations[0].transfers).toMatchObject([{ to: PAYEE, amount: 3n, contract: null }])
  expect(describeVerification(verification).match(/ from 0x/g)).toHaveLength(1)
  const traced = { ...logs.at(-1), address: `0x${'e'.repeat(40)}` }
  for (const simulated of [logs, [traced], [...logs, traced]]) {
    expect(await balanceChanges(address, simulated, expect.unreachable)).toEqual([{ asset: null, amount: -3n }])
  }
})
