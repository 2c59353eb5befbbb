import { mkdirSync, renameSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { keccak256 } from 'viem'
import { sharedAddress, type SharedContract } from '../create2.ts'
import { compiled } from './compiled.ts'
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

/** Compiles the contracts and writes contracts/dist/. The init code stands apart, since few bundles need it. */
export function buildContracts(): void {
  if (forge(['build', '--skip', 'test']) !== 0) throw new Error('The contracts did not compile.')
  const factory = compiled('AccountFactory')
  const proxy = compiled('AccountProxy')
  const received = proxy.abi.filter(({ type }) => type === 'event')
  const shared: SharedContract[] = [{ name: 'Factory', initCode: factory.initCode }, ...verifierContracts()]

  mkdirSync(distDir, { recursive: true })
  writeModule('abi.ts', { factoryAbi: factory.abi, accountAbi: [...compiled('Account').abi, ...received] })
  writeModule('addresses.ts', {
    sharedAddresses: Object.fromEntries(shared.map(({ name, initCode }) => [name, sharedAddress(initCode)])),
    proxyInitCodeHash: keccak256(proxy.initCode),
  })
  writeModule('init-code.ts', { initCodes: Object.fromEntries(shared.map(({ name, initCode }) => [name, initCode])) })
}
