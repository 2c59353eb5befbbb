import { errorText } from '../../../pages/ui/format.ts'

/** For settings that are checked as they are typed: the result, or the sentence that says why there is none. */
export function attempt<T>(compute: () => T): { value?: T; error?: string } {
  try {
    return { value: compute() }
  } catch (error) {
    return { error: errorText(error) }
  }
}
