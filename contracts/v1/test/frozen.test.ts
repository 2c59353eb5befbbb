// Version 1 is released: funds lie at addresses that follow from these bytes. If this fails, undo the change that
// made it fail. docs/contracts.md says how to add a version instead.
import { readFileSync } from 'node:fs'
import { keccak256 } from 'viem'
import { expect, it, onTestFinished } from 'vitest'
import { deployContracts } from '../../../extension/core/chain/deploy.ts'
import { deriveKeys } from '../../../extension/core/protocol/derive.ts'
import { accountAddress, addressUnder, contractVersion } from '../../../extension/core/protocol/versions.ts'
import { testAccount } from '../../../extension/tools/testing/accounts.ts'
import { startAnvil } from '../../../extension/tools/testing/anvil.ts'
import { compiled } from '../../tools/compiled.ts'

const VERSION_1 = {
  version: 1,
  factory: '0x3eBbdf87116b612797347984Dd8AAb42B9F38c9c',
  proxyInitCodeHash: '0xe68d66a81a63351f29913551ac880dc184c139dd465f4aa7cc2ef42f4eceec05',
  verifiers: {
    'ML-DSA-44': '0x4942f34F166bcF2863d49129b3AEcbf54Bdb4252',
    'ML-DSA-65': '0xfF388ebEa685E50eE4949556e71Ca140c3EB58A5',
    'ML-DSA-87': '0xe45da1b2C823724d6E2a696793a7fd5bC3B29E39',
  },
}
const PHRASE = `${'test '.repeat(11)}junk`

it('has the addresses of version 1, which the docs give', () => {
  const { version, factory, proxyInitCodeHash, verifiers } = contractVersion(1)
  expect({ version, factory, proxyInitCodeHash, verifiers }).toEqual(VERSION_1)
  expect(keccak256(compiled('AccountProxy').initCode)).toBe(VERSION_1.proxyInitCodeHash)
  const docs = readFileSync(new URL('../../../docs/contracts.md', import.meta.url), 'utf8')
  for (const address of [VERSION_1.factory, ...Object.values(VERSION_1.verifiers)]) expect(docs).toContain(address)
})

// A CREATE2 address is a hash of the init code, so code at these addresses is the same bytecode.
it('deploys to those addresses, and makes an account where the phrase says', async () => {
  const anvil = await startAnvil()
  onTestFinished(anvil.stop)
  await deployContracts(anvil.client)
  const account = await testAccount(anvil, await deriveKeys(PHRASE))
  await account.pay()
  for (const address of [VERSION_1.factory, ...Object.values(VERSION_1.verifiers), account.address]) {
    expect(await anvil.client.getCode({ address }), address).toBeDefined()
  }
})

it.each([
  ['enforced', 'hybrid', 'ML-DSA-44', '0xaF56281905572bcfD3b9dFB8D94f6C365e70c6A3'],
  ['enforced', 'hybrid', 'ML-DSA-65', '0x3EF8F3a153AbD59c08f3d82B413D7F8C630092d9'],
  ['enforced', 'hybrid', 'ML-DSA-87', '0x80410A413Ab95efd511C22773dff6a7E0b26570e'],
  ['enforced', 'single', 'ML-DSA-65', '0x2113f9Ade4E2B31fCb65577B2549a6f375615124'],
  ['anchored', 'hybrid', 'ML-DSA-65', '0xAa9910b0b8DCbC06e44cE528FC8eBf2fD4e8C56E'],
  ['anchored', 'single', 'ML-DSA-65', '0xa236c7f074F38926F522618DB8A940D51846f22c'],
  ['classical', 'single', 'ECDSA', '0x2Ee3E11C603b219ad2223cCAD2Df154C370Edc49'],
])('gives the first %s %s %s account of a phrase its address', async (protection, mode, algorithm, address) => {
  const { keys } = await deriveKeys(PHRASE, { protection, mode, algorithm })
  expect(accountAddress(keys, contractVersion(1))).toBe(address)
  expect(addressUnder(1, keys)).toBe(address)
})
