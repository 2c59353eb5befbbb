import { InputError } from '../../core/input/errors.ts'

const MAX_NAME_LENGTH = 64

/** The name of an account, a contact or a network. */
export function parseName(text: string): string {
  const name = text.replace(/\s+/g, ' ').trim()
  if (name === '') throw new InputError('Enter a name.')
  if (name.length > MAX_NAME_LENGTH) throw new InputError(`A name can have at most ${MAX_NAME_LENGTH} characters.`)
  return name
}
