// The fee of a review comes from the node, under any fork's prices.
import { getAddress, numberToHex, parseEther, parseGwei, parseTransaction, toFunctionSelector } from 'viem'
import { describe, expect, it } from 'vitest'
import { choiceId, CLASSICAL_CHOICE, DEFAULT_CHOICE } from '../../core/protocol/choice.ts'
import { NO_GETH, onGeth } from '../../tools/testing/geth.ts'
import { deployOddToken } from '../../tools/testing/odd-token.ts'
import { amsterdamChain, fundedWallet, mined, PAYEE, send, testChain } from '../../tools/testing/wallet.ts'

const ANCHORED = { protection: 'anchored', algorithm: 'ML-DSA-44', mode: 'hybrid' }
const nobody = (i) => getAddress(numberToHex(0xabc000 + i, { size: 20 }))
const list = (count, first) => ({
  kind: 'payMany',
  token: null,
  payees: Array.from({ length: count }, (_, i) => ({ to: nobody(first + i), amount: 1n })),
})
const refuse = (message) => ({ error: { code: -32602, message } })

const NODES = {
  'a full node': undefined,
  'a node without overrides or eth_simulateV1': ({ method, params }) => {
    if (method === 'eth_simulateV1') return refuse('the method does not exist')
    if (params.length > 2 && method === 'eth_estimateGas') return refuse('too many arguments, want at most 2')
  },
  'a node that ignores overrides': ({ method, params }) => void (method === 'eth_estimateGas' && params.splice(2)),
}

/** Performs an intent, and gives the gas that the review expected over the gas that it took. */
async function accuracy(user, intent) {
  const { id, fee, blocker } = await user.preview(intent)
  expect(blocker).toBeNull()
  const { receipt } = await user.until((await user.ask('outbox.confirm', { previewId: id })).entryIds[0], 'done')
  expect(receipt.fee).toBeLessThanOrEqual(fee.maximum)
  return Number(fee.gas) / Number(receipt.gasUsed)
}

function estimates(startChain) {
  it.each([
    ['Enforced', 'a full node', DEFAULT_CHOICE, 1.1],
    ['Anchored', 'a full node', ANCHORED, 1.25],
    ['Classical', 'a full node', CLASSICAL_CHOICE, 1.3],
    ['Enforced', 'a node without overrides or eth_simulateV1', DEFAULT_CHOICE, 1.2],
    ['Classical', 'a node that ignores overrides', CLASSICAL_CHOICE, 1.6],
  ])('for %s keys holds on %s', async (_, kind, choice, tolerance) => {
    const { user, node, client, address } = await fundedWallet({ choice, chain: await startChain() })
    const token = (await deployOddToken(client, address)).address
    node.hook = NODES[kind]
    const intents = [
      send(1n, nobody(0), { token }),
      send(1n, nobody(1)),
      send(1n, nobody(1), { message: 'é'.repeat(1024) }),
      list(5, 10),
      { kind: 'deposit', amount: 1n },
      { kind: 'rotate', choice, moveGas: false },
    ]
    for (const intent of intents) {
      const ratio = await accuracy(user, intent)
      expect.soft(Math.max(ratio, 1 / ratio), `${intent.kind}: ${ratio}`).toBeLessThan(tolerance)
    }
  })

  it('of the cost table is that of a later payment, and a first deposit is estimated with its value', async () => {
    const { user, client } = await fundedWallet({ chain: await startChain() })
    await mined(client, { to: PAYEE, value: 1n })
    expect(await accuracy(user, send(1n))).toBeCloseTo(1, 1)
    const { receipt } = await user.perform(send(1n))
    const { gas } = (await user.ask('accounts.transferCosts'))[choiceId(DEFAULT_CHOICE)]
    expect(Number(gas) / Number(receipt.gasUsed)).toBeCloseTo(1, 1)

    await user.ask('accounts.create', { name: 'Empty', choice: DEFAULT_CHOICE })
    await mined(client, { to: (await user.overview()).feeAddress, value: parseEther('1') })
    expect(await accuracy(user, { kind: 'deposit', amount: 'max' })).toBeCloseTo(1, 1)
  })
}

describe("under Osaka's rules, the estimate", () => estimates(testChain))

describe.skipIf(NO_GETH)(onGeth("under Amsterdam's rules, the estimate"), () => {
  const startChain = () => amsterdamChain({ algorithms: ['ML-DSA-65'] })
  estimates(startChain)

  it('lets one transaction pay for more state than 2^24 gas, and splits what the node cannot try', async () => {
    const { user, client } = await fundedWallet({ chain: await startChain() })
    expect((await user.preview(list(150, 0))).steps).toHaveLength(1)
    await user.perform(list(500, 0))
    expect((await user.rows()).map(({ receipt }) => receipt.gasUsed > 2n ** 24n)).toEqual([true, true, true])
    expect(await client.getBalance({ address: nobody(499) })).toBe(1n)
  })
})

it('asks again when the real operation takes more gas than was confirmed', async () => {
  const { user, node, client } = await fundedWallet({ choice: CLASSICAL_CHOICE })
  const { id, fee } = await user.preview(send())
  await client.setCode({ address: PAYEE, bytecode: '0x6001600155600160025560016003550000' }) // Fills three slots.
  const [entryId] = (await user.ask('outbox.confirm', { previewId: id })).entryIds
  expect(await user.until(entryId, 'executable')).toMatchObject({
    status: expect.stringMatching(/no fee was spent.*now takes [\d,]+ gas, and you approved/),
    actions: ['resend', 'cancel'],
  })
  expect(node.calls('eth_sendRawTransaction')).toEqual([])
  expect((await user.preview({ kind: 'resend', entryId })).fee.maximum).toBeGreaterThan(fee.maximum)
  await user.perform({ kind: 'resend', entryId })
})

describe('on a rollup', () => {
  const OP_ORACLE = '0x420000000000000000000000000000000000000F'
  // Answers getOperatorFee(gas) with a gwei for each unit of gas, and anything else with 0.
  const selector = toFunctionSelector('getOperatorFee(uint256)').slice(2)
  const OPERATOR_ORACLE = `0x5f3560e01c63${selector}14600435633b9aca0002025f5260205ff3`

  it("includes OP's operator fee, before and after, and says that a large operation may be held back", async () => {
    const { user, node, client } = await fundedWallet()
    await client.setCode({ address: OP_ORACLE, bytecode: OPERATOR_ORACLE })
    const { fee, warnings } = await user.preview(send())
    expect(fee.operator).toBe(fee.gas * parseGwei('1'))
    expect(warnings.map(({ code }) => code)).toContain('throttled')
    expect((await user.preview({ kind: 'deposit', amount: 1n })).warnings).toEqual([])

    const isthmus = { l1Fee: '0x7', operatorFeeScalar: numberToHex(3_000_000), operatorFeeConstant: '0x5' }
    for (const [fields, perGas] of [
      [isthmus, 3n],
      [{ ...isthmus, daFootprintGasScalar: '0x190' }, 300_000_000n],
    ]) {
      node.hook = async ({ method }, forward) => {
        const { result } = method === 'eth_getTransactionReceipt' ? await forward() : {}
        return result ? { result: { ...result, ...fields } } : undefined
      }
      const { receipt } = await user.perform(send())
      expect(receipt.fee).toBe(receipt.gasUsed * (receipt.gasPrice + perGas) + 12n)
    }
    const { gas, maxFeePerGas } = parseTransaction(node.calls('eth_sendRawTransaction')[0].params[0])
    expect(Number(fee.maximum) / Number(gas * (maxFeePerGas + parseGwei('1')))).toBeCloseTo(1, 1)
  })

  it("keeps to Arbitrum's 95,000 bytes", async () => {
    const choice = { ...DEFAULT_CHOICE, algorithm: 'ML-DSA-87' }
    const { user, node, client } = await fundedWallet({ choice })
    await client.setCode({ address: numberToHex(0x64, { size: 20 }), bytecode: '0xfe' })
    await client.setCode({ address: numberToHex(0xc8, { size: 20 }), bytecode: '0x60605ff3' })
    expect((await user.preview({ kind: 'rotate', choice, moveGas: false })).blocker).toMatchObject({
      code: 'too-large',
      text: expect.stringContaining('bytes'),
    })
    await user.perform(list(250, 0))
    const sizes = node.calls('eth_sendRawTransaction').map(({ params }) => params[0].length / 2 - 1)
    expect(sizes).toHaveLength(2)
    expect(Math.max(...sizes)).toBeLessThanOrEqual(95_000)
  })
})
