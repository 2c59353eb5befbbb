// Version 2's payments when storage fails, the node lies, or another device gets in between.
import { getAddress, numberToHex, parseEther, parseGwei, zeroHash } from 'viem'
import { describe, expect, it } from 'vitest'
import { readAccount } from '../../core/chain/account.ts'
import { submitOperation } from '../../core/chain/submit.ts'
import { readOperationFile } from '../../core/protocol/operation-file.ts'
import { NO_GETH, onGeth } from '../../tools/testing/geth.ts'
import { deployOddToken } from '../../tools/testing/odd-token.ts'
import { amsterdamChain, PASSWORD, saveBackup, send, testChain } from '../../tools/testing/wallet.ts'
import { slotToFill } from '../accounts/devices.ts'
import { copyOf, pay, recordedWallet, SHOP, signingOf, storageIsFull } from './test/devices.ts'

const nobody = (i) => getAddress(numberToHex(0xabc000 + i, { size: 20 }))
const list = (count) => ({
  kind: 'payMany',
  token: null,
  payees: Array.from({ length: count }, (_, i) => ({ to: nobody(10 + i), amount: 1n })),
})
const refuse = (message) => ({ error: { code: -32602, message } })

async function registered(options = {}) {
  const staged = await recordedWallet(options)
  await staged.user.perform(pay(1n))
  return staged
}

describe('a device store that fails', () => {
  it('leaves ML-DSA to pay and to cancel, and does not stop a restore', async () => {
    const { user, exported, recorder, received } = await registered()
    const { id: previewId } = await user.preview(pay(2n))
    user.durable.fault = storageIsFull
    const [entryId] = (await user.ask('outbox.confirm', { previewId })).entryIds
    expect((await user.until(entryId, 'unsent')).status).toContain('cannot store')
    const { summary } = await user.perform({ kind: 'retry', entryId })
    expect(summary.signing).toMatchObject({ express: false, why: expect.stringContaining('cannot store') })
    const { id } = await exported(pay(4n))
    await user.until(await user.confirm({ kind: 'cancel', entryId: id }), 'cancelled')
    await user.ask('backup.restore', { file: await saveBackup(user), password: PASSWORD })
    user.durable.fault = undefined
    expect(await signingOf(user)).toMatchObject({ express: true })
    expect([recorder.registrations(), await received()]).toEqual([1, 3n])
  })

  it('pays past the record of a newer release, and leaves it as it is', async () => {
    const { user } = await registered()
    for (const record of user.durable.items.values()) record.format = 99
    await user.overview()
    expect((await user.perform(pay(2n))).summary.signing.express).toBe(false)
    expect([...user.durable.items.values()]).toMatchObject([{ format: 99 }])
  })
})

it('can cancel a row whose stored signature is cut short', async () => {
  const { user, exported } = await registered()
  const { id: entryId } = await exported(pay(2n))
  const row = await user.wallet.outbox.get(entryId)
  const signatures = { ...row.operation.signatures, pq: '0x00' }
  await user.wallet.outbox.save({ ...row, operation: { ...row.operation, signatures } })
  await user.until(await user.confirm({ kind: 'cancel', entryId }), 'cancelled')
})

describe("a device's slot", () => {
  it('is not taken from a device that has registered there since the review', async () => {
    const { user, accountId } = await recordedWallet()
    const other = copyOf(user)
    const { id: previewId } = await user.preview(pay(1n))
    await other.perform(pay(2n))
    const [entryId] = (await user.ask('outbox.confirm', { previewId })).entryIds
    expect((await user.until(entryId, 'unsent')).status).toContain('revoke another device')
    await user.perform({ kind: 'retry', entryId })
    expect((await other.ask('devices.list', { accountId })).devices).toMatchObject([{ own: true }, { own: false }])
  })

  it('is still overwritten after a registration was cancelled', async () => {
    const { user, accountId, scope, device, exported } = await registered()
    await user.wallet.devices.retire(scope, await device())
    const { id: entryId } = await exported(pay(2n))
    await user.until(await user.confirm({ kind: 'cancel', entryId }), 'cancelled')
    await user.perform(pay(3n))
    expect((await user.ask('devices.list', { accountId })).devices).toMatchObject([{ slot: 0, own: true }])
  })

  it("is the oldest device's when all eight are filled", () => {
    const devices = [5n, 9n, 3n, 4n, 8n, 7n, 6n, 10n].map((mark) => ({ mark }))
    const fill = () => slotToFill({ state: { devices } }, { device: null })
    expect(fill()).toMatchObject({ slot: 2, evicts: true })
    devices[6] = null
    expect(fill()).toMatchObject({ slot: 6, evicts: false })
  })

  it('is not asked for behind an operation that turns Express off', async () => {
    const { user, client } = await registered()
    await client.setAutomine(false)
    await user.until(await user.confirm({ kind: 'devices', change: { kind: 'close' } }), 'pending')
    const id = await user.confirm(pay(2n))
    await client.setAutomine(true)
    await client.mine({ blocks: 1 })
    await user.until(id, 'done')
  })
})

describe('the repayment', () => {
  it('of Max stays the fee when an open payment goes away during the review', async () => {
    const { user, node, exported } = await registered()
    await exported(pay(2n))
    const entryId = await user.confirm(pay(parseEther('5')))
    node.hook = async ({ method }) => {
      if (method !== 'eth_estimateGas') return
      node.hook = undefined
      await user.ask('outbox.discard', { entryId })
    }
    const { steps, fee } = await user.preview(pay('max'))
    expect(Number(steps[0].signing.repayment) / Number(fee.expected)).toBeCloseTo(1, 0.5)
  })

  it('needs a second yes if the parts of a list together are above the ceiling', async () => {
    const { user, client } = await registered()
    await client.setBlockGasLimit({ gasLimit: 1_000_000n })
    await client.setNextBlockBaseFeePerGas({ baseFeePerGas: parseGwei('18') })
    await client.mine({ blocks: 1 })
    const { steps, warnings } = await user.preview(list(30))
    expect(steps.length).toBeGreaterThan(1)
    for (const { signing } of steps) expect(signing.repayment).toBeLessThan(parseEther('0.02'))
    expect(warnings.map(({ code }) => code)).toContain('high-fee')
  })
})

describe('a node that lies', () => {
  /** Gives the account's state with another epoch. Its storage is answered truly. */
  function withEpoch(keysHash: string, epoch: number) {
    const state = new RegExp(`(${keysHash.slice(2)}.{192}).{64}`)
    return async ({ method }, forward) => {
      const { result } = method === 'eth_call' ? await forward() : {}
      return result && { result: result.replace(state, `$1${numberToHex(epoch, { size: 32 }).slice(2)}`) }
    }
  }

  it('cannot end a payment with one answer about the epoch, whether later or earlier', async () => {
    const { user, node, client, address, exported } = await registered()
    await user.perform({ kind: 'rotate', choice: (await user.overview()).choice, moveGas: true })
    const { keysHash } = await readAccount(client, { address, version: 2 })
    const { id: entryId } = await exported(pay(2n))
    for (const epoch of [2, 0]) {
      node.hook = withEpoch(keysHash, epoch)
      expect((await user.rows())[0]).toMatchObject({ id: entryId, state: 'executable' })
    }
    node.hook = undefined
    const status = BigInt(await client.getStorageAt({ address, slot: '0x0' }))
    await client.setStorageAt({ address, index: 0, value: numberToHex(status + (1n << 48n), { size: 32 }) })
    await client.mine({ blocks: 1 })
    expect((await user.until(entryId, 'expired')).status).toContain('other keys rule')
  })

  it.each([0, 1])('does not get a payment made twice by calling it expired, for %i further tries', async (tries) => {
    const { user, node, client, address, exported, received } = await registered()
    const { id, file } = await exported(pay(2n))
    const status = await client.getStorageAt({ address, slot: '0x0' })
    node.hook = ({ method, params }) => {
      if (method === 'eth_getStorageAt') return { result: status }
      if (method === 'eth_call') params[2] = { [address]: { stateDiff: { [zeroHash]: status } } }
    }
    await client.waitForTransactionReceipt({ hash: await submitOperation(client, await readOperationFile(file)) })
    await client.increaseTime({ seconds: 8 * 86_400 })
    await client.mine({ blocks: 1 })
    user.skip(8 * 86_400_000)
    await user.ask('wallet.unlock', { password: PASSWORD })
    let { id: entryId } = await user.until(id, 'expired')
    if (tries) await user.until((entryId = await user.confirm({ kind: 'retry', entryId })), 'executable')
    node.hook = undefined
    if (tries) await user.until(entryId, 'replaced')
    expect((await user.until(await user.confirm({ kind: 'retry', entryId }), 'unsent')).status).toContain('after all')
    await user.until(id, 'done')
    expect(await received()).toBe(3n)
  })
})

it('gives a Full cancellation of an Express payment enough gas where the node will not estimate it', async () => {
  const { user, node, client, scope, device } = await registered()
  await client.setAutomine(false)
  const entryId = await user.confirm(pay(2n))
  await user.until(entryId, 'pending')
  await user.wallet.devices.retire(scope, await device())
  node.hook = ({ method }) => (method === 'eth_estimateGas' ? refuse('not on this plan') : undefined)
  await user.confirm({ kind: 'cancel', entryId })
  await client.mine({ blocks: 1 })
  await user.until(entryId, 'cancelled')
})

const NODES = {
  refuses: ({ method, params }) => {
    if (method === 'eth_simulateV1') return refuse('the method does not exist')
    if (params.length > 2 && method === 'eth_estimateGas') return refuse('too many arguments, want at most 2')
  },
  ignores: ({ method, params }) => void (method === 'eth_estimateGas' && params.splice(2)),
}

function withoutOverrides(startChain, kind) {
  it(`is enough on a node that ${kind} them`, async () => {
    const { user, node, client, address } = await registered({ chain: await startChain() })
    const token = (await deployOddToken(client, address)).address
    node.hook = NODES[kind]
    const intents = {
      known: pay(1n),
      new: send(1n, nobody(0)),
      message: send(1n, SHOP, { message: 'é'.repeat(1024) }),
      token: send(1n, nobody(1), { token }),
      list: list(20),
    }
    for (const [name, intent] of Object.entries(intents)) {
      const { id: previewId, fee } = await user.preview(intent)
      const { receipt, summary } = await user.until(
        (await user.ask('outbox.confirm', { previewId })).entryIds[0],
        'done',
      )
      const ratio = Number(fee.gas) / Number(receipt.gasUsed)
      expect(summary.signing.express).toBe(true)
      expect.soft(Math.max(ratio, 1 / ratio), `${name}: ${ratio}`).toBeLessThan(1.7)
    }
  })
}

describe("without overrides, under Osaka's rules, the estimate of Express", () =>
  withoutOverrides(testChain, 'ignores'))

describe.skipIf(NO_GETH)(onGeth("without overrides, under Amsterdam's rules, the estimate of Express"), () =>
  withoutOverrides(() => amsterdamChain({ algorithms: ['ML-DSA-65'] }), 'refuses'),
)
