import { parseEther } from 'viem'
import { expect, onTestFinished } from 'vitest'
import { createWallet } from '../../background/api/handlers/context.ts'
import { createHandlers, respond } from '../../background/api/handlers/router.ts'
import type { MessageName } from '../../background/api/messages.ts'
import { fromJson, toJson } from '../../core/base/json.ts'
import { deployContracts } from '../../core/chain/deploy.ts'
import { connect } from '../../core/chain/node.ts'
import { DEFAULT_CHOICE, isDerivable } from '../../core/protocol/choice.ts'
import { startAnvil } from './anvil.ts'
import { startGeth } from './geth.ts'
import { startProxy } from './proxy.ts'
import { notingUndeclared } from './stored-keys.ts'

export const PASSWORD = 'correct horse battery'
export const PHRASE = 'legal winner thank year wave sausage worth useful legal winner thank yellow'
export const PAYEE = '0x70997970C51812dc3A010C7d01b50e0d17dc79C8'

/** Stands in for `browser.storage`. Set `fault` to make a call fail by throwing from it. */
export function memoryArea() {
  const items = new Map()
  const area = {
    items,
    fault: undefined as ((method: string, argument) => void) | undefined,
    async get(keys) {
      area.fault?.('get', keys)
      return structuredClone(
        Object.fromEntries(
          [keys]
            .flat()
            .filter((key) => items.has(key))
            .map((key) => [key, items.get(key)]),
        ),
      )
    },
    async set(values) {
      area.fault?.('set', values)
      for (const [key, value] of Object.entries(values)) items.set(key, structuredClone(value))
    },
    async remove(keys) {
      area.fault?.('remove', keys)
      for (const key of [keys].flat()) items.delete(key)
    },
  }
  return area
}

/** Stands in for the store of device keys. A `fault` in `committed` strikes after the write, as a worker's death may. */
export function durableArea() {
  const area = {
    items: new Map(),
    fault: undefined as ((method: string, key?: string) => void) | undefined,
    get: async (key) => structuredClone(area.items.get(key)),
    async update(key, change) {
      area.fault?.('update', key)
      area.items.set(key, structuredClone(change(structuredClone(area.items.get(key)))))
      area.fault?.('committed', key)
    },
    async clear() {
      area.fault?.('clear')
      area.items.clear()
    },
  }
  return area
}

/** Anvil behind a fault proxy, for the length of the current test. */
export async function testChain({ deploy = true, ...options } = {}) {
  const anvil = await startAnvil(options)
  const node = await startProxy(anvil.url)
  onTestFinished(() => Promise.all([node.stop(), anvil.stop()]).then(() => {}))
  if (deploy) await deployContracts(anvil.client)
  return { anvil, node, client: anvil.client }
}

/** The same on geth with Amsterdam's rules. */
export async function amsterdamChain({ algorithms = undefined as string[] | undefined } = {}) {
  const geth = await startGeth({ fork: 'amsterdam' })
  const node = await startProxy(geth.url)
  onTestFinished(() => Promise.all([node.stop(), geth.stop()]).then(() => {}))
  await deployContracts(geth.client, { algorithms })
  return { geth, node, client: geth.client }
}

/** The real background in Node, on storage in memory and with a clock that the test can move. Its vault is empty. */
export function emptyWallet() {
  const [local, session, bulk] = [memoryArea(), memoryArea(), memoryArea()]
  const durable = durableArea()
  const undeclared = new Set<string>()
  onTestFinished(() => expect([...undeclared], 'keys that were written without a format').toEqual([]))
  const toolbar = { isWatching: false, needsUser: false }
  let skipped = 0
  const boot = () => {
    const node = { retryDelaysMs: [1, 1] }
    const wallet = createWallet({
      local: notingUndeclared(local, undeclared),
      session: notingUndeclared(session, undeclared),
      bulk: notingUndeclared(bulk, undeclared),
      durable,
      node,
      now: () => Date.now() + skipped,
      progress() {},
      keepWaking() {},
      showRecoveries: (state) => void Object.assign(toolbar, state),
    })
    return { wallet, handlers: createHandlers(wallet) }
  }
  let worker = boot()
  onTestFinished(() => worker.wallet.tracker.stop())

  async function ask(message: MessageName, params?) {
    const response = await respond(worker.handlers, { message, params: toJson(params) })
    if ('error' in response) throw Object.assign(new Error(response.error.message), { name: response.error.name })
    return fromJson<ReturnType<typeof JSON.parse>>(response.result)
  }

  const self = {
    local,
    session,
    bulk,
    durable,
    toolbar,
    ask,
    get wallet() {
      return worker.wallet
    },
    skip: (ms: number) => void (skipped += ms),
    /** Loses all that the worker holds in memory. */
    restart() {
      worker.wallet.tracker.stop()
      worker = boot()
    },
    async use(rpcUrl: string, name = 'Test') {
      const chainId = await connect(rpcUrl).getChainId()
      await ask('networks.save', { name, rpcUrl, chainId })
      await ask('networks.select', { chainId })
    },
    async account() {
      const { accounts, selectedId } = await ask('wallet.state')
      return accounts.find(({ id }) => id === selectedId)
    },
    overview: async () => ask('accounts.overview', { accountId: (await self.account()).id }),
    preview: async (intent, payer?) => ask('outbox.preview', { accountId: (await self.account()).id, intent, payer }),
    /** The selected account's rows after a look at the chain, newest first. */
    async rows() {
      await worker.wallet.tracker.look((await ask('wallet.state')).network.chainId)
      return ask('outbox.list', { accountId: (await self.account()).id })
    },
    /** The row once it is in `state`. */
    async until(id: string, state: string) {
      const row = async () => (await self.rows()).find((candidate) => candidate.id === id)
      await expect.poll(row, { interval: 20, timeout: 30_000 }).toMatchObject({ state, status: expect.any(String) })
      return row()
    },
    /** Previews and confirms. Gives the id of the last entry. */
    async confirm(intent, payer?) {
      const { id, blocker } = await self.preview(intent, payer)
      expect(blocker).toBeNull()
      return (await ask('outbox.confirm', { previewId: id })).entryIds.at(-1)
    },
    /** The same, and waits until it is done. */
    perform: async (intent, payer?) => self.until(await self.confirm(intent, payer), 'done'),
  }
  return self
}

const created = new Map()
/** Well within the auto-lock. */
const CREATED_KEPT_MS = 10 * 60_000

/** An unlocked wallet with no network. Argon2 takes half a second, so the storage of an equal one is copied if it can be. */
async function createdWallet(phrase: string, choice, version: number) {
  const user = emptyWallet()
  const id = toJson([phrase, choice, version])
  const copy = created.get(id)
  if (copy && Date.now() - copy.at < CREATED_KEPT_MS) {
    await Promise.all([user.local.set(copy.local), user.session.set(copy.session)])
    await user.ask('wallet.touch')
    return user
  }
  await user.ask('wallet.create', { password: PASSWORD, phrase, choice, version })
  const [local, session] = [user.local, user.session].map(({ items }) => Object.fromEntries(items))
  if (isDerivable(choice)) created.set(id, { at: Date.now(), local, session })
  return user
}

/** A wallet on a fresh chain, with 10 ETH in its account and 10 on its fee address. */
export async function fundedWallet({
  choice = DEFAULT_CHOICE,
  phrase = PHRASE,
  version = 1,
  chain = undefined,
  ...options
} = {}) {
  const stage = chain ?? (await testChain(options))
  const user = await createdWallet(phrase, choice, version)
  await user.use(stage.node.url)
  if (!(await user.account()).address) await saveBackup(user)
  const { id: accountId, address } = await user.account()
  const { feeAddress } = await user.overview()
  for (const to of [address, feeAddress]) await mined(stage.client, { to, value: parseEther('10') })
  return { ...stage, chain: stage, user, accountId, address, feeAddress }
}

export async function saveBackup(user) {
  const { file, receipt } = await user.ask('backup.export', { password: PASSWORD })
  await user.ask('backup.saved', { receipt })
  return new TextEncoder().encode(file)
}

export async function mined(client, transaction) {
  return client.waitForTransactionReceipt({ hash: await client.sendTransaction({ chain: null, ...transaction }) })
}

export function send(amount: bigint | 'max' = parseEther('1'), to = PAYEE, rest = {}) {
  return { kind: 'send', token: null, to, amount, message: '', ...rest }
}
