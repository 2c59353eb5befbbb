import { expect, it, onTestFinished, vi } from 'vitest'
import { missingContracts } from '../../core/chain/shared-contracts.ts'
import { FUNDER_KEY } from '../testing/anvil.ts'
import { testChain } from '../testing/wallet.ts'
import { deploy } from './deploy.ts'

it('leaves version 2 off a node that is not on this machine, unless it is asked for', async () => {
  const { anvil, client } = await testChain({ deploy: false })
  // The requests go to the test's own chain, on loopback.
  const remote = 'https://node.invalid/'
  const { fetch } = globalThis
  vi.stubGlobal('fetch', (_, init) => fetch(anvil.url, init))
  vi.stubEnv('TWOFOLD_PRIVATE_KEY', FUNDER_KEY)
  for (const stream of ['log', 'error']) vi.spyOn(console, stream).mockImplementation(() => {})
  onTestFinished(() => void vi.unstubAllGlobals().unstubAllEnvs().restoreAllMocks())

  const args = ['--rpc', remote, '--algorithm', 'ML-DSA-65', '--yes']
  await deploy(args)
  expect(await missingContracts(client)).toEqual(['LMS-SHA256-192', 'Passkey', 'Factory 2', 'ML-DSA-44', 'ML-DSA-87'])
  await deploy([...args, '--contract-version', '2'])
  expect(await missingContracts(client)).toEqual(['ML-DSA-44', 'ML-DSA-87'])
})
