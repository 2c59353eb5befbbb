import { getAddress, numberToHex, parseEther, type Address } from 'viem'
import { mainTokens } from '../extension/core/chain/main-tokens.ts'
import { feedsOf } from '../extension/core/chain/price-feeds.ts'
import { DEFAULT_CHOICE } from '../extension/core/protocol/choice.ts'
import { deploySupport } from '../extension/tools/testing/accounts.ts'
import { startAnvil } from '../extension/tools/testing/anvil.ts'
import { placeCoinPrice, placeFeed } from '../extension/tools/testing/feeds.ts'
import { deployOddToken } from '../extension/tools/testing/odd-token.ts'
import { looksRight } from './support/looks.ts'
import { fundSelected, openPopup, PAYEE, readyWallet } from './support/popup.ts'
import { expect, test } from './support/test.ts'

test('Home shows what the account owns, and each payment once, whichever way it went', async ({ extension, anvil }) => {
  const { client } = anvil
  const { address } = await readyWallet(extension, anvil, { eth: '0', gas: '0' })
  const popup = await openPopup(extension)
  const main = popup.page.locator('main')
  await expect(main).toContainText('will show here')
  await expect(main).not.toContainText(/fee address|contract|ML-DSA|ECDSA/i)
  await looksRight(popup.page, 'home-empty')

  await fundSelected(extension, anvil, { eth: '12.48', gas: '0.02' })
  const { coin } = await deploySupport(anvil)
  await extension.ask('tokens.add', { address: coin.address })
  await extension.ask('contacts.save', { name: 'Landlord', address: PAYEE })
  await extension.ask('contacts.save', { name: 'Maria', address: client.account.address })
  await popup.send(PAYEE, '1.5', 'Rent for March')
  await popup.press('Close')

  const twin: Address = getAddress(`${PAYEE.slice(0, 6)}${'2'.repeat(32)}${PAYEE.slice(-4)}`.toLowerCase())
  await client.impersonateAccount({ address: twin })
  await client.setBalance({ address: twin, value: parseEther('1') })
  await client.sendTransaction({ account: twin, to: address, value: parseEther('0.001') })
  await deployOddToken(client, address)
  await coin.send('transfer', address, parseEther('250.123456'))
  await expect(popup.feed).toHaveText([
    /From Maria.*\+250\.12 COIN/s,
    /To Landlord.*Rent for March.*−1\.5 ETH/s,
    /Received.*From another wallet.*\+12\.48 ETH/s,
  ])
  await expect(main).not.toContainText(/fee address|contract|ML-DSA|ECDSA/i)
  await expect(popup.button('Coin')).toContainText('250.12 COIN')
  await looksRight(popup.page, 'home')

  await popup.press('From Maria')
  await expect(popup.fact('From')).toContainText(new RegExp(`${client.account.address}.*250\\.123456 COIN`, 's'))
  await looksRight(popup.page, 'payment')
  await popup.press('Back', 'History')
  await expect(popup.button(/\+0\.001 ETH Look-alike/)).toBeVisible()
  await expect(popup.button(/ODD Unknown token/)).toBeVisible()
  await looksRight(popup.page, 'history')
  expect(extension.errors).toEqual([])
})

// The feeds and USDC are stand-ins at the real addresses, on Anvil with Ethereum's chain id.
test('the total is in money where there are prices, and one view adds up all accounts and networks', async ({
  extension,
  anvil,
  node,
}) => {
  await readyWallet(extension, anvil, { eth: '100' })
  const ethereum = await startAnvil({ chainId: 1 })
  try {
    const { client } = ethereum
    await extension.ask('networks.save', { name: 'Ethereum', rpcUrl: ethereum.url, chainId: 1 })
    await placeCoinPrice(client, 1, '2500')
    const usdc = mainTokens(1).find(({ symbol }) => symbol === 'USDC')!.address
    await placeFeed(client, feedsOf(1)!.tokens.find(({ address }) => address === usdc)!.route[0], '1', { age: 7200 })
    const model = await deployOddToken(client, PAYEE, { decimals: 6 })
    await client.setCode({ address: usdc, bytecode: await client.getCode(model) })
    await extension.ask('networks.select', { chainId: 1 })
    await fundSelected(extension, ethereum, { eth: '2' })
    await extension.ask('accounts.create', { name: 'Savings', choice: DEFAULT_CHOICE, version: 2 })
    const { address } = await fundSelected(extension, ethereum, { eth: '0.5' })
    await client.request({ method: 'anvil_dealERC20', params: [address, usdc, numberToHex(1_200_500_000)] })
    await client.mine({ blocks: 1 })

    const popup = await openPopup(extension)
    const { page } = popup
    const rowsOf = (list: string) => page.getByRole('list', { name: list }).getByRole('button')
    await expect(popup.balance).toContainText('$2,450.50')
    await expect(rowsOf('Assets')).toHaveText([/Ether\s*0\.5 ETH\s*\$1,250\.00/, /1200\.5 USDC\s*\$1,200\.50/])
    await expect(page.getByText('The oldest price was set 2 hours ago')).toBeVisible()
    await expect(page.getByText(/1 ETH\s+is on your fee address/)).toBeVisible()
    await looksRight(page, 'home-money')

    node.hook = () => ({ status: 403 })
    await popup.press('Account: Savings', 'All accounts')
    const total = page.getByRole('region', { name: 'Total' })
    await expect(page.getByText('Local did not answer')).toBeVisible()
    await expect(total).toHaveText(/\$7,450\.50\s*2 accounts on 1 network/)
    node.hook = undefined
    await popup.press('Try again')
    await expect(total).toHaveText(/\$7,450\.50\s*2 accounts on 2 networks/)
    await expect(rowsOf('Account 1')).toHaveText([/Ethereum\s*2 ETH\s*\$5,000\.00/, /Local\s*100 ETH\s*No price/])
    await looksRight(page, 'portfolio')
    await popup.press('Local')
    await expect(popup.balance).toContainText('100 ETH')
    expect(extension.errors).toEqual([])
  } finally {
    await ethereum.stop()
  }
})
