import { checkEvidence, readEvidence } from '../../core/chain/verify/evidence.ts'
import { InputError } from '../../core/input/errors.ts'

export const check = async (file, key?) => checkEvidence(readEvidence(file), key)

export function edited(file, edit) {
  const json = JSON.parse(file)
  edit(json)
  return JSON.stringify(json)
}

export function pathsOf(value, path = []) {
  if (typeof value !== 'object' || value === null) return [path]
  return [path, ...Object.entries(value).flatMap(([key, inner]) => pathsOf(inner, [...path, key]))]
}

export const valueAt = (json, path) => path.reduce((value, key) => value[key], json)

export const withValue = (file, path, value) =>
  edited(file, (json) => (valueAt(json, path.slice(0, -1))[path.at(-1)] = value))

/** `refused`, or the verdict. Any error but one that is written for the user fails the test. */
export async function outcome(file) {
  try {
    return (await check(file)).verdict
  } catch (error) {
    if (error instanceof InputError) return 'refused'
    throw error
  }
}
