import { expect, test } from 'vitest'
import { CLASSICAL_CHOICE } from '../../core/protocol/choice.ts'
import { emptyWallet, PASSWORD, PAYEE, saveBackup, testChain } from '../../tools/testing/wallet.ts'
import { connectedSite } from '../dapps/test/site.ts'
import { findNetwork, NO_SETTINGS } from './settings.ts'

test.each([
  [100, undefined, 'xDAI'],
  [137, undefined, 'POL'],
  [777, undefined, 'ETH'],
  [100, 'GAS', 'GAS'],
  [56, 'A'.repeat(5000), 'BNB'],
])('a stored network has a sound coin (chain %i)', (chainId, coin, shown) => {
  const networks = [{ chainId, name: 'Stored', rpcUrl: 'http://127.0.0.1:1/', coin }]
  expect(findNetwork({ ...NO_SETTINGS, networks }, chainId).coin).toBe(shown)
})

test('a site names the coin of a new network once, and only the user changes it', async () => {
  const { site, user, address } = await connectedSite({ choice: CLASSICAL_CHOICE })
  const { node } = await testChain({ chainId: 777, deploy: false })
  const chain = (symbol, chainId = '0x309') => ({ chainId, rpcUrls: [node.url], nativeCurrency: { symbol } })
  const coin = async (wallet = user) => (await wallet.ask('wallet.state')).network.coin

  expect(await site.review('wallet_addEthereumChain', chain('XDAI', '0x64'))).toMatchObject({
    coin: 'xDAI',
    warnings: [],
  })
  for (const [asked, shown] of [
    [chain('ETH', '0x64'), 'xDAI'],
    [chain('000 GAS'), 'ETH'],
  ]) {
    const warnings = [{ text: expect.stringContaining(`will show it as ${shown}`) }]
    expect(await site.review('wallet_addEthereumChain', asked)).toMatchObject({ coin: shown, warnings })
  }
  await site.approved('wallet_addEthereumChain', chain('GAS'))
  await site.request('wallet_addEthereumChain', chain('OTHER'))
  expect(await coin()).toBe('GAS')
  const review = await site.review('eth_sendTransaction', { from: address, to: PAYEE, value: '0x1' })
  expect(review).toMatchObject({ signer: { coin: 'GAS' }, calls: [{ title: 'Send GAS' }] })

  const restored = emptyWallet()
  await restored.ask('backup.restore', { file: await saveBackup(user), password: PASSWORD })
  expect(await coin(restored)).toBe('GAS')

  const save = (rest) => user.ask('networks.save', { name: 'Mine', rpcUrl: node.url, chainId: 777, ...rest })
  await expect(save({ coin: 'two words' })).rejects.toThrow('one word')
  expect((await save({})).coin).toBe('GAS')
  expect((await save({ coin: 'FUEL' })).coin).toBe('FUEL')
  expect((await save({ coin: '' })).coin).toBe('ETH')
})
