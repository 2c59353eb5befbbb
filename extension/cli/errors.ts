import { TwofoldError } from '../protocol/errors.ts'

/** The command line itself is wrong. */
export class UsageError extends TwofoldError {}
