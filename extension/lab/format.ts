import { bytesToHex } from '@noble/hashes/utils.js'
import { formatCount } from '../ui/research/format.ts'

/** A chance in per cent, to four digits; as a power of two once it is below one in a million. */
export function formatChance(chance: number): string {
  if (chance > 0 && chance < 1e-6) return `2^${Number(Math.log2(chance).toFixed(1))}`
  return `${Number((100 * chance).toPrecision(4))}%`
}

export const formatBytes = (count: number): string => `${formatCount(count)} ${count === 1 ? 'byte' : 'bytes'}`

export function hexStart(bytes: Uint8Array, most = 32): string {
  return bytesToHex(bytes.subarray(0, most)) + (bytes.length > most ? '…' : '')
}
