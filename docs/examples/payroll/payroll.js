// Pays a list of payees once per period, however often it is run or killed. See ../../library.md#two-examples.
import { readFileSync } from 'node:fs'
import { homedir } from 'node:os'
import { join } from 'node:path'
import { createProvider, deriveKeys, formatAmount, parseAddress, parsePayees, parsePrivateKey } from 'twofold'
import { fileStore } from 'twofold/node'
import { createWalletClient, custom, defineChain, erc20Abi, http, publicActions } from 'viem'
import { privateKeyToAccount } from 'viem/accounts'

/** Few enough for one transaction. Each part is paid whole or not at all. */
const PART = 100

const [file, period, tokenAddress] = process.argv.slice(2)
const { PHRASE, PAYER_KEY, TWOFOLD_RPC, PAYROLL_STORE = join(homedir(), '.twofold-payroll') } = process.env
if (!file || !period?.trim() || !PHRASE || !TWOFOLD_RPC) {
  console.error('Set PHRASE and TWOFOLD_RPC, then run: node payroll.js <payees.csv> <period> [token address]')
  process.exit(2)
}

async function connect() {
  const signer = await deriveKeys(PHRASE, { version: 2 })
  const provider = await createProvider({
    signer,
    payer: privateKeyToAccount(PAYER_KEY ? parsePrivateKey(PAYER_KEY) : signer.ownerKey),
    transport: http(TWOFOLD_RPC),
    store: fileStore(PAYROLL_STORE),
  })
  provider.on('message', ({ type, data }) => {
    console.log(type === 'recognised' ? `“${data.id}” was sent by an earlier run.` : `Note: ${data.text}`)
  })
  const [account] = await provider.request({ method: 'eth_requestAccounts' })
  const chain = defineChain({ id: Number(await provider.request({ method: 'eth_chainId' })) })
  return createWalletClient({ account, chain, transport: custom(provider), pollingInterval: 1000 }).extend(
    publicActions,
  )
}

async function assetOf(wallet) {
  if (!tokenAddress) return { symbol: 'ETH', decimals: 18 }
  const token = parseAddress(tokenAddress)
  const read = (functionName) => wallet.readContract({ address: token, abi: erc20Abi, functionName })
  return { token, symbol: await read('symbol'), decimals: await read('decimals') }
}

async function main() {
  const wallet = await connect()
  console.log(`Paying from ${wallet.account.address}`)
  const { token, ...asset } = await assetOf(wallet)
  const payees = parsePayees(readFileSync(file), { token, ...asset })
  const stray = payees.find(({ chainId }) => chainId !== null && chainId !== wallet.chain.id)
  if (stray)
    throw new Error(`Line ${stray.line} is for chain ${stray.chainId}, but the node serves ${wallet.chain.id}.`)

  for (let start = 0; start < payees.length; start += PART) {
    const part = payees.slice(start, start + PART)
    const calls = part.map(({ to, amount }) =>
      token ? { to: token, abi: erc20Abi, functionName: 'transfer', args: [to, amount] } : { to, value: amount },
    )
    // The id is what makes it safe to run again: the provider pays an id once, and refuses other calls under it.
    const id = `payroll ${period.trim()}, part ${start / PART + 1}`
    await wallet.sendCalls({ id, calls })
    const { status, statusCode, receipts } = await wallet.waitForCallsStatus({ id, timeout: 30 * 60_000 })
    if (status !== 'success') throw new Error(`“${id}” did not go through (status ${statusCode}).`)
    const total = formatAmount(
      part.reduce((sum, { amount }) => sum + amount, 0n),
      asset.decimals,
    )
    console.log(`Paid: ${total} ${asset.symbol} to ${part.length} payees, in ${receipts[0].transactionHash}`)
  }
}

try {
  await main()
} catch (error) {
  console.error(error.details ?? error.message)
  process.exitCode = 1
}
