import { parseEther } from 'viem'
import { openPopup, PAYEE, readyWallet } from './support/popup.ts'
import { expect, test } from './support/test.ts'

test('History follows the chain while it is open, and it and the verifier offer another node', async ({
  extension,
  anvil,
  node,
}) => {
  const { address } = await readyWallet(extension, anvil)
  const popup = await openPopup(extension)
  const hash = await popup.send(PAYEE, '1')
  await anvil.client.mine({ blocks: 40 })
  node.hook = ({ method, params }) =>
    method === 'eth_getBlockReceipts' || (method === 'eth_getLogs' && Number(params[0].fromBlock) < 20)
      ? { status: 403 }
      : undefined

  await popup.open(`verify?hash=${hash}`)
  await expect(popup.button('Ask another node')).toBeVisible()
  await popup.press('Ask another node')
  await expect(popup.field('Node URL')).toBeFocused()

  await popup.open('history')
  await expect(popup.page.getByText('This history is incomplete')).toBeVisible()
  await anvil.client.sendTransaction({ to: address, value: parseEther('2') })
  await expect(popup.button(/\+2 ETH/)).toBeVisible({ timeout: 30_000 })
  expect((await popup.download('Export CSV')).toString()).toContain('This history is incomplete.')

  await popup.press('Use another node')
  await popup.fill({ 'Node URL': `${node.url}archive` })
  node.hook = undefined
  await popup.press('Save')
  await expect(popup.button(/−1 ETH Verified/)).toBeVisible()
  await expect(popup.page.getByText('This history is incomplete')).toBeHidden()
  await anvil.client.setBalance({ address, value: parseEther('11.5') })
  await expect(popup.page.getByText(/holds\s+0\.5\s+ETH\s+more/)).toBeVisible({ timeout: 30_000 })
  expect(extension.errors).toEqual([])
})
