import { afterEach, expect, it, vi } from 'vitest'
import { serveJob } from './protocol.ts'

afterEach(() => vi.restoreAllMocks())

async function served(job, name = 'job') {
  const messages = []
  await serveJob({ job }, { name, input: 21 }, (message) => messages.push(message))
  return messages
}

it('posts every row and the result, but thins out progress', async () => {
  let step = 0
  vi.spyOn(performance, 'now').mockImplementation(() => step)
  const messages = await served((input, report) => {
    for (; step < 250; step++) report.progress({ done: step, total: 250, label: step < 240 ? 'A' : 'B' })
    report.row('first')
    report.row('second')
    return 2 * input
  })
  expect(messages.map(({ progress, row, result }) => progress?.done ?? row ?? result)).toEqual([
    0,
    100,
    200,
    240,
    'first',
    'second',
    42,
  ])
})

it('posts the message of an error, and runs only the table’s own jobs', async () => {
  expect(await served(() => Promise.reject(new Error('Too many.')))).toEqual([{ type: 'error', message: 'Too many.' }])
  expect(await served(() => 1, 'toString')).toEqual([{ type: 'error', message: 'There is no job named “toString”.' }])
})
