import type { Page } from '@playwright/test'
import { parseEther, type Address } from 'viem'
import { deployContracts } from '../extension/core/chain/deploy.ts'
import { fund } from './support/chains.ts'
import { openPopup, PAYEE } from './support/popup.ts'
import { scan } from './support/qr-codes.ts'
import { expect, test } from './support/test.ts'

const JARGON = /ECDSA|ML-DSA|LMS|Enforced|Anchored|hybrid|version \d|fee address/i

/** The page itself notes each click and each filled field, but for the three words of the phrase's check. */
async function noteActions(page: Page): Promise<() => Promise<string[]>> {
  await page.evaluate(() => {
    const actions: string[] = (window['actions'] = [])
    addEventListener('click', ({ target }) => actions.push((target as Element).closest('button')!.innerText), true)
    addEventListener('input', ({ target }) => actions.push((target as HTMLInputElement).labels![0].innerText), true)
  })
  return async () => (await page.evaluate(() => window['actions'])).filter((name) => !/^Word \d+$/.test(name))
}

for (const hasContracts of [true, false]) {
  const chain = `a chain ${hasContracts ? 'with' : 'without'} the contracts`

  test(`the first payment takes 12 actions on ${chain}`, async ({ extension, anvil }) => {
    if (hasContracts) await deployContracts(anvil.client)
    const popup = await openPopup(extension)
    const { page } = popup
    const actions = await noteActions(page)
    const isPlain = () => expect(page.locator('main')).not.toContainText(JARGON, { useInnerText: true })

    await isPlain()
    await popup.press('Create a wallet')
    await popup.createWallet()
    await popup.press('Local')
    const to = (await scan(page.getByRole('img', { name: /^QR code/ }))) as Address
    await expect(page.getByText(/not set up on this network yet.*for about [\d.]+ ETH/s)).toHaveCount(+!hasContracts)
    await isPlain()

    await fund(anvil, to, '1')
    await expect(popup.fact('Into your account')).toHaveText(/^0\.9\d+ ETH$/)
    await expect(popup.fact('Set-up')).toHaveCount(+!hasContracts)
    await isPlain()
    expect(await anvil.client.getTransactionCount({ address: to }), 'nothing is signed before Confirm').toBe(0)
    await popup.addFunds()

    await popup.press('Send')
    await popup.fill({ To: PAYEE, Amount: '0.5' })
    await popup.press('Review')
    await popup.confirm()
    expect(await anvil.client.getBalance({ address: PAYEE })).toBe(parseEther('0.5'))
    expect(await actions()).toHaveLength(12)
    expect(extension.errors).toEqual([])
  })
}
