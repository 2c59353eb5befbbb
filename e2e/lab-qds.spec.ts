import { randomBytes, randomUUID } from 'node:crypto'
import type { Page } from '@playwright/test'
import { button, card, expectAccessible, field, file, rows, saved, vary } from './lab/page.ts'
import { expect, test } from './support/test.ts'

const cards = (page: Page) =>
  ['Sign with Q-DS', 'The protocol, step by step', 'Attack it'].map((title) => card(page, title))

test('a text is signed step by step, and the three attacks are played', async ({ extension }) => {
  const page = await extension.open('lab#qds')
  const [setup, steps, attacks] = cards(page)
  await expect(setup).toContainText(/Signature\s*2,048 bytes.*256 bits.*3\.846%/s)
  await button(setup, 'Distribute keys and sign').press('Enter')
  await expect(steps).toContainText('Two simulated links deliver 1,024 bytes each, which would take 881 ms')
  await button(steps, 'Next step').focus()
  for (const title of ['2. The secret exchange', '3. Alice signs', '4. Bob verifies', '5. Charlie verifies']) {
    await page.keyboard.press('Enter')
    await expect(steps.getByRole('heading').last()).toHaveText(title)
  }
  await expect(steps).toContainText(/Bob accepts.*Charlie accepts/s)
  await button(steps, 'Try to sign again with these keys').click()
  await expect(steps.getByRole('alert')).toContainText('A key signs once')

  async function play(attack: string, outcome: RegExp, settings = {}) {
    await field(attacks, 'Attack').selectOption(attack)
    await vary(attacks, settings)
    await button(attacks, 'Play the attack').click()
    await expect(attacks).toContainText(outcome)
  }
  await play('Tampering', /attack fails.*Charlie rejects\s*24 wrong blocks/s)
  await play('Bob’s forgery, by guessing', /attack fails.*Charlie rejects\s*8 wrong blocks/s)
  await play('Alice’s repudiation', /attack fails.*Bob rejects\s*8 wrong.*Charlie rejects\s*16 wrong/s, {
    'Blocks that Alice spoils, e': 16,
  })

  await vary(setup, { 'Blocks per key n': 64 })
  await expect(setup).toContainText(/Security\s*128 bits/)
  await vary(setup, { 'Message digest δ_m (bytes)': 2000 })
  await expect(field(setup, 'Key length l_k (bytes)')).toHaveValue('1000')
  await expect(setup).toContainText('A key of 1000 bytes does not divide into 64 equal blocks')
  await expectAccessible(page)

  await button(setup, 'Weak on purpose').click()
  await button(setup, 'Distribute keys and sign').click()
  await expect(steps).toContainText('deliver 16 bytes each')
  await play('Bob’s forgery, by searching', /attack succeeds.*found 8 of the 8 blocks.*Charlie accepts/s)
  expect(extension.errors).toEqual([])
})

test('keys from ETSI containers sign a 10 MB file once, stay hidden, and are refused after a reload', async ({
  extension,
}) => {
  const page = await extension.open('lab#qds')
  const [setup, steps, attacks] = cards(page)
  const key = randomBytes(32)
  const container = (bytes: Buffer) =>
    JSON.stringify({ keys: [{ key_ID: randomUUID(), key: bytes.toString('base64') }] })
  const bobs = field(setup, 'Keys of Alice and Bob')

  await field(setup, 'Keys').selectOption('ETSI GS QKD 014 key containers')
  const sample = await saved(setup, 'Save a sample container')
  await bobs.setInputFiles(file('bob.json', '{"keys": [{"key_ID": "a", "key": "no base64!"}]}'))
  await expect(setup.getByRole('alert')).toHaveText('Key 1 is not valid base64.')

  async function sign() {
    await bobs.setInputFiles(file('bob.json', container(key)))
    await field(setup, 'Keys of Alice and Charlie').setInputFiles(file('charlie.json', sample))
    await expect(setup).toContainText('128 keys')
    await button(setup, 'Distribute keys and sign').click()
  }
  await field(setup, 'Message').selectOption('A file')
  await field(setup, 'File to sign').setInputFiles(file('large.bin', Buffer.alloc(10_000_000, 7)))
  await expect(setup).toContainText('10,000,000 bytes')
  await sign()
  await expect(setup.getByRole('alert')).toContainText('has 32 unused bytes of key, and l_k is 1024')
  await vary(setup, { 'Key length l_k (bytes)': 32, 'Blocks per key n': 2, 'Wrong blocks that Charlie tolerates': 0 })
  await button(setup, 'Distribute keys and sign').click()
  await button(steps, 'Show all').click()
  await expect(steps).toContainText(/message of 10,000,000 bytes.*Hidden.*Bob accepts.*Charlie accepts/s)
  expect(await page.content()).not.toContain(key.toString('hex', 0, 8))
  await button(attacks, 'Play the attack').click()
  await expect(attacks).toContainText('Charlie rejects')

  await page.reload()
  await field(setup, 'Keys').selectOption('ETSI GS QKD 014 key containers')
  await button(setup, 'Short key, expanded').click()
  await sign()
  await expect(setup).toContainText('128 keys, of which 127 unused')
  await expect(setup.getByRole('alert')).toContainText('A key signs once, and 1 key has been used already')
  await expect(steps).toBeHidden()
})

test('Figures 3, 4 and 5 run, and keep their results while another part is open', async ({ extension }) => {
  const page = await extension.open('lab#qds-odds')
  const [odds, sweeps, comparison] = ['Figure 3', 'Figure 4', 'Figure 5'].map((title) => card(page, title))
  await expect(odds.getByRole('img')).toHaveCount(2)
  await vary(odds, {
    'Key lengths (bits)': '4 8',
    'Forgery trials per point': 1000,
    'Blocks per key n': 16,
    'Spoiled blocks e, from 1 to': 4,
  })
  await button(odds, 'Play the attacks').click()
  await expect(odds).toContainText('6 of 6 points agree with their formula')
  await expect(rows(odds, 'Formula against play').nth(4)).toContainText(/16\s*3\s*10%/)
  await expect(rows(odds, 'Formula against play').nth(5)).toContainText(/16\s*4\s*3\.846%/)
  await expectAccessible(page)

  await page.getByRole('link', { name: 'Q-DS speed' }).press('Enter')
  await vary(sweeps, { 'Runs per point': 2 })
  await button(sweeps, 'Run the three sweeps').click()
  await expect(sweeps).toContainText(/Signing 10 MB took [\d.]+ times as long as 1 MB/)
  await expect(sweeps.getByRole('img', { name: /^Time against/ })).toHaveCount(3)
  await expect(rows(sweeps, 'Median times').filter({ hasText: 'Blocks' })).toHaveText([
    /16\s*1,024\s*2,048\s*256/,
    /32\s*1,024\s*4,096\s*256/,
    /64\s*1,024\s*8,192\s*128/,
  ])

  await expect(comparison.getByRole('checkbox', { name: 'RSA-15360' })).not.toBeChecked()
  await vary(comparison, { 'Runs per scheme': 1, 'Time limit per scheme (s)': '0,01' })
  // These sets take up to seconds for one signature.
  for (const box of await comparison.getByRole('checkbox', { name: /(128s|256s|256f)$/ }).all()) await box.uncheck()
  await button(comparison, 'Compare the schemes').click()
  await expect(comparison.getByText('Finished.')).toBeAttached({ timeout: 120_000 })
  const { rows: measured, complete } = JSON.parse(await saved(comparison, 'Export JSON'))
  expect(complete).toBe(true)
  expect(measured.filter(({ keygenMs, signMs, verifyMs }) => keygenMs > 0 && signMs > 0 && verifyMs > 0)).toHaveLength(
    15,
  )
  await expectAccessible(page)

  await page.goBack()
  await expect(odds.getByText('6 of 6 points agree')).toBeVisible()
  expect(extension.errors).toEqual([])
})
