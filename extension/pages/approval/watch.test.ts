import { afterEach, beforeEach, expect, test, vi } from 'vitest'
import { EAGER_MS, LOOK_MS, SLOW_MS, watchBlocked } from './watch.ts'

beforeEach(() => void vi.useFakeTimers())
afterEach(() => void vi.useRealTimers())

function watched() {
  const world = { blocked: true, own: 'empty', block: 1n }
  const look = vi.fn(async () => ({ own: world.own, block: world.block }))
  const read = vi.fn(async () => true)
  return { world, look, read, stop: watchBlocked({ isBlocked: () => world.blocked, look, read }) }
}

test('a change of the account is reviewed at the next look, and mere blocks only now and then', async () => {
  const { world, read } = watched()
  await vi.advanceTimersByTimeAsync(2 * SLOW_MS)
  expect(read).toHaveBeenCalledTimes(1)
  world.own = 'refilled'
  await vi.advanceTimersByTimeAsync(LOOK_MS)
  expect(read).toHaveBeenCalledTimes(2)
  for (let time = 0; time < SLOW_MS; time += LOOK_MS) {
    world.block++
    await vi.advanceTimersByTimeAsync(LOOK_MS)
  }
  expect(read).toHaveBeenCalledTimes(3)
})

test('a review that can be confirmed is never replaced, even if a look was under way', async () => {
  const { world, look, read } = watched()
  look.mockImplementation(async () => ((world.blocked = false), { own: 'refilled', block: 2n }))
  await vi.advanceTimersByTimeAsync(2 * SLOW_MS)
  expect([look.mock.calls.length, read.mock.calls.length]).toEqual([1, 0])
})

test('it slows down after a failure and in a forgotten window, and ends when told', async () => {
  const { look, read, stop } = watched()
  read.mockResolvedValueOnce(false)
  await vi.advanceTimersByTimeAsync(SLOW_MS)
  expect(look).toHaveBeenCalledTimes(1)
  await vi.advanceTimersByTimeAsync(EAGER_MS)
  expect(read).toHaveBeenCalledTimes(2)
  look.mockClear()
  await vi.advanceTimersByTimeAsync(2 * SLOW_MS)
  stop()
  await vi.advanceTimersByTimeAsync(2 * SLOW_MS)
  expect(look).toHaveBeenCalledTimes(2)
})
