import type { Run } from '../run-file.ts'
import { bestOf, keepRun, keptRuns, type KeptRun } from '../ui/kept-runs.ts'

/** The runs that this browser keeps, and which of them are on the screen. */
export class Shelf {
  #stored = $state.raw(keptRuns())
  /** Those that could not be stored. They last as long as the page. */
  #loose = $state.raw<KeptRun[]>([])
  shownKey = $state(bestOf(this.#stored)?.key)
  otherKey = $state<string>()

  readonly all = $derived([
    ...this.#loose,
    ...this.#stored.filter(({ key }) => !this.#loose.some((loose) => loose.key === key)),
  ])
  readonly shown = $derived(this.all.find(({ key }) => key === this.shownKey))
  readonly other = $derived(this.all.find(({ key }) => key === this.otherKey && key !== this.shownKey))
  readonly isShownLoose = $derived(this.#loose.some(({ key }) => key === this.shownKey))

  reload(): void {
    this.#stored = keptRuns()
    if (!this.shown) this.shownKey = bestOf(this.all)?.key
  }

  keep(run: Run, key: string, machine: string | undefined): void {
    const kept = { key, run: { ...run, environment: { ...run.environment, machine } } }
    const others = this.#loose.filter((loose) => loose.key !== key)
    this.#loose = keepRun(kept) ? others : [kept, ...others]
    this.#stored = keptRuns()
  }

  remove(key: string): void {
    this.#loose = this.#loose.filter((loose) => loose.key !== key)
    if (this.#stored.some((stored) => stored.key === key)) localStorage.removeItem(key)
    this.reload()
  }
}
