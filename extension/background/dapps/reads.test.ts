import { numberToHex } from 'viem'
import { expect, test } from 'vitest'
import { PAYEE } from '../../tools/testing/wallet.ts'
import { connectedSite, siteOf } from './test/site.ts'

test("the account's transaction count agrees with the nonces of its transactions, at any block", async () => {
  const { site, user, client, address } = await connectedSite()
  const counts = (...blocks) =>
    Promise.all(blocks.map((block) => site.request('eth_getTransactionCount', address.toLowerCase(), block)))
  await client.setAutomine(false)
  const blocks = []
  for (const nonce of [0, 1]) {
    const [own, next] = [numberToHex(nonce), numberToHex(nonce + 1)]
    blocks.push(await site.request('eth_blockNumber'))
    expect(await counts('latest', 'pending', undefined)).toEqual([own, own, own])
    const hash = await site.approved('eth_sendTransaction', { to: PAYEE, value: next })
    expect((await site.request('eth_getTransactionByHash', hash)).nonce).toBe(own)
    expect(await counts('latest', 'pending')).toEqual([own, next])
    await client.mine({ blocks: 1 })
    expect(await counts('latest', 'pending')).toEqual([next, next])
    expect((await site.request('eth_getTransactionReceipt', hash)).status).toBe('0x1')
  }
  expect(await counts(...blocks, 'earliest')).toEqual(['0x0', '0x1', '0x0'])
  const stranger = siteOf(user, { origin: 'https://other.example', tabId: 2 })
  expect(await stranger.request('eth_getTransactionCount', address, 'latest')).toBe('0x1')
})

test('a site gets revert data wherever the node puts it, and a plain error for a block that is not there', async () => {
  const { site, node } = await connectedSite()
  await expect(site.request('eth_getBalance', PAYEE, '0xffffff')).rejects.toMatchObject({
    code: -32000,
    message: 'header not found',
  })
  const data = '0x08c379a0'
  for (const error of [
    { code: 3, message: 'execution reverted', data: { data } },
    { code: -32015, message: 'VM execution error.', data: `Reverted ${data}` },
  ]) {
    node.hook = () => ({ error })
    await expect(site.request('eth_call', { to: PAYEE }, 'latest')).rejects.toMatchObject({ code: error.code, data })
  }
})
