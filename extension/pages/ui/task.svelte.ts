import { errorText } from './format.ts'

/** The state of something that a button starts: whether it runs, and why it failed. */
export class Task {
  busy = $state(false)
  error = $state('')

  /** Does nothing while an earlier run is going on. Resolves to whether `work` ran and succeeded. */
  async run(work: () => unknown): Promise<boolean> {
    if (this.busy) return false
    this.busy = true
    this.error = ''
    try {
      await work()
      return true
    } catch (error) {
      this.error = errorText(error)
      return false
    } finally {
      this.busy = false
    }
  }
}
