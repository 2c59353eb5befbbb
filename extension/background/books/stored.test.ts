import { parseEther } from 'viem'
import { expect, it } from 'vitest'
import { mainTokens } from '../../core/chain/main-tokens.ts'
import stored from '../../tools/testing/fixtures/v2/daily-storage.json' with { type: 'json' }
import notes from '../../tools/testing/fixtures/v2/journal.json' with { type: 'json' }
import { emptyWallet, memoryArea, PAYEE } from '../../tools/testing/wallet.ts'
import { createJournal } from './journal.ts'

it('opens stored requests, hidden tokens, and a payment to a name', async () => {
  const { local, wallet } = emptyWallet()
  await local.set(stored)
  expect(await wallet.paymentRequests.get()).toMatchObject([{ label: 'Invoice 7', amount: parseEther('2') }])
  expect((await wallet.settings.get()).hiddenTokens).toEqual({ 1: [mainTokens(1)[0].address] })
  expect((await wallet.outbox.all()).map(({ summary }) => summary.ens)).toEqual(['alice.eth', undefined])
})

it('opens the stored labels of past payments', async () => {
  const area = memoryArea()
  await area.set(notes)
  const { notes: read } = await createJournal(area, () => Date.UTC(2027, 5)).read(1)
  expect(read.map(({ payees }) => payees)).toEqual([[], [{ to: PAYEE, label: 'Rent' }]])
})
