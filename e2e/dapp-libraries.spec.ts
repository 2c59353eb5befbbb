import { erc721Abi, formatEther, isErc6492Signature, parseEther } from 'viem'
import { createSiweMessage } from 'viem/siwe'
import { NOTE } from '../extension/background/dapps/test/data.ts'
import { deployMarket } from '../extension/background/dapps/test/market.ts'
import { deploySupport } from '../extension/tools/testing/accounts.ts'
import { press } from './dapp/sites.ts'
import { expect, test } from './dapp/test.ts'
import { PAYEE, popupOf } from './support/popup.ts'

const ONE = parseEther('1')
const SEND = 'Send a transaction?'

/** The page has a message, typed data and a sign-in signed, and viem checks each on a node of its own. */
async function viemAcceptsSignatures({ page, origin }, approve, client, address, { exists }) {
  const where = { domain: new URL(origin).host, uri: origin, nonce: 'abcdefgh' }
  const message = createSiweMessage({ ...where, address, chainId: 31337, version: '1' })
  expect(Boolean(await client.getCode({ address }))).toBe(exists)

  let signature = await approve(press(page, 'signMessage', 'hello'), 'Sign a message?', 'Sign')
  expect(isErc6492Signature(signature)).toBe(!exists)
  expect(await client.verifyMessage({ address, message: 'hello', signature })).toBe(true)
  expect(await client.verifyMessage({ address, message: 'hullo', signature })).toBe(false)
  signature = await approve(press(page, 'signTypedData', NOTE), 'Sign data?', 'Sign')
  expect(await client.verifyTypedData({ address, ...NOTE, signature })).toBe(true)
  signature = await approve(press(page, 'signMessage', message), 'Sign in?', 'Sign in')
  expect(await client.verifySiweMessage({ ...where, message, signature })).toBe(true)
}

test('a wagmi site signs in, wraps, swaps on Uniswap in one batch, takes an NFT and switches chain', async ({
  extension,
  anvil,
  second,
  wallet: { address },
  user,
  visit,
}) => {
  const { client } = anvil
  const { weth, token, router, quote, swap } = await deployMarket(client)
  const { deed } = await deploySupport(anvil)
  const site = await visit('wagmi', `/wagmi?node=${second.url}`)
  const { page } = site
  const write = (address, signature, rest) =>
    press(page, 'write', { address, signature: `function ${signature}`, ...rest })

  const connected = await user.answers(press(page, 'connect'), 'Connect to this site?', 'Connect')
  expect(connected).toEqual({ accounts: [address], chainId: 31337 })
  await viemAcceptsSignatures(site, user.answers, client, address, { exists: false })

  await test.step('the first operation creates the account and wraps ETH', async () => {
    const receipt = await user.answers(
      write(weth.address, 'deposit() payable', { ether: '3' }),
      SEND,
      'Confirm',
      (window) => expect(window.locator('main')).toContainText(/You pay\s*−\s*3 ETH.*You get\s*\+\s*3 WETH/s),
    )
    expect(receipt).toEqual({
      status: 'success',
      from: address,
      to: weth.address,
      emitters: [weth.address.toLowerCase()],
    })
    await user.approves(write(weth.address, 'withdraw(uint256)', { args: [`${ONE}`] }))
    expect([await weth.read('balanceOf', address), await client.getBalance({ address })]).toEqual([2n * ONE, 8n * ONE])
  })

  await test.step('approve and swap are one transaction, which the verifier explains', async () => {
    const out = await quote(ONE)
    const batch = await user.answers(press(page, 'sendCalls', swap(ONE, out, address)), 'Make 2 calls?', 'Confirm')
    expect(batch).toMatchObject({ status: 'success', atomic: true, receipts: [{ status: 'success' }] })
    expect([await weth.read('balanceOf', address), await token.read('balanceOf', address)]).toEqual([ONE, out])

    const hash = batch.receipts[0].transactionHash
    const verifier = popupOf(await extension.open('verifier'))
    await verifier.field('Network').selectOption('31337')
    await verifier.fill({ 'Transaction hash': hash })
    await verifier.page.getByRole('button', { name: 'Verify', exact: true }).click()
    await verifier.seesValid()
    const items = (name) => verifier.page.getByRole('list', { name }).getByRole('listitem')
    await expect(items('Transfers')).toContainText([/Sent\s+1 WETH/, `Received ${formatEther(out)} UNI-V2`])
    await verifier.page.getByText('2 signed calls').click()
    await expect(items('Calls')).toContainText([
      new RegExp(`${weth.address}.*allow spending.*${router.address}`, 's'),
      router.address,
    ])
    await verifier.page.close()
  })

  await test.step('the account receives an OpenZeppelin ERC-721 by a safe transfer', async () => {
    await deed.send('approve', address, 7n)
    const args = [client.account.address, address, 7]
    await user.answers(
      write(deed.address, 'safeTransferFrom(address,address,uint256)', { args }),
      SEND,
      'Confirm',
      (window) => expect(window.locator('main')).toContainText(/You get.*DEED #7/s),
    )
    expect(
      await client.readContract({ address: deed.address, abi: erc721Abi, functionName: 'ownerOf', args: [7n] }),
    ).toBe(address)
  })

  await viemAcceptsSignatures(site, user.approves, client, address, { exists: true })

  await test.step('an unknown chain is added, and the account pays there', async () => {
    expect(await user.answers(press(page, 'switchChain', 1337), 'Add a network?', 'Add and switch')).toBe(1337)
    expect(await user.approves(press(page, 'send', { to: PAYEE, ether: '1' }))).toMatchObject({ status: 'success' })
    expect([await second.client.getBalance({ address: PAYEE }), await client.getBalance({ address: PAYEE })]).toEqual([
      ONE,
      0n,
    ])
  })

  await page.reload()
  expect(await user.approves(press(page, 'connect'))).toEqual({ accounts: [address], chainId: 1337 })
  await extension.ask('networks.select', { chainId: 31337 })
  await expect.poll(() => press(page, 'account')).toEqual({ address, chainId: 31337, status: 'connected' })
  await press(page, 'disconnect')
  await expect.poll(() => extension.ask('dapps.sites')).toEqual([])
})

test('an ethers site connects, switches chain, signs, sends and writes to WETH', async ({
  extension,
  anvil: { client },
  second,
  wallet: { address },
  user,
  visit,
}) => {
  const { weth } = await deployMarket(client)
  await extension.ask('networks.save', { name: 'Second', rpcUrl: second.url, chainId: 1337 })
  await extension.ask('networks.select', { chainId: 1337 })
  const site = await visit('ethers', '/ethers')
  const { page } = site

  await expect(user.answers(press(page, 'connect'), 'Connect to this site?', 'Reject')).rejects.toThrow(
    'ACTION_REJECTED',
  )
  expect(await user.approves(press(page, 'connect'))).toBe(address)
  expect(await user.answers(press(page, 'switchChain', 31337), 'Switch network?', 'Switch')).toBe('31337')
  await viemAcceptsSignatures(site, user.approves, client, address, { exists: false })

  const payment = await user.answers(press(page, 'send', { to: PAYEE, ether: '1' }), SEND, 'Confirm')
  expect(payment).toEqual({ status: 1, from: address, to: PAYEE, events: [] })
  expect(await client.getBalance({ address: PAYEE })).toBe(ONE)

  const abi = ['function deposit() payable', 'function withdraw(uint256)', 'event Deposit(address indexed, uint256)']
  const write = (rest) => press(page, 'write', { address: weth.address, abi, ...rest })
  expect(await user.approves(write({ name: 'deposit', ether: '2' }))).toMatchObject({ status: 1, events: ['Deposit'] })
  expect(await weth.read('balanceOf', address)).toBe(2n * ONE)
  await expect(write({ name: 'withdraw', args: [`${3n * ONE}`] })).rejects.toThrow('CALL_EXCEPTION')

  await viemAcceptsSignatures(site, user.approves, client, address, { exists: true })
})
