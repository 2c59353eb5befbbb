// Where a balance changed with no record, found by halving. Pure, apart from the function that it is given.

/** By how much the chain's figures at the end of a block exceed what the records give. */
export interface Sample {
  block: bigint
  excess: readonly bigint[]
}

/** The excess changed by `amounts` in the blocks after `after`, up to `upTo`. */
export interface Gap {
  after: bigint
  upTo: bigint
  amounts: bigint[]
}

/** Null if the node has pruned the block, or may not be asked any more. */
export type ExcessAt = (block: bigint) => Promise<readonly bigint[] | null>

/** The block before the first, when nobody held anything. */
export const BEFORE_ALL = -1n

export const isOneBlock = ({ after, upTo }: Gap): boolean => upTo - after === 1n

/**
 * The changes between two samples, oldest first, each narrowed to one block if `at` allows. Their amounts always add up
 * to the whole change. Changes that undo each other between two samples are not seen.
 */
export async function findGaps(at: ExcessAt, from: Sample, to: Sample): Promise<Gap[]> {
  const amounts = to.excess.map((amount, i) => amount - from.excess[i]!)
  if (amounts.every((amount) => amount === 0n)) return []
  // A node prunes its oldest blocks, so past one that it lacks only newer ones are tried.
  for (let lacking = from.block; to.block - lacking > 1n;) {
    const block = lacking + (to.block - lacking) / 2n
    const excess = await at(block)
    if (!excess) {
      lacking = block
      continue
    }
    const middle = { block, excess }
    const isLacking = (older: bigint): boolean => older <= lacking
    const older = await findGaps(async (it) => (isLacking(it) ? null : at(it)), from, middle)
    return [...older, ...(await findGaps(at, middle, to))]
  }
  return [{ after: from.block, upTo: to.block, amounts }]
}
