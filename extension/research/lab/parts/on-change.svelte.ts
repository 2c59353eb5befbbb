import { untrack } from 'svelte'

/** Bytes may be a large file, so they count by their identity. */
const identities = new WeakMap<object, number>()
let known = 0

function spelled(_key: string, value: unknown): unknown {
  if (!ArrayBuffer.isView(value)) return typeof value === 'number' ? `${value}` : value
  if (!identities.has(value)) identities.set(value, known++)
  return identities.get(value)
}

/** Calls `forget` whenever anything in `inputs` takes another value, at any depth. */
export function onChange(inputs: () => unknown, forget: () => void): void {
  const spelling = $derived(JSON.stringify(inputs(), spelled))
  $effect.pre(() => {
    void spelling
    untrack(forget)
  })
}
