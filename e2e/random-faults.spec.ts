import { getAddress, keccak256, numberToHex, parseEther } from 'viem'
import { seededRandom } from '../extension/research/random.ts'
import { expect, test } from './support/test.ts'
import { fundedWallet, payment } from './support/wallet.ts'

// `npm run test:faults` makes 100 payments. The seed fixes which request of which payment meets which fault.
const PAYMENTS = Number(process.env.TWOFOLD_PAYMENTS ?? 10)
const SEED = Number(process.env.TWOFOLD_SEED ?? 1)
/** About as many requests as lie between Confirm and the receipt. */
const REQUESTS = 22
const OPEN = ['queued', 'pending', 'executable']

const payeeOf = (i: number) => getAddress(numberToHex(0xabc000 + i, { size: 20 }))

test(`${PAYMENTS} payments under random faults are each paid once or shown as unpaid`, async ({
  extension,
  anvil,
  node,
}) => {
  test.setTimeout(120_000 + PAYMENTS * 30_000)
  const { client } = anvil
  const random = seededRandom(SEED)
  const pick = (count: number) => Math.floor(random() * count)
  const wallet = await fundedWallet(extension, anvil)
  const { feeAddress } = await wallet.overview()
  const patiently = async (ask) => {
    let result
    await expect(async () => void (result = await ask())).toPass({ timeout: 60_000, intervals: [50] })
    return result
  }

  let kills = Promise.resolve()
  const kill = () => (kills = kills.then(() => extension.blank()).then(() => extension.killWorker()))
  const refusal = (message: string) => ({ error: { code: -32000, message } })
  const faults = {
    kill: () => kill().then(() => 'cut'),
    killAfter: (forward) =>
      forward()
        .then(kill)
        .then(() => 'cut'),
    cut: () => 'cut',
    cutAfter: (forward) => forward().then(() => 'cut'),
    gateway: () => ({ status: 502, body: '<html>Bad gateway</html>' }),
    refuse: () => refusal('txpool is full'),
    refuseAfter: (forward) => forward().then(() => refusal('nonce too low')),
  }
  const kinds = Object.values(faults)

  const outcomes: string[] = []
  for (let i = 0; i < PAYMENTS; i++) {
    const { id: previewId } = await patiently(() => wallet.preview(payment(payeeOf(i), BigInt(1000 + i))))
    const due = new Map([0, 1, 2].map(() => [pick(REQUESTS), kinds[pick(kinds.length)]]))
    let atBroadcast = kinds[pick(kinds.length + 2)]
    const remedy = pick(2) === 0 ? 'resend' : 'cancel'
    let seen = 0
    node.hook = ({ method }, forward) => {
      if (method !== 'eth_sendRawTransaction') return due.get(seen++)?.(forward)
      const fault = atBroadcast
      atBroadcast = undefined
      return fault?.(forward)
    }

    // A user whose Confirm was interrupted presses it again.
    const [entryId] = (await patiently(() => extension.ask('outbox.confirm', { previewId }))).entryIds
    const { state } = await patiently(async () => {
      const row = (await wallet.rows()).find(({ id }) => id === entryId)
      if (row.state === 'executable') await wallet.confirm({ kind: remedy, entryId })
      expect(OPEN).not.toContain(row.state)
      return row
    })
    node.hook = undefined
    await kills
    outcomes.push(state)
  }

  let paid = 0n
  for (const [i, state] of outcomes.entries()) {
    const received = await client.getBalance({ address: payeeOf(i) })
    expect(received, `payment ${i} is shown as ${state}`).toBe(state === 'done' ? BigInt(1000 + i) : 0n)
    paid += received
  }
  let fees = 0n
  for (const hash of new Set(node.calls('eth_sendRawTransaction').map(({ params }) => keccak256(params[0])))) {
    const receipt = await client.getTransactionReceipt({ hash }).catch(() => null)
    fees += receipt ? receipt.gasUsed * receipt.effectiveGasPrice : 0n
  }
  expect(await patiently(wallet.overview)).toMatchObject({ balance: parseEther('10') - paid })
  expect(await client.getBalance({ address: feeAddress })).toBe(parseEther('10') - fees)
  const done = outcomes.filter((state) => state === 'done').length
  expect(done).toBeGreaterThan(PAYMENTS / 2)
  console.log(`Seed ${SEED}: ${done} paid once, ${PAYMENTS - done} shown as unpaid.`)
})
