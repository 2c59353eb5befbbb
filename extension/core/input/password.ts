import { InputError } from './errors.ts'

export const MIN_PASSWORD_LENGTH = 8

/** A newly chosen password, exactly as typed: its spaces count. */
export function parseNewPassword(password: string): string {
  if ([...password.normalize('NFKC')].length >= MIN_PASSWORD_LENGTH) return password
  throw new InputError(`The password is too short. Use at least ${MIN_PASSWORD_LENGTH} characters.`)
}
