import { maxUint160, maxUint256 } from 'viem'
import { expect, it } from 'vitest'
import { PERMIT2 } from '../../core/chain/permit2.ts'
import { CLASSICAL_CHOICE } from '../../core/protocol/choice.ts'
import { deploySupport } from '../../tools/testing/accounts.ts'
import { passDays } from '../../tools/testing/guarded.ts'
import { installPermit2, permit2Abi, permit2Call } from '../../tools/testing/permit2.ts'
import { mined, PAYEE } from '../../tools/testing/wallet.ts'
import { readCursor, writeCursor } from '../history/store.ts'
import { connectedSite } from './test/site.ts'

const FOR_EVER = 2 ** 48 - 1

async function stage(options) {
  const staged = await connectedSite(options)
  const { user, anvil, client, address, accountId } = staged
  const { coin } = await deploySupport(anvil)
  await installPermit2(client)
  await coin.send('transfer', address, 100n)
  const until = Math.floor(Date.now() / 1000) + 86_400
  const calls = [
    { value: 0n, ...coin.call('approve', PERMIT2, maxUint256) },
    permit2Call('approve', coin.address, PAYEE, 7n, until),
  ]
  await user.perform({ kind: 'calls', calls })
  const inPermit2 = async () =>
    (await user.ask('tokens.allowances', { accountId })).allowances.filter(({ permit2 }) => permit2)
  return { ...staged, token: coin.address, until, inPermit2 }
}

it('lists what was approved in Permit2 and what a signed permit gave, until it is revoked or expires', async () => {
  const { user, site, client, address, token, until, inPermit2 } = await stage({ version: 2, chainId: 1337 })
  const spender = client.account.address
  const message = {
    details: { token, amount: maxUint160, expiration: FOR_EVER, nonce: 0 },
    spender,
    sigDeadline: until,
  }
  const single = permit2Abi.find(({ name }) => name === 'permit').inputs[1].components
  const typed = {
    domain: { name: 'Permit2', chainId: 1337, verifyingContract: PERMIT2 },
    types: {
      PermitSingle: [{ name: 'details', type: 'PermitDetails' }, ...single.slice(1)],
      PermitDetails: single[0].components,
    },
    primaryType: 'PermitSingle',
    message: { ...message, details: { ...message.details, amount: `${maxUint160}` } },
  }
  const signature = await site.approved('eth_signTypedData_v4', address, typed)
  await mined(client, permit2Call('permit', address, message, signature))
  const take = () => client.call(permit2Call('transferFrom', address, spender, 1n, token))
  await take()
  const approved = { token: { address: token, symbol: 'COIN' }, spender: PAYEE, amount: 7n, permit2: { until } }
  expect(await inPermit2()).toMatchObject([approved, { spender, amount: maxUint160, permit2: { until: FOR_EVER } }])

  await user.perform({ kind: 'revoke', contract: token, spender, scope: 'permit2' })
  await expect(take()).rejects.toThrow('reverted')
  expect(await inPermit2()).toMatchObject([approved])
  await passDays(2, client, user)
  expect(await inPermit2()).toEqual([])
})

it("reads a history again that was stored without Permit2's events, even from a node that wants addresses", async () => {
  const { user, client, node, accountId, inPermit2 } = await stage({ choice: CLASSICAL_CHOICE })
  node.hook = ({ method, params }) =>
    method === 'eth_getLogs' && !params[0].address
      ? { error: { code: -32701, message: 'Please specify an address in your request' } }
      : undefined
  await client.mine({ blocks: 20 })
  expect(await inPermit2()).toHaveLength(1)
  const [{ bulk }, key] = [user.wallet, { chainId: 31337, accountId }]
  await writeCursor(bulk, key, { ...(await readCursor(bulk, key)), grants: [], readsPermit2: undefined })
  expect(await inPermit2()).toHaveLength(1)
})
