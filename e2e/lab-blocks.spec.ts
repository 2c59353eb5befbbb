import Papa from 'papaparse'
import { simulateBlocks } from '../extension/research/blocks/index.ts'
import { choose, download, runToEnd } from './bench/page.ts'
import { button, card, expectAccessible, field, file, rows, saved, vary } from './lab/page.ts'
import { expect, test } from './support/test.ts'

test('one click reproduces Table 5, and the export repeats it', async ({ extension }) => {
  const page = await extension.open('lab')
  const blocks = card(page, 'Time to verify a block')
  await button(blocks, 'Simulate the blocks').click()
  await expect(blocks).toContainText('96 of 96 means are within 3%')
  await expect(rows(blocks, 'Bitcoin').first()).toContainText(
    /P-256\s+1,4\d\d\.\d\d ± \d\d\.\d\d\s*paper 1,489\.98 ± 27\.62/,
  )

  const { data } = Papa.parse(await saved(blocks, 'Export CSV'), { header: true, skipEmptyLines: true })
  const { plan } = JSON.parse(await saved(blocks, 'Export JSON'))
  expect(data).toHaveLength(96)
  for (const [index, { blockMs }] of simulateBlocks(plan).entries()) {
    expect(Number(data[index]['Block mean (ms)'])).toBeCloseTo(blockMs.mean, 3)
  }

  await vary(blocks, { Repetitions: 'many' })
  await button(blocks, 'Simulate the blocks').click()
  await expect(blocks.getByRole('alert')).toHaveText([
    'Enter a whole number.',
    /Repetitions must be a whole number from 2/,
  ])

  await vary(blocks, { Repetitions: '100,000' })
  await button(blocks, 'Simulate the blocks').click()
  await expect(blocks.getByRole('progressbar')).toHaveAttribute('value', /^0\.\d/)
  await button(blocks, 'Cancel').click()
  await expect(blocks).toContainText('Cancelled.')
  await button(blocks, 'Restore the defaults').click()
  await expect(field(blocks, 'Repetitions')).toHaveValue('1000')
  expect(extension.errors).toEqual([])
})

test('times come from this browser’s benchmark or from an exported one, and signatures take up space', async ({
  extension,
}) => {
  const page = await extension.open('lab')
  const [blocks, throughput] = [card(page, 'Time to verify a block'), card(page, 'Past the paper')]
  await field(blocks, 'Verification times').selectOption('This browser')
  await expect(blocks).toContainText('This browser has no times yet')

  const bench = await extension.open('bench')
  await choose(bench, 'custom', { schemes: ['ECDSA', 'ML-DSA-44'], warmups: 0, runs: 5 })
  await runToEnd(bench)
  const exported = await download(bench, 'JSON')
  await bench.close()

  await expect(blocks).toContainText('Using 2 schemes from your benchmark')
  await button(blocks, 'Simulate the blocks').click()
  await expect(rows(blocks, 'Ethereum')).toHaveText([/^ECDSA\s+[\d.,]+ ±/, /^ML-DSA-44\s+[\d.,]+ ±/])

  await field(blocks, 'Verification times').selectOption('A run from another device')
  await field(blocks, 'Exported run').setInputFiles(file('run.json', exported.subarray(0, 200)))
  await expect(blocks.getByRole('alert')).toContainText('cut short')
  await field(blocks, 'Exported run').setInputFiles(file('run.json', exported))
  await expect(blocks).toContainText('Using 2 schemes measured on')
  await button(throughput, 'Simulate the throughput').click()
  await expect(rows(throughput, 'Throughput of Bitcoin').last()).toContainText(
    /ML-DSA-44\s*2,420\s*1,312\s*237\s*0\.39\d\s*block space/,
  )
  await expect(throughput.getByRole('img', { name: /^Transactions per (block|second)/ })).toHaveCount(2)
  await expectAccessible(page)
})

test('a result goes when its inputs change', async ({ extension }) => {
  const page = await extension.open('lab')
  const blocks = card(page, 'Time to verify a block')
  await button(blocks, 'Simulate the blocks').click()
  await expect(blocks).toContainText('96 of 96 means are within 3%')
  await field(blocks, 'Verification times').selectOption('This browser')
  await expect(blocks).not.toContainText('means are within')
})
