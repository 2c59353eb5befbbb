import { InputError } from './errors.ts'

/** What the user has said about a list that can be read in several ways. Columns count from 0. */
export type Reading = { addressColumn?: number; amountColumn?: number; decimalMark?: '.' | ',' }

/** The list has several readings, and this part of a `Reading` would settle it. */
export class UnclearError extends InputError {
  override name = 'UnclearError'
  readonly needs: keyof Reading
  constructor(needs: keyof Reading, message: string) {
    super(message)
    this.needs = needs
  }
}
