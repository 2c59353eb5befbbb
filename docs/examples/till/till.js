// Waits until each order is paid in ETH, with the order's name as the message. See ../../library.md#two-examples.
import { existsSync, readFileSync, renameSync, writeFileSync } from 'node:fs'
import { formatAmount, parseAmount, watchPayments } from 'twofold'
import { createPublicClient, http } from 'viem'

const [chainId, payee, ordersFile] = process.argv.slice(2)
const { TWOFOLD_RPC, TILL_STATE = 'till-state.json', CONFIRMATIONS = '3' } = process.env
if (!ordersFile || !TWOFOLD_RPC) {
  console.error('Set TWOFOLD_RPC, then run: node till.js <chain id> <your address> <orders.json>')
  process.exit(2)
}

const readJson = (file) => JSON.parse(readFileSync(file, 'utf8'))

/** The cursor and what it has shown are stored together, so a restart neither skips nor repeats a payment. */
function save(cursor, paid) {
  writeFileSync(`${TILL_STATE}.new`, JSON.stringify({ cursor, paid: [...paid] }), { flush: true })
  renameSync(`${TILL_STATE}.new`, TILL_STATE)
}

async function main() {
  const prices = new Map(Object.entries(readJson(ordersFile)).map(([order, price]) => [order, parseAmount(`${price}`)]))
  const state = existsSync(TILL_STATE) ? readJson(TILL_STATE) : { cursor: null, paid: [] }
  /** By order, the id of its payment. */
  const paid = new Map(state.paid)
  const client = createPublicClient({ transport: http(TWOFOLD_RPC) })
  const terms = { chainId: Number(chainId), payee, confirmations: Number(CONFIRMATIONS), pollingInterval: 1000 }
  let isOpen = false

  for await (const update of watchPayments(client, { ...terms, cursor: state.cursor })) {
    const news = [...update.refused, ...update.unknown].map(({ summary }) => `Not counted: ${summary}`)
    for (const [order, id] of paid) {
      if (!update.reorged.some((payment) => payment.id === id)) continue
      paid.delete(order)
      news.push(`Undone by a reorg: ${order}`)
    }
    for (const { id, amount, message, payer } of update.received) {
      const order = message?.trim()
      const fits = prices.has(order) && !paid.has(order) && amount >= prices.get(order)
      if (fits) paid.set(order, id)
      // The message is a stranger's text, so it is printed only if it is an order's name.
      news.push(fits ? `Paid: ${order}` : `${formatAmount(amount)} ETH from ${payer} pays no open order.`)
    }
    save(update.cursor, paid)
    for (const line of news) console.log(line)
    if (update.problem) console.error(update.problem)

    const open = [...prices].filter(([order]) => !paid.has(order))
    if (open.length === 0) return console.log('All orders are paid.')
    if (isOpen || update.problem) continue
    isOpen = true
    for (const [order, price] of open) {
      console.log(`Waiting for ethereum:${payee}@${chainId}?value=${price} with the message “${order}”`)
    }
  }
}

try {
  await main()
} catch (error) {
  console.error(error.message)
  process.exitCode = 1
}
