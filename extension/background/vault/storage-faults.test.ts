import { parseEther } from 'viem'
import { describe, expect, it } from 'vitest'
import { CLASSICAL_CHOICE } from '../../core/protocol/choice.ts'
import { fundedWallet, PASSWORD, saveBackup, send } from '../../tools/testing/wallet.ts'

const stage = () => fundedWallet({ choice: CLASSICAL_CHOICE })
const status = async (user) => (await user.ask('wallet.state')).status

/** Makes writes fail, from the one after the next `allowed` on. */
function fill(area, allowed = 0) {
  area.fault = (method) => {
    if (method === 'set' && allowed-- <= 0) throw new Error('QUOTA_BYTES quota exceeded')
  }
}

describe('L3 auto-lock', () => {
  it('locks by the clock, counts only the user as activity, and still tracks what is pending', async () => {
    const { user, client, accountId } = await stage()
    await user.ask('wallet.setAutoLock', { minutes: 10 })
    await client.setAutomine(false)
    const [pending, queued] = [await user.confirm(send(1n)), await user.confirm(send(2n))]
    await user.until(pending, 'pending')
    user.skip(6 * 60_000)
    user.restart()
    await user.overview()
    expect(await status(user)).toBe('unlocked')
    user.skip(5 * 60_000)
    expect(await status(user)).toBe('locked')
    await expect(user.ask('outbox.preview', { accountId, intent: send() })).rejects.toThrow('locked')

    await client.setAutomine(true)
    await client.mine({ blocks: 1 })
    await user.wallet.tracker.resume()
    expect(await user.ask('outbox.list', { accountId })).toMatchObject([
      { state: 'queued', status: expect.stringContaining('Unlock') },
      { state: 'done' },
    ])
    await user.ask('wallet.unlock', { password: PASSWORD })
    await user.until(queued, 'done')
  })
})

describe('L4 a damaged vault', () => {
  it('is called damaged, is not overwritten, and gives way to a restore', async () => {
    const { user, address } = await stage()
    const file = await saveBackup(user)
    for (const key of ['vault.a', 'vault.b']) user.local.items.set(key, user.local.items.get(key).slice(0, 300))
    const cut = user.local.items.get('vault.a')
    expect(await status(user)).toBe('damaged')
    await expect(user.ask('wallet.unlock', { password: PASSWORD })).rejects.toThrow('damaged')
    await expect(user.ask('backup.restore', { file, password: PASSWORD })).rejects.toThrow('damaged')
    expect(user.local.items.get('vault.a')).toBe(cut)

    await user.ask('wallet.setAside')
    await user.ask('backup.restore', { file, password: PASSWORD })
    expect((await user.account()).address).toBe(address)
  })

  it('is called damaged when storage cannot be read at all', async () => {
    const { user } = await stage()
    user.local.fault = () => {
      throw new Error('IO error')
    }
    expect(await status(user)).toBe('damaged')
  })
})

describe('L5 full storage', () => {
  it('offers no address for an unsaved key, and keeps the old password', async () => {
    const { user } = await stage()
    fill(user.local)
    await expect(user.ask('accounts.create', { name: 'New', choice: CLASSICAL_CHOICE })).rejects.toThrow('full')
    await expect(user.ask('wallet.changePassword', { password: PASSWORD, next: 'another password' })).rejects.toThrow(
      'full',
    )
    await expect(user.confirm(send())).rejects.toThrow('full')
    await user.ask('wallet.lock')
    await user.ask('wallet.unlock', { password: PASSWORD })
    expect((await user.ask('wallet.state')).accounts).toHaveLength(1)
  })

  // The writes of a payment: the request, the signed operation, the signed transaction, the node's answer, the outcome.
  it.each([1, 2, 3, 4])(
    'broadcasts nothing unrecorded when storage fills after write %i, and then pays once',
    async (allowed) => {
      const { user, node } = await stage()
      await user.rows()
      fill(user.local, allowed)
      const id = await user.confirm(send())
      await expect.poll(async () => (await user.rows())[0].status, { timeout: 30_000 }).toContain('storage is full')
      const stored = user.local.items.get(`outbox.${id}`)
      const sent = node.calls('eth_sendRawTransaction').map(({ params }) => params[0])
      expect(sent.length > 0).toBe(allowed >= 3)
      if (allowed === 3) for (const raw of sent) expect(stored).toContain(raw)

      user.local.fault = undefined
      user.restart()
      await user.until(id, 'done')
      expect(await user.overview()).toMatchObject({ balance: parseEther('9'), nonce: 1n })
    },
  )
})
