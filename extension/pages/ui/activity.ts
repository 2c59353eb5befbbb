import { ask } from './background.ts'

const TOUCH_INTERVAL = 5000

/** Moves the auto-lock deadline when the user presses, types or scrolls, and at no other time. */
export function reportActivity(): void {
  let last = -Infinity
  const touch = (event: Event): void => {
    if (!event.isTrusted || performance.now() - last < TOUCH_INTERVAL) return
    last = performance.now()
    // A locked wallet has no deadline to move.
    ask('wallet.touch').catch(() => {})
  }
  for (const type of ['pointerdown', 'keydown', 'wheel'])
    addEventListener(type, touch, { capture: true, passive: true })
}
