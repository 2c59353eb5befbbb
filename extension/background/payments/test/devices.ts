import { getAddress } from 'viem'
import { expect, onTestFinished } from 'vitest'
import { recordLeaves } from '../../../tools/testing/leaves.ts'
import { emptyWallet, fundedWallet, send } from '../../../tools/testing/wallet.ts'

export const SHOP = getAddress(`0x${'5a'.repeat(20)}`)
export const pay = (amount: bigint | 'max') => send(amount, SHOP)
export const signingOf = async (user, intent = pay(1n)) => (await user.preview(intent)).steps[0].signing

const AREAS = ['local', 'session', 'bulk', 'durable']

export function snapshotOf(user, areas = AREAS) {
  return Object.fromEntries(areas.map((area) => [area, structuredClone(user[area].items)]))
}

export function putBack(user, snapshot) {
  for (const [area, items] of Object.entries<Map<string, unknown>>(snapshot)) {
    user[area].items.clear()
    for (const [key, value] of structuredClone(items)) user[area].items.set(key, value)
  }
  user.restart()
  return user
}

/** Another browser with a copy of the profile. Without `durable`, it is another device of the same phrase. */
export const copyOf = (user, areas = AREAS) => putBack(emptyWallet(), snapshotOf(user, areas))

/** A version 2 wallet whose signatures are recorded. When the test ends, none may have been repeated. */
export async function recordedWallet({ repeats = [] as unknown[], ...options } = {}) {
  const staged = await fundedWallet({ version: 2, ...options })
  const { user, node, client, address, feeAddress } = staged
  const recorder = recordLeaves(node, feeAddress)
  const scope = { account: address, chainId: await client.getChainId() }
  onTestFinished(() => expect(recorder.repeats()).toEqual(repeats))

  /** Saves the files of a row, as the user would. */
  async function saveFiles(entryId: string, from = user) {
    const { file, cancellation } = await from.ask('outbox.signed', { entryId })
    for (const saved of [file, cancellation]) if (saved) await recorder.noteFile(saved)
    return { file, cancellation }
  }

  return {
    ...staged,
    recorder,
    scope,
    saveFiles,
    device: (of = user) => of.wallet.devices.get(scope),
    received: () => client.getBalance({ address: SHOP }),
    async exported(intent, from = user) {
      const { id } = await from.until(await from.confirm(intent, 'export'), 'executable')
      return { id, ...(await saveFiles(id, from)) }
    },
  }
}

/**
 * Runs `action` and kills the worker once it has made `steps` writes and requests: from then on none has any effect. A
 * new worker follows. False if the action was over before that.
 */
export async function killedAfter(steps: number, { user, node, scope }, action: () => Promise<unknown>) {
  let left = steps
  const isDead = () => --left < 0
  const fault = (method: string) => {
    if (!['get', 'committed'].includes(method) && isDead()) throw new Error('The worker is dead.')
  }
  for (const area of AREAS) user[area].fault = fault
  node.hook = () => (isDead() ? 'cut' : undefined)
  await action().catch((error) => (left < 0 ? undefined : Promise.reject(error)))
  user.wallet.tracker.stop()
  await user.wallet.tracker.exclusive(scope.chainId, async () => {})
  for (const area of AREAS) user[area].fault = undefined
  node.hook = undefined
  user.restart()
  return left < 0
}

/** Uses up leaves as a worker does that dies between reserving one and signing. */
export async function skipLeaves({ user, scope, device }, count: number) {
  const signer = user.wallet.devices.signer(scope, await device())
  user.durable.fault = (method) => {
    if (method === 'committed') throw new Error('The worker is dead.')
  }
  for (let i = 0; i < count; i++) await signer.sign(`0x${'00'.repeat(32)}`, { unique: true }).catch(() => {})
  user.durable.fault = undefined
}

export function storageIsFull(method: string) {
  if (['set', 'update', 'clear'].includes(method)) throw new Error('QuotaExceededError')
}
