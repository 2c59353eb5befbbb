import { expect, it } from 'vitest'
import { engineRatios, missesTarget } from './ratios.ts'
import { looksDisturbed } from './row.ts'

const row = (id, times) => ({
  id,
  status: 'ok',
  ...Object.fromEntries(Object.entries(times).map(([operation, midmean]) => [operation, { midmean }])),
})

it('divides the peer’s time by ours, and holds each ratio against its own target', () => {
  const hybrid = 'Hybrid-Secp256k1-ML-DSA-65'
  const ratios = engineRatios([
    row('ML-DSA-65', { keygen: 4, sign: 4, verify: 4 }),
    row('ML-DSA-65@prepared', { verify: 2 }),
    row('ML-DSA-65@liboqs-js', { keygen: 6, sign: 7, verify: 7 }),
    row('ML-DSA-65@noble', { keygen: 40, sign: 40, verify: 40 }),
    row(hybrid, { sign: 5, verify: 5 }),
    row(`${hybrid}@checked`, { sign: 20, verify: 15 }),
    row(`${hybrid}@liboqs-js`, { sign: 10, verify: 30 }),
  ])
  expect(ratios.map((ratio) => [ratio.operation, ratio.speedup, missesTarget(ratio)])).toEqual([
    ['keygen', 1.5, false],
    ['sign', 1.75, true],
    ['verify', 1.75, false],
    ['verify, prepared key', 3.5, true],
    ['hybrid sign', 2, false],
    ['hybrid verify', 6, false],
    ['hybrid sign, then the wallet’s check', 0.5, false],
  ])
  expect(ratios[0].nobleSpeedup).toBe(10)
  expect(ratios.at(-1).addedMs).toBe(15)
})

it('holds ML-DSA-65 against WebCrypto too, and gives the prepared signing key a row', () => {
  const ratios = engineRatios([
    row('ML-DSA-65', { sign: 4, verify: 4 }),
    row('ML-DSA-65@prepared', { sign: 2 }),
    row('ML-DSA-65@liboqs-js', { sign: 40, verify: 40 }),
    row('ML-DSA-65@webcrypto', { sign: 8, verify: 5 }),
  ])
  expect(ratios.map((ratio) => [ratio.operation, ratio.webCrypto.speedup, missesTarget(ratio)])).toEqual([
    ['sign', 2, false],
    ['sign, prepared key', 4, false],
    ['verify', 1.25, true],
  ])
})

it('calls a run disturbed if most rows were interrupted, and not for one pause', () => {
  const run = (...means) => means.map((mean) => ({ status: 'ok', verify: { mean, median: 1 } }))
  expect([run(2, 3, 1), run(1.02, 9, 1.1), run()].map(looksDisturbed)).toEqual([true, false, false])
})

it('gives no ratio where the peer failed', () => {
  expect(engineRatios([row('ML-DSA-44', { verify: 1 }), { id: 'ML-DSA-44@liboqs-js', status: 'failed' }])).toEqual([])
})
