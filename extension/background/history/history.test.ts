import Papa from 'papaparse'
import { getAddress, parseEther } from 'viem'
import { describe, expect, it } from 'vitest'
import { CLASSICAL_CHOICE, DEFAULT_CHOICE } from '../../core/protocol/choice.ts'
import { generateKeys } from '../../core/protocol/derive.ts'
import { ANCHORED, testAccount, withOneKeyStolen } from '../../tools/testing/accounts.ts'
import { brief, wholeHistory } from '../../tools/testing/history.ts'
import { deployOddToken } from '../../tools/testing/odd-token.ts'
import { fundedWallet, mined, PAYEE, send } from '../../tools/testing/wallet.ts'
import { findAccount } from '../accounts/accounts.ts'

const stage = () => fundedWallet({ choice: CLASSICAL_CHOICE })
const TWIN = getAddress(`${PAYEE.slice(0, 6)}${'ab'.repeat(16)}${PAYEE.slice(-4)}`)

it('S4 shows the real parties of what went out and came in, also before the account existed', async () => {
  const staged = await fundedWallet()
  const { user, anvil, client, address } = staged
  const friend = await testAccount(anvil, CLASSICAL_CHOICE)
  await friend.pay({ receiver: address, amount: 5n, message: 'early' })
  expect((await wholeHistory(staged)).unlogged).toBe(parseEther('10'))

  expect((await user.preview(send())).warnings).toMatchObject([{ code: 'first-send' }])
  await user.perform(send(1n, PAYEE, { message: 'rent' }))
  expect((await user.preview(send())).warnings).toEqual([])
  await friend.pay({ receiver: address, amount: 6n, message: 'late' })
  await mined(client, { to: address, value: 7n, data: '0x1234' })
  const token = await deployOddToken(client, address, { decimals: 0 })
  await user.perform({
    kind: 'payMany',
    token: token.address,
    payees: [
      { to: PAYEE, amount: 8n },
      { to: friend.address, amount: 9n },
    ],
  })
  await user.perform({ kind: 'rotate', choice: DEFAULT_CHOICE, moveGas: false })

  const { rows, unlogged } = await wholeHistory(staged)
  expect(rows.map(brief)).toEqual([
    ['received', ['in', friend.address, 5n]],
    ['created', ['in', null, parseEther('10')]],
    ['sent', ['out', PAYEE, 1n]],
    ['received', ['in', friend.address, 6n]],
    ['received', ['in', client.account.address, 7n]],
    ['received', ['in', `0x${'0'.repeat(40)}`, 1000n]],
    ['batch', ['out', PAYEE, 8n], ['out', friend.address, 9n]],
    ['keyChange'],
  ])
  expect(rows.map(({ message }) => message).filter(Boolean)).toEqual(['early', 'rent', 'late'])
  expect(rows.map(({ verdict }) => verdict).filter(Boolean)).toEqual(['valid', 'valid', 'valid'])
  expect(unlogged).toBe(0n)
})

it('marks a payment that a thief of the ECDSA key made from an Anchored account', async () => {
  const staged = await fundedWallet({ choice: ANCHORED })
  const [signer] = findAccount(await staged.user.wallet.vault.read(), staged.accountId).keys
  const thief = await testAccount(staged.anvil, signer)
  await thief.pay()
  await thief.run(await withOneKeyStolen(await thief.transfer(), 'ecdsa', await generateKeys(ANCHORED)))
  expect((await wholeHistory(staged)).rows.map(({ verdict }) => verdict)).toEqual([null, 'valid', 'invalid'])
})

it('S2 never suggests a look-alike, and warns with both addresses', async () => {
  const staged = await stage()
  const { user, client, address, accountId } = staged
  const { id } = await user.perform(send())
  await user.ask('outbox.discard', { entryId: id })
  await client.impersonateAccount({ address: TWIN })
  await client.setBalance({ address: TWIN, value: parseEther('1') })
  for (const value of [0n, 1n]) await mined(client, { account: TWIN, to: address, value })
  await client.waitForTransactionReceipt({
    hash: await (await deployOddToken(client, PAYEE)).write.report([address, TWIN, parseEther('1')]),
  })

  expect((await wholeHistory(staged)).rows.slice(2).map(brief)).toEqual([['received', ['in', TWIN, 1n]]])
  expect(await user.ask('contacts.suggestions', { accountId })).toEqual([{ address: PAYEE, name: '' }])
  expect((await user.preview(send(1n, TWIN))).warnings[0]).toMatchObject({
    code: 'lookalike',
    addresses: [TWIN, PAYEE],
  })
})

describe('N1 capped log queries', () => {
  const width = ({ fromBlock, toBlock }) => Number(toBlock) - Number(fromBlock) + 1

  async function longHistory() {
    const staged = await stage()
    await staged.user.perform(send())
    for (let i = 1n; i <= 30n; i++) {
      await mined(staged.client, { to: staged.address, value: i })
      await staged.client.mine({ blocks: 2 })
    }
    return staged
  }

  it('halves the range whatever the wording, from the factory on, and gets every row', async () => {
    const staged = await longHistory()
    const refusals = [
      () => ({ code: -32005, message: 'query returned more than 10000 results' }),
      (filter) => ({ code: -32602, message: `range ${width(filter)} exceeds limit of 10` }),
      ({ fromBlock, toBlock }) => ({
        code: -32602,
        message: `query exceeds max results 20000, retry with the range ${Number(fromBlock)}-${Number(toBlock)}`,
      }),
    ]
    for (const refusal of refusals) {
      staged.user.bulk.items.clear()
      staged.node.requests.length = 0
      staged.node.hook = ({ method, params }) =>
        method === 'eth_getLogs' && width(params[0]) > 10 ? { error: refusal(params[0]) } : undefined
      const { rows, complete } = await wholeHistory(staged)
      expect(complete).toBe(true)
      expect(rows.slice(2).map(({ movements }) => Number(movements[0].amount))).toEqual(
        Array.from({ length: 30 }, (_, i) => i + 1),
      )
      expect(staged.node.calls('eth_getLogs').length).toBeLessThan(150)
    }
  })

  it('marks the history incomplete when the node gives up, and goes on from there', async () => {
    const staged = await longHistory()
    const refused = { error: { code: -32005, message: 'query returned more than 10000 results' } }
    staged.node.hook = ({ method, params }) =>
      method === 'eth_getLogs' && Number(params[0].fromBlock) <= 50 ? refused : undefined
    const partial = await wholeHistory(staged)
    expect(partial).toMatchObject({ complete: false, problem: expect.stringContaining('10000 results') })
    expect(partial.rows.length).toBeGreaterThan(10)

    staged.user.restart()
    staged.node.hook = undefined
    staged.node.requests.length = 0
    expect((await wholeHistory(staged)).rows).toHaveLength(32)
    // Beside the newest blocks, which are always read again, only what was refused is asked for.
    const settled = Number(await staged.client.getBlockNumber()) - 16
    const ends = staged.node.calls('eth_getLogs').map(({ params }) => Number(params[0].toBlock))
    expect(Math.max(...ends.filter((end) => end <= settled))).toBe(50)
  })

  it('reads the added tokens from a node that takes no query without an address, and says so', async () => {
    const staged = await stage()
    const token = await deployOddToken(staged.client, staged.address)
    const refused = { error: { code: -32701, message: 'Please specify an address in your request' } }
    staged.node.hook = ({ method, params }) => (method === 'eth_getLogs' && !params[0].address ? refused : undefined)
    expect(await wholeHistory(staged)).toMatchObject({
      rows: [],
      complete: false,
      problem: expect.stringContaining('not added'),
    })
    await staged.user.ask('tokens.add', { address: token.address })
    expect((await wholeHistory(staged)).rows).toHaveLength(1)
  })
})

it('F2 exports exact amounts, and text that no spreadsheet runs', async () => {
  const staged = await stage()
  await staged.user.perform(send(parseEther('1') + 1n, PAYEE, { message: '=HYPERLINK("x"),\u202eevil' }))
  await wholeHistory(staged)
  const { data } = Papa.parse(await staged.user.ask('history.csv', { accountId: staged.accountId }), {
    header: true,
    skipEmptyLines: true,
  })
  expect(data[1]).toMatchObject({
    Direction: 'out',
    Address: PAYEE,
    Amount: '1.000000000000000001',
    Symbol: 'ETH',
    Verdict: 'valid',
  })
  expect(data[1].Message).toMatch(/^'=HYPERLINK\("x"\),[^\u202e]+evil$/)
})
