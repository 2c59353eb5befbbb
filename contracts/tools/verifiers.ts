import type { SharedContract } from '../create2.ts'
import { initCodeFor } from '../verifiers/generator/evm/assemble.ts'
import { generateVerifier } from '../verifiers/generator/verifier.ts'
import { PARAMETER_SETS } from '../verifiers/layout.ts'
import { lmsVerifierInitCode } from '../verifiers/lms/verifier.ts'

/** The ML-DSA and LMS verifiers, ready for the CREATE2 deployer. Each is self-contained. */
export function verifierContracts(): SharedContract[] {
  const mlDsa = PARAMETER_SETS.map((set) => ({ name: set.name, initCode: initCodeFor(generateVerifier(set).code) }))
  return [...mlDsa, { name: 'LMS-SHA256-192', initCode: lmsVerifierInitCode() }]
}
