/**
 * Where, in `storage.session`, the background leaves what the home screen shows, so that the popup can draw it before
 * a stopped service worker has started. It holds no key or phrase, and is removed when the vault locks.
 */
export const GLANCE_KEY = 'vault.glance'

/** The field `format` in its JSON. The popup checks only this: a schema would put zod into its first chunk. */
export const GLANCE_FORMAT = 2

/** `deadline` is that of the auto-lock, for the case that its alarm is late. */
export type StoredGlance = { json: string; deadline: number }
