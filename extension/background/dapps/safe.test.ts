import { encodeFunctionData, erc20Abi, maxUint256, parseEther, zeroAddress } from 'viem'
import { expect, test } from 'vitest'
import { deployMock } from '../../tools/testing/odd-token.ts'
import { PAYEE, send } from '../../tools/testing/wallet.ts'
import { members } from './test/data.ts'
import { batch, deploySafe, packed, safeTx } from './test/safe.ts'
import { connectedSite } from './test/site.ts'

const PAYMENT = { to: PAYEE, value: parseEther('2') }

test.each([
  ['1.4.1', 2, 'Express'],
  ['1.4.1', 2, 'Full'],
  ['1.5.0', 2, 'Express'],
  ['1.5.0', 1, 'Full'],
])('a Safe %s executes what its owner of version %i signed and sent %s', async (release, version, way) => {
  const { site, user, client, address, accountId } = await connectedSite({ version })
  await user.perform(send())
  if (version === 2) await user.ask('devices.setAlwaysFull', { accountId, alwaysFull: way === 'Full' })
  const safe = await deploySafe(client, release, address)

  const signing = await site.open('eth_signTypedData_v4', address, safeTx(safe.address, PAYMENT))
  const shown = {
    address: safe.address,
    threshold: 1n,
    calls: [{ ...PAYMENT, title: 'Send ETH' }],
    changes: [{ asset: null, amount: -PAYMENT.value }],
    dangers: [],
    doubts: [],
  }
  expect(signing.review.safe).toMatchObject({ ...shown, nonce: 0n, hash: await safe.hashOf(PAYMENT) })
  const signature = await signing.approve()

  await expect(client.call(safe.signed({ ...PAYMENT, value: 1n }, signature))).rejects.toThrow('GS024')
  const sending = await site.open('eth_sendTransaction', safe.signed(PAYMENT, signature))
  expect(sending.review.calls).toMatchObject([{ title: 'Execute a Safe transaction', safe: shown }])
  expect((await client.waitForTransactionReceipt({ hash: await sending.approve() })).status).toBe('success')
  expect(await client.getBalance({ address: safe.address })).toBe(parseEther('1'))
  await expect(client.call(safe.signed(PAYMENT, signature))).rejects.toThrow('GS024')
})

test('the review says what a Safe transaction does, and what puts the Safe at stake', async () => {
  const { site, client, address } = await connectedSite({ version: 1 })
  const [safe, old] = [await deploySafe(client, '1.5.0', address), await deploySafe(client, '1.4.1', address)]
  const token = await deployMock(client, 'NamedToken', 'Dollar', 'DOL')
  await client.waitForTransactionReceipt({ hash: await token.write.mint([safe.address, 9_000_000n]) })
  const onToken = (functionName, amount) => ({
    to: token.address,
    data: encodeFunctionData({ abi: erc20Abi, functionName, args: [PAYEE, amount] }),
  })
  const shown = async (fields, at = safe.address) =>
    (await site.review('eth_signTypedData_v4', address, safeTx(at, fields))).safe

  const nested = await shown({ ...safe.call('approveHash', `0x${'11'.repeat(32)}`), to: PAYEE })
  expect(nested.dangers).toEqual([expect.stringContaining('another Safe')])

  const addOwner = { ...safe.call('addOwnerWithThreshold', PAYEE, 1n), to: zeroAddress }
  const calls = batch('1.5.0', packed([onToken('transfer', 5_000_000n), onToken('approve', maxUint256), addOwner]))
  expect(await shown(calls)).toMatchObject({
    calls: [
      { title: 'Send 5 DOL' },
      { title: 'Give a spending right for DOL' },
      { title: 'Add an owner', to: safe.address, fields: [{ name: 'Owner', value: PAYEE }, { value: '1' }] },
    ],
    changes: [{ asset: { contract: token.address }, amount: -5_000_000n }],
    doubts: [],
    rights: [{ spender: PAYEE, limit: 'unlimited' }],
    dangers: [expect.stringContaining('who controls the Safe')],
  })
  await site.approved('eth_sendTransaction', safe.approved(calls))
  await expect.poll(() => safe.read('isOwner', PAYEE)).toBe(true)
  expect((await shown(PAYMENT)).doubts).toEqual([expect.stringContaining('used number 0 already')])

  // A delegate call that is dressed as a token payment.
  expect(await shown({ ...onToken('transfer', 0n), operation: 1, nonce: 1 })).toMatchObject({
    calls: [{ title: expect.stringContaining('Hand the Safe') }],
    changes: null,
    dangers: [expect.stringContaining('delegate call')],
  })
  const refund = { baseGas: 1000n, gasPrice: 1000n, gasToken: token.address, refundReceiver: PAYEE, nonce: 1 }
  expect((await shown({ ...PAYMENT, ...refund })).dangers).toEqual([
    expect.stringContaining(`pays ${PAYEE} for gas: up to 1 DOL, and 100 DOL for every 100,000`),
  ])
  expect((await shown({ ...onToken('transfer', maxUint256), nonce: 1 })).doubts).toEqual([
    expect.stringContaining('would fail'),
  ])
  expect((await shown(PAYMENT, old.address)).doubts).toEqual([expect.stringContaining('A Safe 1.4.1 cannot check')])
  expect((await shown({}, token.address)).doubts).toEqual([expect.stringContaining('No Safe answers')])

  const texts = ({ warnings }) => warnings.map(({ text }) => text).join()
  const approval = await site.review('eth_sendTransaction', old.call('approveHash', await old.hashOf(PAYMENT)))
  expect(texts(approval)).toContain('cannot see what this Safe transaction does')
  const message = await site.review('eth_signTypedData_v4', address, {
    domain: { chainId: 31337, verifyingContract: safe.address },
    types: { SafeMessage: members('bytes message') },
    primaryType: 'SafeMessage',
    message: { message: '0x1234' },
  })
  expect(texts(message)).toContain('makes a Safe sign something')
})
