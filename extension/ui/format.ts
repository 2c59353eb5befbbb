// How figures and addresses are shown. No locale and no digit grouping, so that what is shown can be pasted back.
// This is in the popup's first chunk, so it does without viem.

const SHORT_DECIMALS = 6

/** Every digit of a non-negative amount, with no trailing zeros. */
export function exactAmount(value: bigint, decimals = 18): string {
  const digits = value.toString().padStart(decimals + 1, '0')
  const point = digits.length - decimals
  const fraction = digits.slice(point).replace(/0+$/, '')
  return digits.slice(0, point) + (fraction && `.${fraction}`)
}

/** For lists: cut after six decimals, so never more than there is, and never 0 unless it is 0. */
export function shortAmount(value: bigint, decimals = 18): string {
  if (decimals <= SHORT_DECIMALS) return exactAmount(value, decimals)
  const kept = value / 10n ** BigInt(decimals - SHORT_DECIMALS)
  return kept === 0n && value > 0n ? `<${exactAmount(1n, SHORT_DECIMALS)}` : exactAmount(kept, SHORT_DECIMALS)
}

export function shortHex(hex: string): string {
  return hex.length > 14 ? `${hex.slice(0, 6)}…${hex.slice(-4)}` : hex
}

/** `text` in runs that do or do not differ from `other` at the same places, ignoring letter case. */
export function differences(text: string, other: string): { text: string; differs: boolean }[] {
  const runs: { text: string; differs: boolean }[] = []
  for (const [i, character] of [...text].entries()) {
    const differs = character.toLowerCase() !== other[i]?.toLowerCase()
    const last = runs.at(-1)
    if (last?.differs === differs) last.text += character
    else runs.push({ text: character, differs })
  }
  return runs
}

/** "1 account", "2 accounts". */
export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? '' : 's'}`
}

/** How long ago, in the largest unit that fits. Both times are in milliseconds. */
export function age(then: number, now: number): string {
  const seconds = Math.max(0, Math.floor((now - then) / 1000))
  const units = [
    ['day', 86_400],
    ['hour', 3600],
    ['minute', 60],
  ] as const
  const [unit, length] = units.find(([, length]) => seconds >= length) ?? ['second', 1]
  return `${counted(Math.floor(seconds / length), unit)} ago`
}

/** The sentence to show for anything that was thrown. */
export function errorText(error: unknown): string {
  return error instanceof Error ? error.message : String(error)
}
