import { readNumber } from '../base/numbers.ts'
import { ParameterError } from '../base/parameters.ts'
import type { Plan } from '../measure/plan.ts'

/** A plan as it is typed. */
export type Form = { schemes: string[]; warmups: string; runs: string; messageBytes: string; seconds: string }

export function formOf({ schemes, warmups, runs, messageBytes, maxSecondsPerScheme }: Plan): Form {
  const typed = { warmups: `${warmups}`, runs: `${runs}`, messageBytes: `${messageBytes}` }
  return { schemes: [...schemes], ...typed, seconds: `${maxSecondsPerScheme ?? ''}` }
}

/** A count is a whole number, so `10,000`, `10.000` and `10 000` can mean one thing only. */
function readCount(label: string, typed: string): number {
  const text = typed.normalize('NFKC').trim()
  if (/^\d+$|^[1-9]\d{0,2}([,.\s'’_])\d{3}(\1\d{3})*$/.test(text)) return Number(text.replace(/\D/g, ''))
  throw new ParameterError(`${label} must be a whole number${text ? `, not “${text.slice(0, 30)}”` : ''}.`)
}

/** Empty or 0 means no limit. */
function readSeconds(typed: string): number | undefined {
  try {
    return (typed.trim() && readNumber(typed, 'decimal')) || undefined
  } catch (error) {
    throw new ParameterError(`The time limit is in seconds, such as 0.5 or 30. ${(error as Error).message}`)
  }
}

export function planOf({ schemes, warmups, runs, messageBytes, seconds }: Form): Plan {
  return {
    schemes: [...schemes],
    warmups: readCount('The number of warm-ups', warmups),
    runs: readCount('The number of runs', runs),
    messageBytes: readCount('The message size in bytes', messageBytes),
    maxSecondsPerScheme: readSeconds(seconds),
  }
}
