import { TwofoldError } from '../base/errors.ts'

/** Something typed, pasted or imported cannot be used. The message names the cause and never repeats the input. */
export class InputError extends TwofoldError {
  override name = 'InputError'
}

/** The result of `parse`, or the `InputError` that it threw. */
export function attempt<T>(parse: () => T): T | InputError {
  try {
    return parse()
  } catch (error) {
    if (error instanceof InputError) return error
    throw error
  }
}
