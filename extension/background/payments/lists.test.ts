import { getAddress, parseEther } from 'viem'
import { expect, it } from 'vitest'
import { CLASSICAL_CHOICE } from '../../core/protocol/choice.ts'
import { deployOddToken } from '../../tools/testing/odd-token.ts'
import { fundedWallet, PAYEE, send } from '../../tools/testing/wallet.ts'

const stage = () => fundedWallet({ choice: CLASSICAL_CHOICE })
const payee = (i) => getAddress(`0x${(0x1000 + i).toString(16).padStart(40, '0')}`)
const list = (payees) => ({ kind: 'payMany', token: null, payees })
const warningsOf = ({ warnings }) => warnings.map(({ text }) => text).join('\n')
const amountOf = ({ steps }) => steps[0].payments[0].amount

it('keeps the names of a list, and warns of repeated payees and of zeros', async () => {
  const { user } = await stage()
  const ann = { to: payee(1), amount: 5n, name: 'Ann' }
  const preview = await user.preview(list([ann, { to: payee(2), amount: 0n, name: 'b'.repeat(9000) }, ann]))
  expect(preview.blocker).toBeNull()
  expect(preview.steps[0].payments.map(({ name }) => name)).toEqual(['Ann', `${'b'.repeat(63)}…`, 'Ann'])
  expect(warningsOf(preview)).toContain(`repeats a payee: payments 1, 3 go to ${payee(1)}, “Ann”.`)
  expect(warningsOf(preview)).toContain(`zero in payment 2 to ${payee(2)}`)
  expect(warningsOf(await user.preview(list([ann])))).not.toMatch(/repeats|zero/)
})

it('names a failing payee by its place in the whole list, also in a later part', async () => {
  const { user, client, address } = await stage()
  await user.perform(send())
  // It reverts unless the caller is the transaction's sender, so only the estimate of its own part finds it.
  await client.setCode({ address: payee(9), bytecode: '0x3233146009575f5ffd5b00' })
  await client.setBlockGasLimit({ gasLimit: 3_000_000n })
  await client.mine({ blocks: 1 })
  const payees = Array.from({ length: 100 }, (_, i) => ({ to: payee(i + 10), amount: 1n, name: `No. ${i + 1}` }))
  const preview = await user.preview(list(payees.with(98, { to: payee(9), amount: 1n, name: 'Shop' })))
  expect(preview.steps.length).toBeGreaterThan(1)
  expect(preview.blocker.text).toContain(`Payment 99 of 100 (to ${payee(9)}, “Shop”) would fail`)
  const { blocker } = await user.preview(list([payees[0], { to: address, amount: 1n }]))
  expect(blocker.text).toContain(`Payment 2 of 2 (to ${address}) would fail`)
})

it('counts open payments in Max and in the balance check, and no longer once they are mined', async () => {
  const { user, client, address } = await stage()
  const token = await deployOddToken(client, address, { decimals: 0, habit: 'standard' })
  const inToken = (amount) => send(amount, PAYEE, { token: token.address })
  await client.setAutomine(false)
  await user.until(await user.confirm(send(parseEther('3'))), 'pending')
  await user.confirm(inToken(400n))

  for (const intent of [send('max'), { kind: 'withdraw', amount: 'max' }]) {
    const preview = await user.preview(intent)
    expect(amountOf(preview)).toBe(parseEther('7'))
    expect(warningsOf(preview)).toContain('leaves 3 ETH for earlier payments')
    expect(warningsOf(preview)).not.toContain('only if')
  }
  expect(amountOf(await user.preview(inToken('max')))).toBe(600n)
  expect(warningsOf(await user.preview(send(parseEther('8'))))).toMatch(/only if .* not go through, or if 1 ETH more/)
  expect(warningsOf(await user.preview(inToken(601n)))).toContain('or if 1 ODD more')

  await expect.poll(async () => (await client.getTxpoolStatus()).pending).toBe(1)
  user.restart()
  await client.mine({ blocks: 1 })
  expect(amountOf(await user.preview(send('max')))).toBe(parseEther('7'))
})

it("leaves an open deposit and its fee out of the fee address's Max", async () => {
  const { user, client } = await stage()
  await client.setAutomine(false)
  const whole = amountOf(await user.preview({ kind: 'deposit', amount: 'max' }))
  const deposit = { kind: 'deposit', amount: parseEther('6') }
  const { fee } = await user.preview(deposit)
  await user.until(await user.confirm(deposit), 'pending')
  const rest = amountOf(await user.preview({ kind: 'deposit', amount: 'max' }))
  // The reserve for gas differs a little from one estimate to the next.
  expect(Number(whole - rest - deposit.amount) / Number(fee.maximum)).toBeCloseTo(1, 1)
  const again = await user.preview(deposit)
  expect(again.blocker.text).toContain('payments that are still open')
  expect(warningsOf(again)).toContain('only if one of those does not go through')
})
