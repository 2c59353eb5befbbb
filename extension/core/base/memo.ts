/** Gives what `look` gave for this key, if that was less than `keptMs` ago. A failure is not kept. */
export type Memo = <Value>(key: string, keptMs: number, look: () => Promise<Value>) => Promise<Value>

export function createMemo(now: () => number): Memo {
  const known = new Map<string, { value: Promise<unknown>; until: number }>()
  return <Value>(key: string, keptMs: number, look: () => Promise<Value>): Promise<Value> => {
    for (const [other, { until }] of known) if (until <= now()) known.delete(other)
    if (!known.has(key)) {
      const value = look()
      known.set(key, { value, until: now() + keptMs })
      value.catch(() => known.delete(key))
    }
    return known.get(key)!.value as Promise<Value>
  }
}
