// Version 2 is frozen: funds lie at addresses that follow from these bytes. If this fails, undo the change that made it
// fail. docs/contracts.md says how to add a version instead.
import { readFileSync } from 'node:fs'
import { keccak256 } from 'viem'
import { expect, it } from 'vitest'
import { deriveKeys } from '../../../extension/core/protocol/derive.ts'
import { accountAddress, contractVersion } from '../../../extension/core/protocol/versions.ts'
import { compiled } from '../../tools/compiled.ts'

// A CREATE2 address is a hash of the init code, and the factory's holds that of the account.
const CONTRACTS = {
  'LMS-SHA256-192': '0x31EB5C6e222A37EDbf52345c057D4C56372fb0Ca',
  Passkey: '0xEd8f42F06d7246BE7e067f4b19E1ee6d52f9b1C3',
  'Factory 2': '0x849A31169b5e5f06E2E9b7ef8E2De85E94837C32',
}
const PROXY_INIT_CODE_HASH = '0xc631608ac43be6827bc7cd6ada8b41d3251a718ccff291ce193e6d8581186847'
const PHRASE = `${'test '.repeat(11)}junk`

it('has the addresses of version 2, which the docs give', () => {
  const { contracts, verifiers } = contractVersion(2)
  expect(Object.fromEntries(contracts.map(({ name, address }) => [name, address]))).toEqual(CONTRACTS)
  expect(verifiers).toEqual(contractVersion(1).verifiers)
  expect(keccak256(compiled('AccountProxyV2').initCode)).toBe(PROXY_INIT_CODE_HASH)
  const docs = readFileSync(new URL('../../../docs/contracts.md', import.meta.url), 'utf8')
  for (const address of Object.values(CONTRACTS)) expect(docs).toContain(address)
})

it.each([
  ['ML-DSA-44', '0x87fdD7ABF5259053bE79889d0824D09Cc9032B82'],
  ['ML-DSA-65', '0xd826aab0BC55d60FD1dDbEcc039F75cadF742A18'],
  ['ML-DSA-87', '0x22b6070895dd3E3aB7c58E13298f0992DD107f15'],
])('gives the first %s account of a phrase its address', async (algorithm, address) => {
  expect(accountAddress((await deriveKeys(PHRASE, { algorithm, version: 2 })).keys)).toBe(address)
})
