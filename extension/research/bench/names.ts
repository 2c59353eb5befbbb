import type { RowLabel } from '../measure/row.ts'

export function shortName(algorithm: string): string {
  return algorithm === 'ECDSA' ? 'ECDSA secp256k1' : algorithm.replace('Hybrid-Secp256k1-', 'Hybrid + ')
}

/** A name for a chart, which tells the implementations of one algorithm apart. */
export function chartName({ id, algorithm }: RowLabel): string {
  const tag = id.split('@')[1]
  return shortName(algorithm) + (tag ? ` (${tag})` : '')
}
