// A user's script, run against the built package. It makes the payments of its plan, and kills itself at the plan's
// step: each change to the store and each transaction that is sent counts as two, one before it and one after.
import { createProvider } from 'twofold'
import { fileStore } from 'twofold/node'
import { createWalletClient, custom, http, publicActions } from 'viem'
import { privateKeyToAccount } from 'viem/accounts'
import { foundry } from 'viem/chains'

const { signer, url, folder, payments, killAt } = JSON.parse(process.env.PLAN)

let steps = 0
function step(name) {
  if (++steps === killAt || name === killAt) process.kill(process.pid, 'SIGKILL')
}

async function counted(name, work) {
  step(`before ${name}`)
  const result = await work()
  step(`after ${name}`)
  return result
}

const files = fileStore(folder)
const store = {
  ...files,
  set: (key, text) => counted('set', () => files.set(key, text)),
  increment: (key) => counted('increment', () => files.increment(key)),
}
const node = http(url)({})
const request = (call) =>
  call.method === 'eth_sendRawTransaction' ? counted('broadcast', () => node.request(call)) : node.request(call)

const payer = privateKeyToAccount(signer.ownerKey)
const provider = await createProvider({ signer, payer, store, transport: custom({ request }) })
const [account] = await provider.request({ method: 'eth_requestAccounts' })
const wallet = createWalletClient({ account, chain: foundry, transport: custom(provider), pollingInterval: 20 })

for (const { id, to } of payments) {
  const { status } = id
    ? await wallet.waitForCallsStatus(await wallet.sendCalls({ id, calls: [{ to, value: 1n }] }))
    : await publicActions(wallet).waitForTransactionReceipt({ hash: await wallet.sendTransaction({ to, value: 1n }) })
  console.log(status)
  step('a receipt')
}
