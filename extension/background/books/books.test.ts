import { encodeFunctionData, erc20Abi, formatEther, getAddress, parseEther } from 'viem'
import { privateKeyToAccount } from 'viem/accounts'
import { expect, it } from 'vitest'
import { readOperationFile } from '../../core/protocol/operation-file.ts'
import { submitOperation } from '../../core/chain/submit.ts'
import { CLASSICAL_CHOICE, DEFAULT_CHOICE } from '../../core/protocol/choice.ts'
import { seededRandom } from '../../research/base/random.ts'
import {
  exportedBooks,
  expectChainBalances,
  ledgersOf,
  prunedBefore,
  throughContract,
  total,
} from '../../tools/testing/books.ts'
import { deployOddToken } from '../../tools/testing/odd-token.ts'
import { publicNode } from '../../tools/testing/public-node.ts'
import { fundedWallet, mined, PASSWORD, PAYEE, send, testChain } from '../../tools/testing/wallet.ts'

const SEED = Number(process.env.TWOFOLD_SEED ?? 16)
const SHOP = getAddress(`0x${'5a'.repeat(20)}`)
const FUSSY = getAddress(`0x${'6b'.repeat(20)}`)
const DAY = 86_400
const ofKind = (lines, kind) => lines.filter(({ Kind }) => Kind === kind)
const coin = (lines) => lines.filter(({ Asset }) => Asset === 'ETH')

/** What these addresses paid for gas, by every receipt of the chain. */
async function gasPaidBy(client, addresses) {
  let paid = 0n
  for (let blockNumber = await client.getBlockNumber(); blockNumber > 0n; blockNumber--) {
    for (const { hash, from } of (await client.getBlock({ blockNumber, includeTransactions: true })).transactions) {
      if (!addresses.includes(getAddress(from))) continue
      const { gasUsed, effectiveGasPrice } = await client.getTransactionReceipt({ hash })
      paid += gasUsed * effectiveGasPrice
    }
  }
  return paid
}

/** A payment that reverts on the chain, and is then cancelled. */
async function failAndCancel({ user, node, client }) {
  node.hook = async ({ method }) => {
    if (method === 'eth_sendRawTransaction') await client.setCode({ address: FUSSY, bytecode: '0x60006000fd' })
  }
  const entryId = await user.confirm(send(7n, FUSSY))
  await user.until(entryId, 'executable')
  node.hook = undefined
  await user.until(await user.confirm({ kind: 'cancel', entryId }), 'cancelled')
  await client.setCode({ address: FUSSY, bytecode: '0x' })
}

it(`has the chain's balances and each fee once, over a random run of both versions (seed ${SEED})`, async () => {
  const staged = await fundedWallet({ version: 2 })
  const { user, client, node } = staged
  const random = seededRandom(SEED)
  const pick = (items) => items[Math.floor(random() * items.length)]
  const some = () => BigInt(1 + Math.floor(random() * 1e15))
  await user.ask('accounts.create', { name: 'Paper', choice: CLASSICAL_CHOICE, version: 1 })
  const paper = await user.account()
  const accounts = [
    staged,
    { accountId: paper.id, address: paper.address, feeAddress: (await user.overview()).feeAddress },
  ]
  for (const to of [paper.address, accounts[1].feeAddress]) await mined(client, { to, value: parseEther('3') })
  const token = await deployOddToken(client, client.account.address)
  await user.ask('tokens.add', { address: token.address })
  const giveTokens = (to, amount) =>
    mined(client, {
      to: token.address,
      data: encodeFunctionData({ abi: erc20Abi, functionName: 'transfer', args: [to, amount] }),
    })
  for (const { address } of accounts) await giveTokens(address, parseEther('100'))

  let repaidToStrangers = 0n
  const steps = [
    () => user.perform(send(some())),
    () => user.perform(send(some(), PAYEE, { token: token.address })),
    (_, other) =>
      user.perform({
        kind: 'payMany',
        token: null,
        payees: [SHOP, other.address].map((to) => ({ to, amount: some() })),
      }),
    (_, other) => user.perform(send(some()), other.feeAddress),
    () => user.perform({ kind: pick(['deposit', 'withdraw']), amount: some() }),
    (own) => mined(client, { to: pick([own.address, own.feeAddress]), value: some() }),
    (own) => giveTokens(pick([own.address, own.feeAddress]), some()),
    () => failAndCancel(staged),
    async () => {
      const entryId = await user.confirm(send(some()), 'export')
      await user.until(entryId, 'executable')
      const operation = await readOperationFile((await user.ask('outbox.signed', { entryId })).file)
      await client.waitForTransactionReceipt({ hash: await submitOperation(client, operation) })
      repaidToStrangers += operation.terms?.repayment ?? 0n
      await user.until(entryId, 'done')
    },
    async ({ accountId }) => {
      const { ownerKey } = await user.ask('accounts.privateKey', { accountId, password: PASSWORD })
      await mined(client, { account: privateKeyToAccount(ownerKey), to: SHOP, value: some() })
    },
  ]
  // Every step comes once with each version, in a random order, over four days.
  const run = steps.flatMap((step) => [0, 1].map((i) => ({ step, i, at: random() }))).sort((a, b) => a.at - b.at)
  const days = []
  for (const [n, { step, i }] of run.entries()) {
    if (n % 5 === 4) {
      await client.increaseTime({ seconds: DAY })
      await client.mine({ blocks: 1 })
      user.skip(DAY * 1000)
      await user.ask('wallet.unlock', { password: PASSWORD })
      days.push(new Date(Number((await client.getBlock()).timestamp) * 1000).toISOString().slice(0, 10))
    }
    await user.ask('accounts.select', { accountId: accounts[i].accountId })
    await step(accounts[i], accounts[1 - i])
  }

  const { lines, complete } = await exportedBooks(user)
  expect([complete, ofKind(lines, 'Unexplained')]).toEqual([true, []])
  expect(await expectChainBalances(client, lines)).toBeGreaterThan(40)
  const gas = await gasPaidBy(
    client,
    accounts.map(({ feeAddress }) => feeAddress),
  )
  expect(repaidToStrangers).toBeGreaterThan(0n)
  expect(total(lines, 'Fee')).toBe(gas + repaidToStrangers)
  const own = coin(ofKind(lines, 'Own transfer'))
  expect(total(own, 'In')).toBe(total(own, 'Out'))
  expect(lines.filter(({ Note }) => Note === 'It failed, and moved nothing.')).toHaveLength(2)
  expect(ofKind(lines, 'Operation')).toMatchObject(Array(2).fill({ Note: 'A cancellation.', Verdict: 'valid' }))
  expect(lines[1]).toMatchObject({ Kind: 'Received', In: '10', Counterparty: client.account.address })

  // Periods that follow each other have each line once, also from a node that lags.
  const parts = []
  node.hook = publicNode(staged.anvil.url, { seed: SEED, perSecond: Infinity, logsKept: Infinity })
  for (const period of [{ to: days[0] }, { from: days[1], to: days[1] }, { from: days[2] }]) {
    const part = await exportedBooks(user, period)
    expect(part.complete).toBe(true)
    await expectChainBalances(client, part.lines)
    parts.push(...part.lines)
  }
  const entries = (all) =>
    all
      .filter(({ Transaction }) => Transaction)
      .map((line) => JSON.stringify(line))
      .sort()
  expect(entries(parts)).toEqual(entries(lines))

  // Without old balances, what others paid the fee addresses has no date. The fees and the closing balances hold.
  node.hook = prunedBefore(await client.getBlockNumber())
  const pruned = (await exportedBooks(user)).lines
  const closing = (all) => ledgersOf(all).map((ledger) => ledger.at(-1).Balance)
  expect(closing(pruned)).toEqual(closing(lines))
  expect(new Set(ofKind(pruned, 'Unexplained').map((line) => line['Held in']))).toEqual(new Set(['Fee address']))
  expect(gas + repaidToStrangers - total(pruned, 'Fee')).toBe(
    total(
      ofKind(lines, 'Network fee').filter(({ Label, Note }) => !Label && !Note),
      'Fee',
    ),
  )
}, 240_000)

it('keeps labels after the outbox has forgotten them, keeps text as text, and leaves out spam', async () => {
  const { user, client, address, accountId, feeAddress } = await fundedWallet({ choice: CLASSICAL_CHOICE })
  await user.ask('contacts.save', { address: PAYEE, name: '@Ann' })
  const payees = [
    { to: PAYEE, amount: 1n, name: 'March' },
    { to: SHOP, amount: 2n },
    { to: PAYEE, amount: 1n, name: '=1+1' },
  ]
  const { id: entryId } = await user.perform({ kind: 'payMany', token: null, payees })
  await user.ask('outbox.discard', { entryId })
  await user.perform(send(parseEther('1') + 1n, SHOP, { message: '=HYPERLINK("x"),\u202eevil' }))
  await user.ask('requests.create', { accountId, token: null, amount: 9n, label: 'Invoice 7' })
  await mined(client, { to: address, value: 9n })
  await deployOddToken(client, address)
  await mined(client, throughContract(address, 5n))
  await user.perform({ kind: 'rotate', choice: DEFAULT_CHOICE, moveGas: true })
  user.restart()

  const { lines, networks } = await exportedBooks(user)
  await expectChainBalances(client, lines)
  expect(ofKind(lines, 'Sent')).toMatchObject([
    { Out: '0.000000000000000001', Name: "'@Ann", Label: 'March', Verdict: 'valid' },
    { Counterparty: SHOP, Name: '', Label: '' },
    { Label: "'=1+1" },
    { Out: '1.000000000000000001', Message: expect.stringMatching(/^'=HYPERLINK\("x"\),[^\u202e]+evil$/) },
  ])
  expect(ofKind(lines, 'Received')[1]).toMatchObject({ In: formatEther(9n), Label: 'Invoice 7' })
  expect(ofKind(lines, 'Unexplained')).toMatchObject([
    { Unexplained: formatEther(5n), Block: expect.stringMatching(/\d/) },
  ])
  expect(ofKind(lines, 'Left out')).toMatchObject([{ Note: expect.stringContaining('spam: 1.') }])
  expect(ofKind(lines, 'Own transfer').map(({ Address }) => Address)).toEqual([
    feeAddress,
    (await user.overview()).feeAddress,
  ])
  expect(networks).toMatchObject([{ unexplained: 1, problems: [] }])
})

it("says what a node lacks, adds a rollup's fee, and does without a network that is down", async () => {
  const { user, node, client, anvil, address } = await fundedWallet({ choice: CLASSICAL_CHOICE })
  const { receipt } = await user.perform(send())
  await client.mine({ blocks: 60 })
  await mined(client, { to: address, value: 5n })
  const ofAccount = (lines) => lines.filter(({ Address }) => Address === address)

  // The event of the creation tells the first deposit, though not its sender.
  const pruned = prunedBefore(receipt.blockNumber + 30n)
  node.hook = async (request, forward) =>
    request.method === 'eth_getTransactionReceipt'
      ? { result: { ...(await forward()).result, l1Fee: '0x7' } }
      : pruned(request)
  const { lines } = await exportedBooks(user)
  expect(ofAccount(lines)).toMatchObject([
    { Balance: '0' },
    { Kind: 'Received', In: '10', Counterparty: '', Time: '' },
    { Kind: 'Sent', Balance: '9' },
    { Kind: 'Received' },
    { Balance: '9.000000000000000005' },
  ])
  expect(total(lines, 'Fee')).toBe(receipt.fee + 7n)

  node.hook = ({ method }) => (method === 'eth_getTransactionReceipt' ? { result: null } : undefined)
  const feeless = await exportedBooks(user)
  expect(feeless.networks[0].problems).toEqual([expect.stringContaining('receipt the node did not give: 1')])
  expect(ofKind(feeless.lines, 'Unexplained').map((line) => line.Unexplained)).toContain(formatEther(-receipt.fee))
  await expectChainBalances(client, feeless.lines)

  user.bulk.items.clear()
  const limited = publicNode(anvil.url, { lag: 0, perSecond: Infinity, logsKept: 30 })
  node.hook = (request, forward) => pruned(request) ?? limited(request, forward)
  const down = await testChain({ chainId: 5151, deploy: false })
  await user.use(down.node.url, 'Down')
  down.node.hook = () => ({ status: 502 })
  const partial = await exportedBooks(user)
  expect(partial).toMatchObject({
    complete: false,
    networks: [
      { problems: [expect.stringContaining('keeps old logs')] },
      { problems: [expect.stringContaining('is missing')] },
    ],
  })
  expect(ofAccount(partial.lines).map(({ Kind, Balance }) => [Kind, Balance])).toEqual([
    ['Opening balance', '0'],
    ['Unexplained', '9'],
    ['Received', '9.000000000000000005'],
    ['Closing balance', '9.000000000000000005'],
    ['Incomplete', ''],
  ])
  expect(partial.lines.at(-1)).toMatchObject({ Network: 'Down', Kind: 'Incomplete' })

  await expect(exportedBooks(user, { from: '2026-03-02', to: '2026-03-01' })).rejects.toThrow('before the first')
})
