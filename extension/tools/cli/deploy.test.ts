import { expect, it, onTestFinished, vi } from 'vitest'
import { missingContracts } from '../../core/chain/shared-contracts.ts'
import { FUNDER_KEY } from '../testing/anvil.ts'
import { testChain } from '../testing/wallet.ts'
import { deploy } from './deploy.ts'

it('deploys the versions that it is asked for, and otherwise all', async () => {
  const { anvil, client } = await testChain({ deploy: false })
  vi.stubEnv('TWOFOLD_PRIVATE_KEY', FUNDER_KEY)
  for (const stream of ['log', 'error']) vi.spyOn(console, stream).mockImplementation(() => {})
  onTestFinished(() => void vi.unstubAllEnvs().restoreAllMocks())

  const args = ['--rpc', anvil.url, '--algorithm', 'ML-DSA-65', '--yes']
  await deploy([...args, '--contract-version', '1'])
  expect(await missingContracts(client)).toEqual(['LMS-SHA256-192', 'Passkey', 'Factory 2', 'ML-DSA-44', 'ML-DSA-87'])
  await deploy(args)
  expect(await missingContracts(client)).toEqual(['ML-DSA-44', 'ML-DSA-87'])
})
