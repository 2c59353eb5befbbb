import { concatHex, numberToHex } from 'viem'
import type { SharedContract } from '../../extension/protocol/create2.ts'
import { compiled } from './compiled.ts'

/** The ML-DSA verifiers, ready for the CREATE2 deployer. */
export function verifierContracts(): SharedContract[] {
  const { initCode } = compiled('MlDsaReference')
  return [44, 65, 87].map((set) => ({
    name: `ML-DSA-${set}`,
    initCode: concatHex([initCode, numberToHex(set, { size: 32 })]),
  }))
}
