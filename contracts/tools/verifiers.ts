import type { SharedContract } from '../create2.ts'
import { initCodeFor } from '../verifiers/generator/evm/assemble.ts'
import { generateVerifier } from '../verifiers/generator/verifier.ts'
import { PARAMETER_SETS } from '../verifiers/layout.ts'

/** The ML-DSA verifiers, ready for the CREATE2 deployer. Each is self-contained. */
export function verifierContracts(): SharedContract[] {
  return PARAMETER_SETS.map((set) => ({ name: set.name, initCode: initCodeFor(generateVerifier(set).code) }))
}
