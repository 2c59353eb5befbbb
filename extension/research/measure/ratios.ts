import { hybridName, ML_DSA_SETS } from '../schemes/catalogue.ts'
import type { Operation } from '../schemes/contender.ts'
import { isMeasured, type BenchmarkRow } from './row.ts'

/** How many times faster than a peer one operation ran. Times are interquartile means, in milliseconds. */
export type Ratio = {
  algorithm: string
  operation: string
  /** The row and the operation that `oursMs` is from. */
  source: { id: string; operation: Operation }
  oursMs: number
  /** liboqs-js; for a hybrid, with @noble/secp256k1. */
  peerMs: number
  speedup: number
  /** Against @noble/post-quantum, if it ran. */
  nobleSpeedup?: number
  /** The least speed-up that the project accepts. Absent where the figure is only reported. */
  target?: number
  /** The same against the browser's own ML-DSA, if it ran. */
  webCrypto?: { ms: number; speedup: number; target?: number }
  /** For signing with the wallet's check: what the check adds. */
  addedMs?: number
}

type Comparison = {
  name: string
  hybrid?: true
  tag?: string
  operation: Operation
  target?: number
  nativeTarget?: number
}

const COMPARISONS: Comparison[] = [
  { name: 'keygen', operation: 'keygen', target: 1.5, nativeTarget: 1.7 },
  { name: 'sign', operation: 'sign', target: 2, nativeTarget: 2 },
  { name: 'sign, prepared key', tag: '@prepared', operation: 'sign' },
  { name: 'verify', operation: 'verify', target: 1.6, nativeTarget: 1.3 },
  { name: 'verify, prepared key', tag: '@prepared', operation: 'verify', target: 4 },
  { name: 'hybrid sign', hybrid: true, operation: 'sign', target: 1.8 },
  { name: 'hybrid verify', hybrid: true, operation: 'verify', target: 2 },
  { name: 'hybrid sign, then the wallet’s check', hybrid: true, tag: '@checked', operation: 'sign' },
]

/** Every comparison with liboqs-js for which both sides were measured. The rows must come from one run. */
export function engineRatios(rows: readonly BenchmarkRow[]): Ratio[] {
  const measured = new Map(rows.filter(isMeasured).map((row) => [row.id, row]))
  return ML_DSA_SETS.flatMap((algorithm) =>
    COMPARISONS.flatMap(({ name, hybrid, tag = '', operation, target, nativeTarget }) => {
      const base = hybrid ? hybridName(algorithm) : algorithm
      const time = (tag: string) => measured.get(base + tag)?.[operation]?.midmean
      const [oursMs, peerMs, nobleMs, plainMs] = [time(tag), time('@liboqs-js'), time('@noble'), time('')]
      if (!oursMs || !peerMs) return []
      const addedMs = tag === '@checked' && plainMs ? oursMs - plainMs : undefined
      const nobleSpeedup = nobleMs && nobleMs / oursMs
      const ms = time('@webcrypto')
      const webCrypto = ms
        ? { ms, speedup: ms / oursMs, target: algorithm === 'ML-DSA-65' ? nativeTarget : undefined }
        : undefined
      return {
        algorithm,
        operation: name,
        source: { id: base + tag, operation },
        oursMs,
        peerMs,
        speedup: peerMs / oursMs,
        nobleSpeedup,
        target,
        webCrypto,
        addedMs,
      }
    }),
  )
}

export function missesTarget({ speedup, target, webCrypto }: Pick<Ratio, 'speedup' | 'target' | 'webCrypto'>): boolean {
  return (target !== undefined && speedup < target) || (webCrypto !== undefined && missesTarget(webCrypto))
}
