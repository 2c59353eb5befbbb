import fc from 'fast-check'
import { parseEther, parseGwei } from 'viem'
import { expect, it } from 'vitest'
import { speedsFrom } from '../../core/chain/fee-speeds.ts'
import { fundedWallet, send } from '../../tools/testing/wallet.ts'

it('keeps Slow and Fast in order and within bounds of Normal, whatever blocks have tipped', () => {
  const price = fc.bigInt(0n, 10n ** 13n)
  const holds = (baseFee, tip, low, high) => {
    const normal = { type: 'eip1559', tip, maxPrice: 2n * baseFee + tip }
    const { slow, fast } = speedsFrom(normal, { baseFee }, { low, high })
    expect([2n * slow.tip >= tip, slow.tip <= tip, fast.tip >= tip, fast.tip <= 4n * tip]).not.toContain(false)
    expect(slow.maxPrice >= baseFee + slow.tip && slow.maxPrice <= normal.maxPrice).toBe(true)
    expect(fast.maxPrice).toBeGreaterThanOrEqual(normal.maxPrice)
  }
  fc.assert(fc.property(price, price, price, price, holds), { seed: 1 })
})

it.each([1, 2])('sends an account of version %i’s payment at the fee that its review showed', async (version) => {
  const { user, client, accountId } = await fundedWallet({ version })
  const preview = (speed, eth = '1') => user.ask('outbox.preview', { accountId, intent: send(parseEther(eth)), speed })
  async function sent(review) {
    const { entryIds } = await user.ask('outbox.confirm', { previewId: review.id })
    const { hash } = await user.until(entryIds.at(-1), 'done')
    const { maxFeePerGas, maxPriorityFeePerGas } = await client.getTransaction({ hash })
    return { maxPrice: maxFeePerGas, tip: maxPriorityFeePerGas }
  }

  const fast = await preview('fast')
  const { expected, maxPrice, tip } = fast.offer
  expect(expected.slow <= expected.normal && expected.normal < expected.fast).toBe(true)
  expect(await sent(fast)).toEqual({ maxPrice, tip })

  const custom = { maxPrice: parseGwei('3.21'), tip: parseGwei('1.23') }
  expect(await sent(await preview(custom, '2'))).toEqual(custom)

  expect((await preview({ maxPrice: 1n, tip: 0n })).blocker.text).toContain('below the network')
  const slip = await preview({ maxPrice: parseGwei('300'), tip: parseGwei('300') })
  expect(slip.warnings.map(({ text }) => text).join()).toContain('far above')
  await expect(preview({ maxPrice: 1n, tip: 2n })).rejects.toThrow('cannot be higher')
  await expect(preview('warp')).rejects.toThrow('slow, normal or fast')
})
