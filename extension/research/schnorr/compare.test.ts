import { expect, it } from 'vitest'
import { compareMusig } from './compare.ts'

it('sets 64 bytes against 64 for each signer, and times both', async () => {
  const rows = await compareMusig({ signers: [1, 5], runs: 2 })
  expect(rows.map(({ musig, separate }) => [musig.signatureBytes, separate.signatureBytes])).toEqual([
    [64, 64],
    [64, 320],
  ])
  expect(rows[1]).toMatchObject({
    musig: { publicKeyBytes: 32, verify: { samples: 2 } },
    separate: { publicKeyBytes: 160, verify: { samples: 2 } },
  })
})

it('names an impossible number of signers', async () => {
  await expect(compareMusig({ signers: [2, 0], runs: 1 })).rejects.toThrow('from 1 to 1,000, not 0')
})
