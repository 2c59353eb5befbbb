import { parseEther } from 'viem'
import { expect, it } from 'vitest'
import { CLASSICAL_CHOICE } from '../../core/protocol/choice.ts'
import stored from '../../tools/testing/fixtures/v2/overview.json' with { type: 'json' }
import { deployOddToken } from '../../tools/testing/odd-token.ts'
import { fundedWallet, testChain } from '../../tools/testing/wallet.ts'
import { decode } from '../vault/format.ts'
import { OVERVIEW } from './last-overview.ts'

it('reads all accounts of a network in two calls, and only where one was opened', async () => {
  const { user, node, client, accountId, feeAddress } = await fundedWallet()
  expect((await user.overview()).hasSurplus).toBe(true)
  await client.setBalance({ address: feeAddress, value: parseEther('0.01') })
  await client.mine({ blocks: 1 })
  expect(await user.overview()).toMatchObject({ hasSurplus: false, notices: [] })

  const second = await user.ask('accounts.create', { name: 'Second', choice: CLASSICAL_CHOICE })
  const { address } = await deployOddToken(client, (await user.account()).address, { decimals: 0 })
  const token = await user.ask('tokens.add', { address })
  node.requests.length = 0
  expect(await user.ask('portfolio.read', { chainId: 31337 })).toEqual([
    { accountId, balance: parseEther('10'), tokens: [] },
    { ...second, balance: 0n, tokens: [{ token, balance: 1000n }] },
  ])
  expect(node.requests).toHaveLength(2)

  const other = await testChain({ chainId: 4242, deploy: false })
  await user.ask('networks.save', { name: 'Other', rpcUrl: other.node.url, chainId: 4242 })
  const opened = async () => (await user.ask('portfolio.networks')).map(({ chainId }) => chainId)
  other.node.requests.length = 0
  expect(await opened()).toEqual([31337])
  await expect(user.ask('portfolio.read', { chainId: 4242 })).rejects.toThrow('has not been opened')
  expect(other.node.requests).toEqual([])
  await user.ask('networks.select', { chainId: 4242 })
  expect(await opened()).toEqual([4242, 31337])
})

it('opens a stored overview that tells of a surplus', () => {
  expect(decode(OVERVIEW, JSON.stringify(stored))).toMatchObject({ feeBalance: parseEther('2'), hasSurplus: true })
})
