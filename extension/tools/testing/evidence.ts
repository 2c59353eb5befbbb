import fc from 'fast-check'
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

const WORDS = ['key', 'passkey', 'hardware', 'single', 'hybrid', 'register', 'revoke', 'close', 'open', 'batch']

/** Another value of the same shape. `seed` chooses which. */
export function altered(value, seed) {
  if (typeof value === 'number') return value ^ (1 << (seed % 3))
  if (/^\d+$/.test(value)) return `${BigInt(value) ^ (1n << BigInt(seed % 100))}`
  if (!value.startsWith('0x')) return WORDS.filter((word) => word !== value)[seed % (WORDS.length - 1)]
  if (value === '0x') return '0x00'
  const at = 2 + (seed % (value.length - 2))
  return value.slice(0, at) + (parseInt(value[at], 16) ^ 1).toString(16) + value.slice(at + 1)
}

/** The same shape with nothing in it. Hashes and addresses keep their length, or the file would just be refused. */
function emptied(value) {
  if (typeof value === 'number') return 0
  if (typeof value === 'object') return Array.isArray(value) ? [] : undefined
  if (!value.startsWith('0x')) return /^\d+$/.test(value) ? '0' : ''
  return [42, 66].includes(value.length) ? '0x'.padEnd(value.length, '0') : '0x'
}

/** Whether the report on an edited file, which is still valid, says that the edited part is not checked. */
function isDisowned(path, { operations }) {
  // The page says that no signature covers a transaction's hash.
  if (path.at(-1) === 'transactionHash') return true
  if (path[0] === 'tokens')
    return operations.every((it) => it.requested.every(({ token, claimed }) => !token || claimed))
  const isDoubted = operations.every(({ warnings }) => warnings.some((text) => text.includes('could have swapped')))
  return path.slice(-2).join() === 'nextSignatures,pq' && isDoubted
}

/** Alters and empties each field in turn. It gives those that leave the file valid, with no word of doubt. */
export async function unnoticedEdits(file, seed) {
  const json = JSON.parse(file)
  const paths = pathsOf(json).filter((path) => path.length > 0 && valueAt(json, path) !== null)
  const seeds = fc.sample(fc.nat(), { seed, numRuns: paths.length })
  const unnoticed = []
  for (const [i, path] of paths.entries()) {
    const value = valueAt(json, path)
    for (const other of typeof value === 'object' ? [emptied(value)] : [altered(value, seeds[i]), emptied(value)]) {
      const copy = withValue(file, path, other)
      if (JSON.stringify(other) === JSON.stringify(value) || (await outcome(copy)) !== 'valid') continue
      if (!isDisowned(path, await check(copy))) unnoticed.push(`${path.join('.')} = ${JSON.stringify(other)}`)
    }
  }
  return unnoticed
}
