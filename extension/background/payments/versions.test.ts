// An account needs the contracts of its own version and no others.
import { expect, it } from 'vitest'
import { missingContracts } from '../../core/chain/shared-contracts.ts'
import { verifyTransaction } from '../../core/chain/verify/index.ts'
import { brief, wholeHistory } from '../../tools/testing/history.ts'
import { fundedWallet, PAYEE, send } from '../../tools/testing/wallet.ts'

it.each([
  [1, ['LMS-SHA256-192', 'Passkey', 'Factory 2']],
  [2, ['Factory']],
])(
  'sets up, previews, pays, lists and verifies for version %i on a chain that lacks the other',
  async (version, others) => {
    const staged = await fundedWallet({ deploy: false, version })
    const { user, client } = staged
    expect((await user.preview(send(1n))).blocker).toMatchObject({ code: 'contracts' })

    await user.perform({ kind: 'setUpNetwork' })
    expect(await missingContracts(client)).toEqual([...others, 'ML-DSA-44', 'ML-DSA-87'])
    await expect(user.preview({ kind: 'setUpNetwork' })).rejects.toThrow('already set up')

    for (const amount of [1n, 2n]) {
      const { hash } = await user.perform(send(amount))
      expect((await verifyTransaction(client, hash)).verdict).toBe('valid')
    }
    const sent = (await wholeHistory(staged)).rows.filter(({ kind }) => kind === 'sent')
    expect(sent.map((row) => [...brief(row).slice(0, 2), row.verdict])).toEqual([
      ['sent', ['out', PAYEE, 1n], 'valid'],
      ['sent', ['out', PAYEE, 2n], 'valid'],
    ])
  },
)
