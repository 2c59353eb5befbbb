import { getAddress, keccak256, numberToHex, parseEther } from 'viem'
import { accountAbi } from '../contracts/dist/abi.ts'
import { deployContracts } from '../extension/core/chain/deploy.ts'
import { DEFAULT_CHOICE } from '../extension/core/protocol/choice.ts'
import { seededRandom } from '../extension/research/base/random.ts'
import { publicNode } from '../extension/tools/testing/public-node.ts'
import { CHAINS, fund } from './support/chains.ts'
import { expect, test } from './support/test.ts'
import { PASSWORD, payment, PHRASE, selectedAccount } from './support/wallet.ts'

// `npm run test:faults` makes 100 payments on each node, and `npm test` a few on Anvil. The seed fixes which request
// of which round meets which fault.
const PAYMENTS = Number(process.env.TWOFOLD_PAYMENTS ?? 6)
const NODES = process.env.TWOFOLD_PAYMENTS ? Object.keys(CHAINS) : ['Anvil']
const SEED = Number(process.env.TWOFOLD_SEED ?? 1)
/** About as many requests as lie between Confirm and the receipt. */
const REQUESTS = 18

/** So few that most payments equal an earlier one. */
const ORDERS = [0, 1, 2].map((i) => ({
  to: getAddress(numberToHex(0xabc000 + i, { size: 20 })),
  amount: BigInt(1000 + i),
}))

async function patiently(ask) {
  let result
  await expect(async () => void (result = await ask())).toPass({ timeout: 180_000, intervals: [200] })
  return result
}

/** What can happen to one request. */
function faultsOf(extension) {
  let kills = Promise.resolve()
  const kill = () => (kills = kills.then(() => extension.blank()).then(() => extension.killWorker()))
  const refusal = (message: string) => ({ error: { code: -32000, message } })
  const anywhere = Object.values({
    kill: () => kill().then(() => 'cut'),
    killAfter: (forward) =>
      forward()
        .then(kill)
        .then(() => 'cut'),
    cut: () => 'cut',
    cutAfter: (forward) => forward().then(() => 'cut'),
    gateway: () => ({ status: 502, body: '<html>Bad gateway</html>' }),
    refuse: () => refusal('txpool is full'),
    refuseAfter: (forward) => forward().then(() => refusal('nonce too low')),
  })
  const drop = (_forward, { params }) => ({ result: keccak256(params[0]) })
  return { anywhere, atBroadcast: [...anywhere, drop, undefined, undefined], ended: () => kills }
}

/** A row that says that its transactions are lost is false if the chain holds one that has not reverted. */
async function isFalselyLost(client, row) {
  if (row.state !== 'executable') return false
  for (const hash of row.hashes) {
    const isKnown = await client.request({ method: 'eth_getTransactionByHash', params: [hash] })
    const receipt = await client.request({ method: 'eth_getTransactionReceipt', params: [hash] })
    if (isKnown && receipt?.status !== '0x0') return true
  }
  return false
}

/** Makes rounds of equal payments, each round confirmed at once, and gives every payment's last row. */
async function payUnderFaults({ extension, node, chain, wallet }) {
  const random = seededRandom(SEED)
  const pick = (count: number) => Math.floor(random() * count)
  const oneOf = (list) => list[pick(list.length)]
  const faults = faultsOf(extension)
  const lagging = publicNode(chain.url, { seed: SEED })
  const settled = []
  const falseRows = []

  while (settled.length < PAYMENTS) {
    const order = oneOf(ORDERS)
    const count = Math.min(1 + pick(3), PAYMENTS - settled.length)
    const remedy = pick(3) === 0 ? 'cancel' : 'resend'
    const due = new Map(Array.from({ length: 3 * count }, () => [pick(count * REQUESTS), oneOf(faults.anywhere)]))
    const dueAtBroadcast = Array.from({ length: count }, () => oneOf(faults.atBroadcast))

    // A hundred payments take longer than the auto-lock.
    await patiently(() => extension.ask('wallet.touch'))
    node.hook = lagging
    const previews = []
    while (previews.length < count)
      previews.push(await patiently(() => wallet.preview(payment(order.to, order.amount))))
    let seen = 0
    node.hook = (request, forward) => {
      const fault = request.method === 'eth_sendRawTransaction' ? dueAtBroadcast.shift() : due.get(seen++)
      return fault ? fault(forward, request) : lagging(request, forward)
    }
    // A user whose Confirm was interrupted presses it again.
    for (const { id } of previews) await patiently(() => extension.ask('outbox.confirm', { previewId: id }))

    const rows = await patiently(async () => {
      const rows = (await wallet.rows()).filter(({ id }) => !settled.some((earlier) => earlier.id === id))
      for (const row of rows) if (await isFalselyLost(chain.client, row)) falseRows.push(row)
      for (const { id: entryId, state } of rows) {
        if (state === 'executable') await wallet.confirm({ kind: remedy, entryId })
        if (state === 'unsent') await wallet.confirm({ kind: 'retry', entryId })
      }
      const ends = remedy === 'cancel' ? ['done', 'cancelled'] : ['done']
      expect(rows.filter(({ state }) => !ends.includes(state))).toEqual([])
      return rows
    })
    expect(falseRows, 'rows that call a transaction lost, although the chain has it').toEqual([])
    expect(rows, 'one row for each Confirm').toHaveLength(count)
    node.hook = lagging
    await faults.ended()
    for (const row of rows) settled.push({ ...row, order })
  }
  return settled
}

async function expectTrueRows({ client }, address, rows) {
  const eventsOf = (eventName) => client.getContractEvents({ address, abi: accountAbi, eventName, fromBlock: 0n })
  const inState = (state) => rows.filter((row) => row.state === state).sort((a, b) => Number(a.nonce - b.nonce))
  const transfers = await eventsOf('Transferred')
  expect(
    inState('done').map(({ nonce, hash, order }) => [nonce, hash, order.to, order.amount]),
    'each Done row has an event of its own, and each event a row',
  ).toEqual(transfers.map(({ args, transactionHash }) => [args.nonce, transactionHash, args.receiver, args.amount]))
  expect(inState('cancelled').map(({ nonce, hash }) => [nonce, hash, []])).toEqual(
    (await eventsOf('BatchExecuted')).map(({ args, transactionHash }) => [args.nonce, transactionHash, args.calls]),
  )
  for (const order of ORDERS) {
    const times = inState('done').filter((row) => row.order === order).length
    expect(await client.getBalance({ address: order.to })).toBe(BigInt(times) * order.amount)
  }
}

for (const name of NODES) {
  test(`${PAYMENTS} payments on a lagging, failing ${name} are each paid once, or cancelled by the user`, async ({
    extension,
    node,
  }) => {
    test.setTimeout(240_000 + PAYMENTS * 30_000)
    const chain = await CHAINS[name]()
    try {
      const { client } = chain
      node.target = chain.url
      await deployContracts(client, { algorithms: [DEFAULT_CHOICE.algorithm] })
      await extension.ask('wallet.create', { password: PASSWORD, phrase: PHRASE, choice: DEFAULT_CHOICE })
      await extension.ask('networks.select', { chainId: 31337 })
      const wallet = await selectedAccount(extension)
      const { feeAddress } = await wallet.overview()
      for (const address of [wallet.address, feeAddress]) await fund(chain, address, '10')
      // A node that lags by three blocks has these funds too.
      for (let i = 0; i < 3; i++) await fund(chain, client.account.address, '0')

      const rows = await payUnderFaults({ extension, node, chain, wallet })
      await expectTrueRows(chain, wallet.address, rows)

      const done = rows.filter(({ state }) => state === 'done')
      const paid = done.reduce((sum, { order }) => sum + order.amount, 0n)
      await patiently(async () => expect(await wallet.overview()).toMatchObject({ balance: parseEther('10') - paid }))
      let fees = 0n
      for (const hash of new Set(node.calls('eth_sendRawTransaction').map(({ params }) => keccak256(params[0])))) {
        const receipt = await client.getTransactionReceipt({ hash }).catch(() => null)
        fees += receipt ? receipt.gasUsed * receipt.effectiveGasPrice : 0n
      }
      expect(await client.getBalance({ address: feeAddress })).toBe(parseEther('10') - fees)
      expect(done.length).toBeGreaterThan(PAYMENTS / 2)
      console.log(`${name}, seed ${SEED}: ${done.length} paid once, ${PAYMENTS - done.length} cancelled by the user.`)
    } finally {
      await chain.stop()
    }
  })
}
