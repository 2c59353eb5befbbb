/**
 * An error whose message is written for the user: what happened, whether money moved, and what to do next.
 * The message holds no secret. The technical reason, if there is one, is in `cause`.
 */
export class TwofoldError extends Error {
  override name = 'TwofoldError'
  /** The message without its advice to try again, for where the wallet does that by itself. */
  problem?: string
}
