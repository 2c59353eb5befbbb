import { on } from 'svelte/events'

/** Longer than a double click, and than the time in which a hand can stop. */
const PAUSE_MS = 700

/**
 * Whether what `shown` gives has been on the screen long enough for a click to be meant for it. The pause begins again
 * when that changes, and when the window comes to the front, as it may under the pointer.
 */
export function clickGuard(shown: () => unknown): { readonly open: boolean } {
  let settled = $state.raw<{ on: unknown }>()
  // Derived, so that reading the same thing again, as each poll does, begins no new pause.
  const showing = $derived(shown())
  $effect(() => {
    const current = showing
    let timer: ReturnType<typeof setTimeout>
    const restart = (): void => {
      clearTimeout(timer)
      settled = undefined
      timer = setTimeout(() => (settled = { on: current }), PAUSE_MS)
    }
    restart()
    const stops = [on(window, 'focus', restart), on(document, 'visibilitychange', restart), () => clearTimeout(timer)]
    return () => stops.forEach((stop) => stop())
  })
  return {
    get open() {
      return settled !== undefined && settled.on === showing
    },
  }
}
