import type { SharedContract } from '../../extension/protocol/create2.ts'
import { PARAMETER_SETS } from '../../extension/protocol/expanded-key-layout.ts'
import { initCodeFor } from '../generator/evm/assemble.ts'
import { generateVerifier } from '../generator/verifier.ts'

/** The ML-DSA verifiers, ready for the CREATE2 deployer. Each is self-contained. */
export function verifierContracts(): SharedContract[] {
  return PARAMETER_SETS.map((set) => ({ name: set.name, initCode: initCodeFor(generateVerifier(set).code) }))
}
