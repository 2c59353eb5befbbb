export const MAX_UINT256 = 2n ** 256n - 1n
const MAX_DIGITS = 78

/**
 * `whole.fraction × 10^exponent` as an exact uint256, or why it is none. The size is judged before any power is
 * taken, so that 1e999999999 costs no more than 1.
 */
export function scaleDecimal(whole: string, fraction: string, exponent: number): bigint | 'fraction' | 'overflow' {
  const digits = (whole + fraction).replace(/^0+/, '')
  let end = digits.length
  while (digits[end - 1] === '0') end--
  if (end === 0) return 0n
  const shift = exponent - fraction.length + digits.length - end
  if (shift < 0) return 'fraction'
  if (end + shift > MAX_DIGITS) return 'overflow'
  const value = BigInt(digits.slice(0, end)) * 10n ** BigInt(shift)
  return value > MAX_UINT256 ? 'overflow' : value
}
