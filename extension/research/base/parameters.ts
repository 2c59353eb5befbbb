import { TwofoldError } from '../../core/base/errors.ts'

/** An experiment cannot run with these settings. The message names the setting and what it may be. */
export class ParameterError extends TwofoldError {
  override name = 'ParameterError'
}

const show = (value: number) => value.toLocaleString('en-US', { maximumFractionDigits: 20 })

function refuse(name: string, kind: string, value: number, min: number, max: number): never {
  const given = Number.isFinite(value) ? `, not ${show(value)}` : ''
  throw new ParameterError(`${name} must be ${kind} from ${show(min)} to ${show(max)}${given}.`)
}

export function requireNumber(name: string, value: number, min: number, max: number): void {
  if (!Number.isFinite(value) || value < min || value > max) refuse(name, 'a number', value, min, max)
}

export function requireInteger(name: string, value: number, min: number, max: number): void {
  if (!Number.isInteger(value) || value < min || value > max) refuse(name, 'a whole number', value, min, max)
}
