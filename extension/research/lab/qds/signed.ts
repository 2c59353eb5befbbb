import type { QkdLinks } from '../../qds/keys.ts'
import type { QdsTranscript } from '../../qds/play.ts'

/** A finished run of the protocol, with what went into it. */
export type Signed = {
  transcript: QdsTranscript
  message: Uint8Array
  /** Absent if the message is a file. */
  text?: string
  links: QkdLinks
  /** What the simulated link would have needed. Absent for imported keys, which may be real and are never shown. */
  simulatedMs?: number
}
