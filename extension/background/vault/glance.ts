/**
 * Where, in `storage.session`, the background leaves what the home screen shows, so that the popup can draw it before
 * a stopped service worker has started. It holds no key or phrase, and is removed when the vault locks.
 */
export const GLANCE_KEY = 'vault.glance'

/** `deadline` is that of the auto-lock, for the case that its alarm is late. */
export type StoredGlance = { json: string; deadline: number }
