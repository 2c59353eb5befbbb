// How addresses, counts and times are shown. Amounts are in input/amount.ts, beside their parser.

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

/** A count with thousands separators, the same in every locale. Never for amounts, which must paste back. */
export const grouped = (count: bigint): string => count.toLocaleString('en')

/** Up to three significant digits. */
export function roundUp(value: bigint): bigint {
  const step = 10n ** BigInt(Math.max(`${value}`.length - 3, 0))
  return ((value + step - 1n) / step) * step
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

/** In the user's locale. `time` is in milliseconds. */
export function dateAndTime(time: number): string {
  return new Date(time).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'short' })
}

/** The sentence to show for anything that was thrown. */
export function errorText(error: unknown): string {
  return error instanceof Error ? error.message : String(error)
}
