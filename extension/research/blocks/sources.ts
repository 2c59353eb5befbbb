import { findScheme } from '../../../wasm/schemes.ts'
import { isMeasured, type BenchmarkRow } from '../measure/row.ts'
import { TABLE_4 } from '../published/schemitt.ts'
import { calibratedNetworks } from './networks.ts'
import type { BlockPlan, BlockScheme } from './simulate.ts'

/** Bytes of one coordinate. A signature is r‖s, and a key is compressed. */
const NIST_CURVES: Record<string, number> = { 'P-256': 32, 'P-384': 48, 'P-521': 66 }

function sizesOf(scheme: string) {
  const coordinate = NIST_CURVES[scheme]
  if (coordinate) return { signatureBytes: 2 * coordinate, publicKeyBytes: coordinate + 1 }
  const { signature, publicKey } = findScheme(scheme)!.lengths
  return { signatureBytes: signature, publicKeyBytes: publicKey }
}

/** The paper's 16 variants on its 3 devices. It gives no sizes: these are liboqs's, and the largest for Falcon. */
export function schemesFromPaper(): BlockScheme[] {
  return Object.entries(TABLE_4).flatMap(([device, schemes]) =>
    Object.entries(schemes).map(([scheme, { verify }]) => ({ device, scheme, verify, ...sizesOf(scheme) })),
  )
}

/** The rows of a benchmark that were measured. Sizes are those of the raw signatures, as a transaction carries them. */
export function schemesFromRun(rows: BenchmarkRow[], device: string): BlockScheme[] {
  return rows.filter(isMeasured).map(({ id, verify: { mean, sd }, calldata, publicKeyBytes }) => ({
    device,
    scheme: id,
    verify: { mean, sd },
    signatureBytes: calldata.bytes,
    publicKeyBytes,
  }))
}

/** The plan that reproduces Table 5. */
export function table5Plan(): BlockPlan {
  const networks = Object.values(calibratedNetworks).map((network) => ({ ...network }))
  return { networks, schemes: schemesFromPaper(), space: 'none', repetitions: 1000, seed: 1 }
}
