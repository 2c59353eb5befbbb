import { keccak256, parseEther, parseGwei, parseTransaction, size } from 'viem'
import { privateKeyToAccount } from 'viem/accounts'
import { describe, expect, it } from 'vitest'
import { deployContracts } from '../../core/chain/deploy.ts'
import { verifyTransaction } from '../../core/chain/verify/index.ts'
import { CLASSICAL_CHOICE } from '../../core/protocol/choice.ts'
import { startAnvil } from '../../tools/testing/anvil.ts'
import { fundedWallet, mined, PASSWORD, PAYEE, saveBackup, send, testChain } from '../../tools/testing/wallet.ts'
import { DROP_GRACE_MS } from './outbox/fate.ts'

// The outbox treats all keys alike, so most of these use the cheapest.
const stage = (options = {}) => fundedWallet({ choice: CLASSICAL_CHOICE, ...options })
const refuse = (message, code = -32000) => ({ error: { code, message } })
const broadcasts = (node) => node.calls('eth_sendRawTransaction').map(({ params }) => params[0])
const deposit = { kind: 'deposit', amount: parseEther('1') }
const REVERTS = '0x60006000fd'

async function ownerOf({ user, accountId }) {
  return privateKeyToAccount((await user.ask('accounts.privateKey', { accountId, password: PASSWORD })).ownerKey)
}

describe('N2 rate limit or outage', () => {
  it.each([
    ['HTTP 429', { status: 429 }],
    ['code 429', refuse('over rate limit', 429)],
    ['code -32005', refuse('over rate limit', -32005)],
    ['code -32007', refuse('over rate limit', -32007)],
    ['code -32016', refuse('over rate limit', -32016)],
    ['an HTML 502', { status: 502, body: '<html>Bad gateway</html>' }],
  ])('names the node on %s, and keeps the last balance', async (_, answer) => {
    const { user, node, accountId } = await stage()
    const last = await user.overview()
    node.hook = () => answer
    await expect(user.overview()).rejects.toThrow(`The node at 127.0.0.1:${node.port}`)
    expect(await user.ask('accounts.lastOverview', { accountId })).toEqual(last)
    expect(last.balance).toBe(parseEther('10'))
  })

  it('leaves a payment pending through an outage, and settles it afterwards', async () => {
    const { user, node, client } = await stage()
    await client.setAutomine(false)
    const id = await user.confirm(send())
    await user.until(id, 'pending')
    node.hook = () => 'cut'
    await client.mine({ blocks: 1 })
    user.skip(2 * DROP_GRACE_MS)
    expect(await user.rows()).toMatchObject([
      { state: 'pending', status: expect.stringContaining('cannot be reached') },
    ])
    node.hook = undefined
    await user.until(id, 'done')
  })
})

it.each(['already known', 'AlreadyKnown', 'transaction already imported'])(
  'N3 resends only the same bytes after a lost answer, and takes "%s" as sent',
  async (message) => {
    const { user, node, client } = await stage()
    await client.setAutomine(false)
    node.hook = async ({ method }, forward) => {
      if (method !== 'eth_sendRawTransaction') return
      if (broadcasts(node).length > 4) return refuse(message)
      await forward()
      return 'cut'
    }
    const id = await user.confirm(send())
    await expect
      .poll(async () => (await user.rows())[0].status, { timeout: 30_000 })
      .toBe('Sent, and waiting to be mined.')
    const [raw, ...again] = broadcasts(node)
    expect(again).toEqual(Array(4).fill(raw))
    await client.mine({ blocks: 1 })
    expect((await user.until(id, 'done')).hashes).toEqual([keccak256(raw)])
  },
)

describe('N4 nonce too low', () => {
  it('is success when our own transaction is the one that was mined', async () => {
    const { user, node } = await stage()
    node.hook = async ({ method }, forward) => {
      if (method !== 'eth_sendRawTransaction') return
      await forward()
      return refuse('nonce too low: next nonce 6, tx nonce 5')
    }
    await user.perform(send())
    await user.perform(deposit)
    expect((await user.overview()).balance).toBe(parseEther('10'))
  })

  it('goes through when the key was used elsewhere before Confirm', async () => {
    const staged = await stage()
    const { id } = await staged.user.preview(send())
    await mined(staged.client, { account: await ownerOf(staged), to: PAYEE })
    await staged.user.until((await staged.user.ask('outbox.confirm', { previewId: id })).entryIds[0], 'done')
  })

  it('says that the nonce was used elsewhere, and sends again only when asked', async () => {
    const staged = await stage()
    const { user, node, client } = staged
    const account = await ownerOf(staged)
    node.hook = async ({ method }) => {
      if (method === 'eth_sendRawTransaction') await mined(client, { account, to: PAYEE })
    }
    const entryId = await user.confirm(send())
    expect((await user.until(entryId, 'executable')).status).toMatch(/nonce was used elsewhere.*can still be executed/)
    expect((await user.until(await user.confirm(deposit), 'replaced')).status).toMatch(/nonce was used elsewhere/)
    node.hook = undefined
    await user.rows()
    expect(broadcasts(node)).toHaveLength(2)
    await user.perform({ kind: 'resend', entryId })
    expect((await user.overview()).balance).toBe(parseEther('9'))
  })
})

describe('N5 speed-up and cancel', () => {
  it.each([
    ['speedUp', send(), 'done', parseEther('9')],
    ['cancel', send(), 'cancelled', parseEther('10')],
    ['speedUp', deposit, 'done', parseEther('11')],
    ['cancel', deposit, 'cancelled', parseEther('10')],
  ])('%s raises both fees by a tenth, and one row shows the winner', async (kind, intent, state, balance) => {
    const { user, node, client } = await stage()
    await client.setAutomine(false)
    const entryId = await user.confirm(intent)
    await user.until(entryId, 'pending')
    await user.confirm({ kind, entryId })
    const [first, second] = broadcasts(node).map(parseTransaction)
    expect(second.nonce).toBe(first.nonce)
    for (const field of ['maxFeePerGas', 'maxPriorityFeePerGas']) {
      expect(second[field] * 10n).toBeGreaterThanOrEqual(first[field] * 11n)
    }
    await client.mine({ blocks: 1 })
    expect(await user.rows()).toMatchObject([{ state, hash: keccak256(broadcasts(node)[1]) }])
    expect((await user.overview()).balance).toBe(balance)
  })

  it('keeps the original and its buttons after a refusal', async () => {
    const { user, node, client } = await stage()
    await client.setAutomine(false)
    const entryId = await user.confirm(send())
    const { hash } = await user.until(entryId, 'pending')
    node.hook = ({ method }) =>
      method === 'eth_sendRawTransaction' ? refuse('replacement transaction underpriced') : undefined
    for (const kind of ['speedUp', 'cancel']) {
      await expect(user.confirm({ kind, entryId })).rejects.toThrow(/underpriced.*original still stands/)
      expect(await user.rows()).toMatchObject([{ state: 'pending', hash, actions: ['speedUp', 'cancel'] }])
    }
    await client.mine({ blocks: 1 })
    expect(await user.rows()).toMatchObject([{ state: 'done', hash }])
  })
})

describe('N6 a receipt that is late or never comes', () => {
  it('stays pending, also across a network switch', async () => {
    const { user, node } = await stage()
    const other = await testChain({ chainId: 5151, deploy: false })
    let answer = { result: null }
    node.hook = ({ method }) => (method === 'eth_getTransactionReceipt' ? answer : undefined)
    const id = await user.confirm(deposit)
    await user.rows()
    user.skip(2 * DROP_GRACE_MS)
    expect((await user.rows())[0].state).toBe('pending')
    answer = refuse('transaction indexing is in progress')
    await user.use(other.node.url, 'Other')
    expect(await user.rows()).toEqual([])
    await user.ask('networks.select', { chainId: 31337 })
    expect((await user.rows())[0].state).toBe('pending')
    node.hook = undefined
    await user.until(id, 'done')
  })

  it("settles an operation by the account's event, and adds the receipt when it comes", async () => {
    const { user, node } = await stage()
    node.hook = ({ method }) => (method === 'eth_getTransactionReceipt' ? { result: null } : undefined)
    expect((await user.perform(send())).receipt).toBeNull()
    node.hook = undefined
    expect((await user.rows())[0].receipt.gasUsed).toBeGreaterThan(21_000n)
  })

  it.each([
    ['resend', 'done'],
    ['cancel', 'cancelled'],
  ])('says that it was dropped, and offers %s at the same nonce', async (kind, state) => {
    const { user, node, client } = await stage()
    await client.setAutomine(false)
    const entryId = await user.confirm(send())
    await client.dropTransaction({ hash: (await user.until(entryId, 'pending')).hash })
    user.skip(DROP_GRACE_MS)
    expect(await user.rows()).toMatchObject([
      {
        state: 'executable',
        status: expect.stringMatching(/dropped.*can still be executed/),
        actions: ['resend', 'cancel'],
      },
    ])
    await client.setAutomine(true)
    await user.until(await user.confirm({ kind, entryId }), state)
    const [first, second] = broadcasts(node)
    expect(parseTransaction(second).nonce).toBe(parseTransaction(first).nonce)
    expect(second === first).toBe(kind === 'resend')
  })
})

it('N7 notices a restarted chain, and sends nothing to contracts that are gone', async () => {
  const { user, node, address, feeAddress, accountId } = await stage()
  for (const amount of [1n, 2n]) await user.perform(send(amount))
  expect((await user.ask('history.sync', { accountId })).rows).toHaveLength(3)
  const stale = await user.preview(send(3n))

  const { client, url, stop } = await startAnvil({ args: ['--timestamp', '1700000000'] })
  try {
    node.target = url
    for (const to of [address, feeAddress]) await mined(client, { to, value: parseEther('10') })
    expect(await user.rows()).toEqual([])
    expect((await user.ask('history.sync', { accountId })).rows).toEqual([])
    expect(await user.overview()).toMatchObject({ created: false, nonce: 0n, contracts: 'missing' })
    await user.ask('outbox.confirm', { previewId: stale.id })
    expect((await user.preview(send())).blocker.code).toBe('contracts')
    await user.rows()
    expect(broadcasts(node)).toHaveLength(2)
    await deployContracts(client)
    expect((await user.perform(send())).nonce).toBe(0n)
  } finally {
    await stop()
  }
})

it('N8 takes a payment back after a reorg, as the balance, the history and the verifier do', async () => {
  const { user, client, accountId } = await stage()
  await user.perform(send(1n))
  const snapshot = await client.snapshot()
  const { id, hash } = await user.perform(send())
  expect((await user.ask('history.sync', { accountId })).rows[0].hash).toBe(hash)
  await client.revert({ id: snapshot })
  await client.mine({ blocks: 2 })
  expect((await user.rows()).map(({ state }) => state)).toEqual(['pending', 'done'])
  user.skip(DROP_GRACE_MS)
  await user.until(id, 'executable')
  expect((await user.overview()).balance).toBe(parseEther('10') - 1n)
  expect((await verifyTransaction(client, hash)).verdict).toBe('unknown')
  expect((await user.ask('history.sync', { accountId })).rows.map((row) => row.nonce)).toEqual([0n, null])
  await user.perform({ kind: 'resend', entryId: id })
  expect((await user.overview()).balance).toBe(parseEther('9') - 1n)
})

it('N9 sends a legacy transaction without EIP-1559, on that network only', async () => {
  const { user, node, address, feeAddress } = await stage()
  node.hook = async ({ method }, forward) => {
    if (method === 'eth_maxPriorityFeePerGas' || method === 'eth_feeHistory') return refuse('Method not found', -32601)
    if (method === 'eth_getBlockByNumber') return { result: { ...(await forward()).result, baseFeePerGas: undefined } }
  }
  expect((await user.preview(send())).fee.type).toBe('legacy')
  await user.perform(send())
  expect(parseTransaction(broadcasts(node)[0]).type).toBe('legacy')

  const other = await testChain({ chainId: 5151 })
  for (const to of [address, feeAddress]) await mined(other.client, { to, value: parseEther('10') })
  await user.use(other.node.url, 'Other')
  await user.perform(send())
  expect(parseTransaction(broadcasts(other.node)[0]).type).toBe('eip1559')
})

describe('N10 an L1 fee, or a rising fee', () => {
  // getL1Fee(bytes) returns a gwei for each byte: the length word times 10^9.
  const ORACLE = {
    address: '0x420000000000000000000000000000000000000F',
    bytecode: '0x602435633b9aca000260005260206000f3',
  }

  it('shows the L1 fee of the real calldata, and keeps it back from Max', async () => {
    const { user, node, client, feeAddress } = await fundedWallet()
    await client.setCode(ORACLE)
    const { fee } = await user.preview(send())
    await user.perform(send())
    const signedBytes = BigInt(size(broadcasts(node)[0]))
    expect(signedBytes - fee.l1 / parseGwei('1')).toBeLessThan(80n) // The oracle adds the outer signature itself.
    expect(fee.l1 / parseGwei('1')).toBeLessThanOrEqual(signedBytes)

    await user.ask('accounts.create', { name: 'Second', choice: CLASSICAL_CHOICE })
    const balance = await client.getBalance({ address: feeAddress })
    await user.perform({ kind: 'refill', from: feeAddress, amount: 'max' })
    const raw = broadcasts(node)[1]
    const { value, gas, maxFeePerGas } = parseTransaction(raw)
    expect(balance - value - gas * maxFeePerGas).toBeGreaterThanOrEqual(BigInt(size(raw) - 67) * parseGwei('1'))
  })

  it('signs the fee that was shown, or nothing if the base fee has outgrown it', async () => {
    const { user, node, client } = await stage()
    const shown = await user.preview(send())
    const tooLow = await user.preview(send())
    await user.until((await user.ask('outbox.confirm', { previewId: shown.id })).entryIds[0], 'done')
    const { gas, maxFeePerGas } = parseTransaction(broadcasts(node)[0])
    expect(gas * maxFeePerGas).toBe(shown.fee.maximum)

    await client.setNextBlockBaseFeePerGas({ baseFeePerGas: parseGwei('500') })
    await client.mine({ blocks: 1 })
    const { entryIds } = await user.ask('outbox.confirm', { previewId: tooLow.id })
    expect((await user.until(entryIds[0], 'unsent')).status).toMatch(/Nothing was signed.*risen/)
  })

  it('gives as an amount a shortfall that arose during the review', async () => {
    const { user, client, feeAddress } = await stage()
    const { id, fee } = await user.preview(send())
    await client.setBalance({ address: feeAddress, value: fee.maximum - parseGwei('1000') })
    const { entryIds } = await user.ask('outbox.confirm', { previewId: id })
    expect((await user.until(entryIds[0], 'unsent')).status).toContain('needs 0.000001 ETH more')
  })
})

describe('N11 a recipient that refuses ETH', () => {
  it.each([true, false])('is shown before signing (eth_simulateV1: %s)', async (simulates) => {
    const { user, node, client } = await stage()
    node.hook = ({ method }) =>
      method === 'eth_simulateV1' && !simulates ? refuse('Method not found', -32601) : undefined
    const early = await user.preview(send())
    await client.setCode({ address: PAYEE, bytecode: REVERTS })
    expect((await user.preview(send())).blocker).toMatchObject({
      code: 'will-fail',
      text: expect.stringContaining('refuses it'),
    })
    const { entryIds } = await user.ask('outbox.confirm', { previewId: early.id })
    expect((await user.until(entryIds[0], 'unsent')).status).toMatch(/Nothing was signed.*would now fail/)
  })

  it('reads "can still be executed" after a revert, holds up the queue, and can be cancelled', async () => {
    const { user, node, client } = await stage()
    node.hook = async ({ method }) => {
      if (method === 'eth_sendRawTransaction') await client.setCode({ address: PAYEE, bytecode: REVERTS })
    }
    const entryId = await user.confirm(send())
    const row = await user.until(entryId, 'executable')
    expect(row.status).toBe(
      'It failed: the fee was spent, and the amount was not sent. It can still be executed until you cancel it.',
    )
    expect(row.receipt.fee).toBeGreaterThan(0n)
    const next = await user.confirm({ kind: 'withdraw', amount: 5n })
    expect((await user.rows())[0]).toMatchObject({ state: 'queued', status: expect.stringContaining('waits') })
    await user.until(await user.confirm({ kind: 'cancel', entryId }), 'cancelled')
    expect((await user.until(next, 'done')).nonce).toBe(1n)
  })
})

describe('N12 a URL with credentials, or another chain', () => {
  it('sends the credentials in a header, and keeps them and the path out of errors and exports', async () => {
    const { user, node, accountId } = await stage()
    const expected = `Basic ${btoa('alice:p@ss-w0rd')}`
    node.hook = ({ headers }) => (headers.authorization === expected ? undefined : { status: 401 })
    await expect(user.overview()).rejects.toThrow('refused the credentials')
    await user.use(`http://alice:p%40ss-w0rd@127.0.0.1:${node.port}/v3/SecretKey123`)
    const { id } = await user.perform(send())
    await user.ask('history.sync', { accountId })

    node.hook = ({ path }) => refuse(`unknown key in ${path} for p@ss-w0rd`)
    const texts = [
      await user.overview().catch(({ message }) => message),
      await user.ask('history.csv', { accountId }),
      (await user.ask('outbox.signed', { entryId: id })).file,
      new TextDecoder().decode(await saveBackup(user)),
    ]
    expect(texts[0]).toContain('unknown key')
    for (const text of texts) expect(text).not.toMatch(/SecretKey123|ss-w0rd/)
  })

  it('signs nothing while the node serves another chain, and names both', async () => {
    const { user, node } = await stage()
    const { id } = await user.preview(send())
    node.hook = ({ method }) => (method === 'eth_chainId' ? { result: '0xa' } : undefined)
    await expect(user.preview(send())).rejects.toThrow(/chain 31337.*chain 10/)
    const { entryIds } = await user.ask('outbox.confirm', { previewId: id })
    expect(await user.rows()).toMatchObject([
      { state: 'queued', status: expect.stringMatching(/chain 31337.*chain 10/) },
    ])
    expect(await user.ask('outbox.signed', { entryId: entryIds[0] })).toBeNull()
  })
})
