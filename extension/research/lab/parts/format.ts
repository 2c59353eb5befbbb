import { bytesToHex } from '@noble/hashes/utils.js'
import { formatCount } from '../../ui/format.ts'

const raised = (power: number) => [...`${power}`].map((digit) => '⁰¹²³⁴⁵⁶⁷⁸⁹'[Number(digit)]).join('')

/** A chance in per cent, to four digits; as the nearest power of two once it is below one in a million. */
export function formatChance(chance: number): string {
  if (chance === 0 || chance >= 1e-6) return `${Number((100 * chance).toPrecision(4))}%`
  const halvings = -Math.log2(chance)
  return `${Number.isInteger(halvings) ? '' : '≈ '}2⁻${raised(Math.round(halvings))}`
}

export const formatBytes = (count: number): string => `${formatCount(count)} ${count === 1 ? 'byte' : 'bytes'}`

export function hexStart(bytes: Uint8Array, most = 32): string {
  return bytesToHex(bytes.subarray(0, most)) + (bytes.length > most ? '…' : '')
}
