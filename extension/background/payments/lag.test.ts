// A node that lags as a load balancer does, or that lies.
import { getAddress, numberToHex, parseEther, parseTransaction, toFunctionSelector } from 'viem'
import { describe, expect, it } from 'vitest'
import { CLASSICAL_CHOICE } from '../../core/protocol/choice.ts'
import { fromBehind, publicNode } from '../../tools/testing/public-node.ts'
import { fundedWallet, mined, PASSWORD, send } from '../../tools/testing/wallet.ts'
import { DROP_GRACE_MS } from './outbox/fate.ts'

const stage = (options = {}) => fundedWallet({ choice: CLASSICAL_CHOICE, ...options })
const SHOP = getAddress(`0x${'5a'.repeat(20)}`)
const deposit = { kind: 'deposit', amount: 7n }
const batch = { kind: 'payMany', token: null, payees: [{ to: SHOP, amount: 7n }] }
const stuckNow = async (client) => fromBehind(Number(await client.getBlockNumber()))
const states = async (user) => (await user.rows()).map(({ state }) => state)
const DAY = 86_400

async function patiently(action) {
  let result
  await expect.poll(async () => (result = await action()), { interval: 20, timeout: 30_000 }).toBeDefined()
  return result
}

it.each([1, 2])(
  'pays ten equal payments and deposits once each, with 3 answers in 10 from behind (%i)',
  async (seed) => {
    const { user, node, anvil, client, address } = await stage()
    await client.mine({ blocks: 3 })
    node.hook = publicNode(anvil.url, { seed, perSecond: Infinity })
    for (let i = 0; i < 10; i++) {
      for (const intent of [send(7n, SHOP), deposit]) await patiently(() => user.confirm(intent))
    }
    const seen = new Set()
    const look = async () => {
      user.skip(DROP_GRACE_MS / 5)
      return (await states(user)).map((state) => (seen.add(state), state))
    }
    await expect.poll(look, { interval: 20, timeout: 90_000 }).toEqual(Array(20).fill('done'))
    expect([...seen].filter((state) => !['queued', 'pending', 'done'].includes(state))).toEqual([])
    expect(new Set((await user.rows()).map(({ hash }) => hash)).size).toBe(20)
    expect(await client.getBalance({ address: SHOP })).toBe(70n)
    expect(await client.getBalance({ address })).toBe(parseEther('10'))
  },
)

describe('a node that is stuck before a payment', () => {
  it('neither undoes it nor gets the next one signed at its nonce, also after a restart', async () => {
    const { user, node, client } = await stage()
    const stuck = await stuckNow(client)
    await user.perform(send(7n, SHOP))
    node.hook = stuck
    user.restart()
    const id = await user.confirm(send(7n, SHOP))
    user.skip(2 * DROP_GRACE_MS)
    expect(await user.rows()).toMatchObject([
      { state: 'queued', status: expect.stringContaining('is behind the chain'), actions: ['discard'] },
      { state: 'done' },
    ])
    node.hook = undefined
    expect((await user.until(id, 'done')).nonce).toBe(1n)
  })

  it('does not make it dropped, on a chain that does not stand still by itself', async () => {
    const { user, node, client } = await stage({ chainId: 5151 })
    node.hook = await stuckNow(client)
    const id = await user.confirm(send(7n, SHOP))
    await expect.poll(() => client.getBalance({ address: SHOP })).toBe(7n)
    user.skip(10 * DROP_GRACE_MS)
    expect(await states(user)).toEqual(['pending'])
    node.hook = undefined
    await user.until(id, 'done')
  })

  it.each([
    ['payment', send(7n, SHOP), parseEther('10') - 7n],
    ['deposit', deposit, parseEther('10') + 7n],
  ])("does not let a second profile's equal %s claim it", async (_, intent, balance) => {
    const { user, chain, node, client } = await stage()
    const { user: other, address, feeAddress } = await stage({ chain })
    for (const holder of [address, feeAddress]) await client.setBalance({ address: holder, value: parseEther('10') })
    await client.mine({ blocks: 1 })
    const stuck = await stuckNow(client)
    await user.perform(intent)
    node.hook = stuck
    const id = await other.confirm(intent)
    await expect.poll(() => node.calls('eth_sendRawTransaction').length).toBe(2)
    node.hook = undefined
    await other.until(id, 'replaced')
    expect((await other.overview()).balance).toBe(balance)
  })
})

describe('a nonce that is reported one too high', () => {
  const STATE = toFunctionSelector('state()').slice(2)
  const nonceWord = (nonce) => `${nonce}`.padStart(64, '0')

  /** Raises the account's nonce, which follows the hash of its keys in the answer to a probe. */
  async function lieAboutState({ client, address }) {
    const { data } = await client.call({ to: address, data: `0x${STATE}` })
    const [keysHash, nonce] = [data.slice(66, 130), Number(`0x${data.slice(130, 194)}`)]
    return async ({ method }, forward) => {
      const { result } = method === 'eth_call' ? await forward() : {}
      return result && { result: result.replace(keysHash + nonceWord(nonce), keysHash + nonceWord(nonce + 1)) }
    }
  }

  it('of the account gets nothing signed', async () => {
    const staged = await stage()
    const { user, node, client } = staged
    await user.perform(send(1n))
    const { id: previewId } = await user.preview(send(7n, SHOP))
    node.hook = await lieAboutState(staged)
    const [entryId] = (await user.ask('outbox.confirm', { previewId })).entryIds
    expect((await user.rows())[0]).toMatchObject({ state: 'queued', status: expect.stringContaining('contradicts') })
    expect(await user.ask('outbox.signed', { entryId })).toBeNull()
    node.hook = undefined
    expect((await user.until(entryId, 'done')).nonce).toBe(1n)
    expect(await client.getBalance({ address: SHOP })).toBe(7n)
  })

  it('of the account leaves a pending payment pending, and the next one waiting', async () => {
    const staged = await stage()
    const { user, node, client } = staged
    await user.perform(send(1n))
    await client.setAutomine(false)
    await user.until(await user.confirm(send(7n, SHOP)), 'pending')
    await user.confirm(send(8n, SHOP))
    node.hook = await lieAboutState(staged)
    expect(await user.rows()).toMatchObject([{ state: 'queued' }, { actions: ['speedUp', 'cancel'] }, {}])
  })

  const countsHigh =
    (tags) =>
    async ({ method, params }, forward) => {
      if (method !== 'eth_getTransactionCount' || !tags.test(params[1])) return
      return { result: numberToHex(BigInt((await forward()).result) + 1n) }
    }

  it('of the fee address is corrected, and makes no pending deposit look replaced', async () => {
    const { user, node, client } = await stage()
    node.hook = countsHigh(/./)
    await client.setAutomine(false)
    const entryId = await user.confirm(deposit)
    const { hash, nonce } = await user.until(entryId, 'pending')
    expect(nonce).toBe(0n)
    await client.dropTransaction({ hash })
    user.skip(DROP_GRACE_MS)
    expect(await user.rows()).toMatchObject([{ state: 'executable' }])
  })

  it("of the fee address's pool leaves a row that says so, and can catch up", async () => {
    const { user, node } = await stage()
    node.hook = countsHigh(/pending/)
    const entryId = await user.confirm(deposit)
    await user.until(entryId, 'pending')
    user.skip(DROP_GRACE_MS)
    expect(await user.rows()).toMatchObject([{ status: expect.stringContaining('earlier nonce') }])
    await user.perform({ kind: 'catchUp', entryId })
    await user.until(entryId, 'done')
    expect((await user.overview()).balance).toBe(parseEther('10') + 7n)
  })
})

describe("the node's clock", () => {
  const ahead =
    (seconds) =>
    async ({ method }, forward) => {
      if (method !== 'eth_getBlockByNumber') return
      const { result } = await forward()
      return { result: { ...result, timestamp: numberToHex(Number(result.timestamp) + seconds) } }
    }

  it('puts a deadline off by an hour at most, and blocks the review if that is not enough', async () => {
    const { user, node } = await stage()
    node.hook = ahead(365 * DAY)
    expect((await user.preview(batch)).blocker.text).toMatch(/clock is 87\d\d hours ahead/)
    node.hook = ahead(DAY / 2)
    const { id } = await user.perform(batch)
    const { deadline } = (await user.wallet.outbox.get(id)).operation.action
    expect(Number(deadline)).toBeLessThanOrEqual(Date.now() / 1000 + DAY + 3600)
  })

  it('alone does not make a payment expire, and one that has expired can be tried again', async () => {
    const { user, node, client } = await stage()
    const entryId = await user.confirm(batch, 'export')
    await user.until(entryId, 'executable')
    node.hook = ahead(8 * DAY)
    expect(await states(user)).toEqual(['executable'])
    user.skip(8 * DAY * 1000)
    await user.ask('wallet.unlock', { password: PASSWORD })
    expect(await user.rows()).toMatchObject([{ state: 'expired', actions: ['retry', 'discard'] }])
    await user.perform({ kind: 'retry', entryId })
    expect(await client.getBalance({ address: SHOP })).toBe(7n)
  })
})

it.each(['resend', 'cancel'])('offers %s when the node refuses the trial for a reason of its own', async (kind) => {
  const { user, node, client } = await stage()
  await mined(client, { to: SHOP, value: 1n })
  const { id: previewId } = await user.preview(send(7n, SHOP))
  node.hook = ({ method }) =>
    method === 'eth_estimateGas' ? { error: { code: -32099, message: 'not on this plan' } } : undefined
  const [entryId] = (await user.ask('outbox.confirm', { previewId })).entryIds
  expect(await user.until(entryId, 'executable')).toMatchObject({
    status: expect.stringContaining('not on this plan'),
    actions: ['resend', 'cancel'],
  })
  await user.until(await user.confirm({ kind, entryId }), kind === 'resend' ? 'done' : 'cancelled')
  expect(parseTransaction(node.calls('eth_sendRawTransaction')[0].params[0]).nonce).toBe(0)
})
