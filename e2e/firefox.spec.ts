import { parseEther } from 'viem'
import { deployContracts } from '../extension/core/chain/deploy.ts'
import { firefoxPath, launchFirefox } from './support/firefox.ts'
import { PASSWORD, PAYEE } from './support/popup.ts'
import { expect, test } from './support/test.ts'

/** Puppeteer's counterparts of the Playwright helpers in support/popup.ts. */
function driver(page) {
  const find = (xpath) => page.locator(`::-p-xpath(${xpath})`)
  return {
    find,
    async press(...names) {
      for (const name of names) await find(`//button[starts-with(normalize-space(), "${name}")]`).click()
    },
    async fill(values) {
      for (const [label, value] of Object.entries(values)) {
        await find(`//*[@id = //label[normalize-space() = "${label}"]/@for]`).fill(value)
      }
    },
    async texts(selector) {
      await page.locator(selector).wait()
      return page.$$eval(selector, (all) => all.map((element) => element.textContent.trim()))
    },
  }
}

test('in Firefox, a newcomer creates a wallet, sends 5 ETH and verifies it', async ({ anvil, node }, testInfo) => {
  test.skip(!firefoxPath, 'Firefox is not installed. Install it, or set TWOFOLD_FIREFOX to its path.')
  test.slow()
  await deployContracts(anvil.client)
  const firefox = await launchFirefox(node)
  const page = await firefox.open('popup')
  const { find, press, fill, texts } = driver(page)
  async function reviewAndConfirm() {
    await press('Review', 'Confirm')
    await find('//*[@role = "status"]//strong[. = "Done"]').wait()
  }

  try {
    await press('Create a wallet')
    const words = await texts('[aria-label="Recovery phrase"] li')
    await press('I have written it down')
    await fill({ 'New password': PASSWORD, 'Repeat the password': PASSWORD })
    for (const label of (await texts('label')).filter((text) => text.startsWith('Word'))) {
      await fill({ [label]: words[Number(label.split(' ')[1]) - 1] })
    }
    await press('Create the wallet', 'Local', 'Get test ETH', 'Confirm')
    await find('//h1[. = "Funds added"]').wait()

    await press('Send')
    await fill({ To: PAYEE, Amount: '5', 'Message (optional)': 'rent' })
    await reviewAndConfirm()
    expect(await anvil.client.getBalance({ address: PAYEE })).toBe(parseEther('5'))

    const [hash] = (await anvil.client.getBlock()).transactions
    await press('Close')
    await find('//ul[@aria-label = "Activity"]//button[contains(., "−5")]').wait()
    await press('More', 'Verify')
    await fill({ 'Transaction hash': hash })
    await find('//button[@type = "submit"]').click()
    await find('//*[@aria-label = "Result"]//strong[. = "Valid"]').wait()
    const passed = await page.$$eval('[data-check].passed', (all) => all.map(({ dataset }) => dataset.check))
    expect(passed).toEqual(expect.arrayContaining(['transaction', 'account', 'hash', 'ecdsa', 'postQuantum']))
  } catch (error) {
    await testInfo.attach('screen', { body: await page.evaluate(() => document.body.innerText) })
    throw error
  } finally {
    await firefox.browser.close()
  }
})
