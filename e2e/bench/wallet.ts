// `npm run bench:wallet`: how soon the popup is usable, and where the time goes between Confirm and the broadcast.
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { cpus, tmpdir } from 'node:os'
import { join } from 'node:path'
import { numberToHex } from 'viem'
import { emptyCursor } from '../../extension/background/history/cursor.ts'
import { writeRows } from '../../extension/background/history/store.ts'
import { createGuard, sealedArea } from '../../extension/background/vault/guard.ts'
import { createVault } from '../../extension/background/vault/vault.ts'
import { DEFAULT_CHOICE } from '../../extension/core/protocol/choice.ts'
import { summarize } from '../../extension/research/base/statistics.ts'
import { inProject } from '../../extension/tools/build/paths.ts'
import { startAnvil } from '../../extension/tools/testing/anvil.ts'
import { startProxy } from '../../extension/tools/testing/proxy.ts'

const ROUNDS = Number(process.argv[2] ?? 15)
const PAYEE = '0x5aAeb6053F3E94C9b9A09f33669435E7Ef1BeAed'

/** Runs first in both pages, and notes the frame after the one in which the content is there. */
const PROBE = `
  const isUsable = () => location.pathname === '/empty.html'
    ? document.querySelector('p')
    : document.querySelector('nav[aria-label=Actions]') && /\\d/.test(document.querySelector('.balance')?.textContent)
  const observer = new MutationObserver(() => {
    if (!isUsable()) return
    observer.disconnect()
    requestAnimationFrame(() => setTimeout(() => (globalThis.usableAt = performance.timeOrigin + performance.now())))
  })
  observer.observe(document, { childList: true, subtree: true, characterData: true })`

// The peer is an empty page in a copy of the built extension.
const folder = mkdtempSync(join(tmpdir(), 'twofold-bench-'))
cpSync(process.env.TWOFOLD_EXTENSION ?? inProject('dist/chrome'), folder, { recursive: true })
writeFileSync(join(folder, 'probe.js'), PROBE)
writeFileSync(join(folder, 'empty.html'), '<!doctype html><head><title>Empty</title></head><p>Empty</p>')
for (const page of ['empty.html', 'popup/index.html'].map((path) => join(folder, path))) {
  writeFileSync(page, readFileSync(page, 'utf8').replace('<head>', '<head><script src="/probe.js"></script>'))
}
process.env.TWOFOLD_EXTENSION = folder
const { launchExtension } = await import('../support/extension.ts')
const { fundedWallet, payment } = await import('../support/wallet.ts')

/** Stores made-up rows in the history's own format: mining 10,000 payments would only measure Anvil. */
async function fillHistory(extension, accountId: string, count: number) {
  const rows = Array.from({ length: count }, (_, i) => ({
    ...{ id: `${i}.0`, kind: 'sent', hash: numberToHex(i, { size: 32 }), blockNumber: BigInt(i), time: 1.8e9 + i },
    ...{ movements: [{ direction: 'out', party: PAYEE, amount: 1n, token: null }], message: 'rent' },
    ...{ nonce: BigInt(i), verdict: 'valid' },
  }))
  const cursor = { ...emptyCursor(), payees: [PAYEE] }
  const page = await extension.blank()
  const set = (items) =>
    page.evaluate(async (entries) => {
      const opening = indexedDB.open('twofold')
      await new Promise((resolve) => (opening.onsuccess = resolve))
      const transaction = opening.result.transaction('bulk', 'readwrite')
      for (const [key, value] of entries) transaction.objectStore('bulk').put(value, key)
      await new Promise((resolve) => (transaction.oncomplete = resolve))
    }, Object.entries(items))
  const areaOf = (name) => ({
    get: (keys) => page.evaluate(([name, keys]) => chrome.storage[name].get(keys), [name, keys]),
  })
  const vault = createVault({ local: areaOf('local'), session: areaOf('session') })
  await extension.ask('history.page', { accountId }) // It creates the database.
  await writeRows(
    sealedArea({ get: async () => ({}), set }, createGuard(vault)),
    { chainId: 31337, accountId },
    cursor,
    { fromBlock: 0n, toBlock: BigInt(count) },
    rows,
  )
  const { next } = await extension.ask('history.page', { accountId })
  if (count > 100 && !next) throw new Error('The wallet does not see the stored history.')
}

async function stage(accounts: number, historyRows: number) {
  const anvil = await startAnvil()
  const node = await startProxy(anvil.url)
  const extension = await launchExtension({ node })
  const wallet = await fundedWallet(extension, anvil)
  for (let i = 2; i <= accounts; i++)
    await extension.ask('accounts.create', { name: `Account ${i}`, choice: DEFAULT_CHOICE })
  await extension.ask('accounts.select', { accountId: wallet.accountId })
  await wallet.perform(payment(PAYEE, 1n))
  await wallet.overview()
  await fillHistory(extension, wallet.accountId, historyRows)
  return { extension, node, wallet, stop: () => Promise.all([extension.close(), node.stop(), anvil.stop()]) }
}

/** From asking the browser for the page until the frame after its content is there. */
async function timeToUsable({ extension }, path: string, cold: boolean): Promise<number> {
  await (cold ? extension.ask('wallet.state').then(extension.killWorker) : extension.ask('wallet.state'))
  await new Promise((resolve) => setTimeout(resolve, 300))
  const opened = extension.context.waitForEvent('page')
  const askedAt = await (
    await extension.blank()
  ).evaluate((url) => {
    void chrome.tabs.create({ url })
    return performance.timeOrigin + performance.now()
  }, extension.url(path))
  const page = await opened
  await page.waitForFunction(() => 'usableAt' in globalThis, null, { polling: 200 })
  const usableAt = await page.evaluate(() => globalThis.usableAt)
  await page.close()
  return usableAt - askedAt
}

const STAGES = [
  'Record the request',
  'Check the chain again, sign and self-check',
  'Trial run, sign the transaction',
  'Broadcast',
]

/** Each stage ends with a write to storage, and the last when the node has the transaction. */
async function confirmStages({ extension, node, wallet }, cold: boolean): Promise<number[]> {
  const { id: previewId } = await wallet.preview(payment(PAYEE, 1n))
  if (cold) await extension.killWorker()
  const page = await extension.blank()
  const arrived = new Promise<number>((resolve) => {
    node.hook = ({ method }) => void (method === 'eth_sendRawTransaction' && resolve(Date.now()))
  })
  const times = await page.evaluate(
    (id) =>
      new Promise<number[]>((resolve) => {
        const times = [Date.now()]
        chrome.storage.local.onChanged.addListener((changes) => {
          if (changes[`outbox.${id}.0`] && times.push(Date.now()) === 4) resolve([...times])
        })
        void chrome.runtime.sendMessage({ message: 'outbox.confirm', params: JSON.stringify({ previewId: id }) })
      }),
    previewId,
  )
  times.push(await arrived)
  await wallet.until(`${previewId}.0`, 'done')
  return [...STAGES.map((_, i) => times[i + 1] - times[i]), times[4] - times[0]]
}

const median = (values: number[]) => summarize(values).median
const ms = (values: number[]) => `${median(values).toFixed(0)} ms`
const ratio = (values: number[], base: number[]) => `${(median(values) / median(base)).toFixed(2)}×`

const small = await stage(1, 10)
const large = await stage(50, 10_000)
try {
  console.log(`${cpus()[0].model}, ${cpus().length} cores; medians of ${ROUNDS} interleaved rounds.\n`)
  console.log('| Background | Empty page | Popup | Ratio | 50 accounts, 10,000 rows | Ratio to the small wallet |')
  console.log('| --- | --: | --: | --: | --: | --: |')
  for (const cold of [false, true]) {
    const [empty, few, many] = [[], [], []]
    for (let round = 0; round < ROUNDS; round++) {
      empty.push(await timeToUsable(small, 'empty.html', cold))
      few.push(await timeToUsable(small, 'popup', cold))
      many.push(await timeToUsable(large, 'popup', cold))
    }
    console.log(
      `| ${[cold ? 'Cold' : 'Warm', ms(empty), ms(few), ratio(few, empty), ms(many), ratio(many, few)].join(' | ')} |`,
    )
  }

  const [warm, cold] = [[], []]
  for (let round = 0; round < ROUNDS; round++) {
    warm.push(await confirmStages(small, false))
    cold.push(await confirmStages(small, true))
  }
  console.log('\n| From Confirm to the node | Warm | Cold |\n| --- | --: | --: |')
  for (const [i, name] of [...STAGES, 'In all'].entries()) {
    console.log(`| ${name} | ${ms(warm.map((times) => times[i]))} | ${ms(cold.map((times) => times[i]))} |`)
  }
} finally {
  await Promise.all([small.stop(), large.stop()])
  rmSync(folder, { recursive: true })
}
