import type { Operation } from '../schemes/contender.ts'

/** A time as a paper prints it, in milliseconds. */
export type PublishedTime = { mean: number; sd?: number }

export type PublishedRow = Partial<Record<Operation | 'roundTrip', PublishedTime>> & {
  signatureBytes?: number
  estimatedGas?: number
}

/** One machine's figures from one paper, by algorithm. They are for comparison only: the hardware is not ours. */
export type Publication = {
  authors: string
  title: string
  /** Where in the paper the figures stand. */
  place: string
  hardware: string
  /** How many decimals of a millisecond the paper gives. */
  decimals: number
  rows: Record<string, PublishedRow>
}
