import { mkdirSync, renameSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { encodeDeployData, keccak256, type Abi } from 'viem'
import { sharedAddress, type SharedContract } from '../create2.ts'
import { compiled, deployedCode } from './compiled.ts'
import { contractsDir, forge } from './foundry.ts'
import { verifierContracts } from './verifiers.ts'

const distDir = join(contractsDir, 'dist')

function writeModule(file: string, constants: Record<string, unknown>): void {
  const lines = Object.entries(constants).map(
    ([name, value]) => `export const ${name} = ${JSON.stringify(value)} as const\n`,
  )
  const draft = join(distDir, `${file}.${process.pid}`)
  writeFileSync(draft, `// Written by contracts/tools/build.ts.\n${lines.join('')}`)
  renameSync(draft, join(distDir, file))
}

/** An account's own interface, and the event of the proxy that stands at its address. */
function accountAbiOf(account: string, proxy: string): Abi {
  return [...compiled(account).abi, ...compiled(proxy).abi.filter(({ type }) => type === 'event')]
}

/** The ABIs in the npm package. The LMS verifier has ERC-7913's one function, as the adapter does. */
export function publishedAbis(): Record<string, Abi> {
  return {
    accountV1: accountAbiOf('Account', 'AccountProxy'),
    factoryV1: compiled('AccountFactory').abi,
    accountV2: accountAbiOf('AccountV2', 'AccountProxyV2'),
    factoryV2: compiled('AccountFactoryV2').abi,
    mlDsaVerifier: compiled('IMlDsaVerifier').abi,
    erc7913Verifier: compiled('MlDsaAdapter').abi,
  }
}

/** The factory's address depends on the verifiers that it is given, and so every account's does. */
function contractsOfVersion2(verifiers: SharedContract[]): SharedContract[] {
  const lms = verifiers.find(({ name }) => name === 'LMS-SHA256-192')!
  const passkeys = { name: 'Passkey', initCode: compiled('PasskeyVerifier').initCode }
  const { abi, initCode } = compiled('AccountFactoryV2')
  const args = [lms, passkeys].map((verifier) => sharedAddress(verifier.initCode))
  return [passkeys, { name: 'Factory 2', initCode: encodeDeployData({ abi, bytecode: initCode, args }) }]
}

/** Compiles the contracts and writes contracts/dist/. The init code stands apart, since few bundles need it. */
export function buildContracts(): void {
  // This takes in the mocks of test/support/. Tests run side by side, so they only read contracts/out.
  if (forge(['build', '--skip', 'test', 'v*/test/**']) !== 0) throw new Error('The contracts did not compile.')
  const factory = compiled('AccountFactory')
  const verifiers = verifierContracts()
  const shared = [{ name: 'Factory', initCode: factory.initCode }, ...verifiers, ...contractsOfVersion2(verifiers)]

  mkdirSync(distDir, { recursive: true })
  writeModule('abi.ts', { factoryAbi: factory.abi, accountAbi: accountAbiOf('Account', 'AccountProxy') })
  writeModule('v2.ts', {
    factoryAbi: compiled('AccountFactoryV2').abi,
    accountAbi: accountAbiOf('AccountV2', 'AccountProxyV2'),
    proxyInitCodeHash: keccak256(compiled('AccountProxyV2').initCode),
    proxy: deployedCode('AccountProxyV2'),
  })
  writeModule('addresses.ts', {
    sharedAddresses: Object.fromEntries(shared.map(({ name, initCode }) => [name, sharedAddress(initCode)])),
    proxyInitCodeHash: keccak256(compiled('AccountProxy').initCode),
  })
  const adapterInitCode = compiled('MlDsaAdapter').initCode
  writeModule('published.ts', {
    abis: publishedAbis(),
    adapterAddress: sharedAddress(adapterInitCode),
    adapterInitCode,
  })
  writeModule('init-code.ts', { initCodes: Object.fromEntries(shared.map(({ name, initCode }) => [name, initCode])) })
}
