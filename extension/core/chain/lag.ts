import type { Client } from 'viem'
import { headerAt, type Header } from './blocks.ts'

// A public endpoint is several nodes, some of them behind. One "there is none" from it proves little.

/** If three answers in ten come from behind, eight in a row do so once in 15,000 times. */
export const LAG_TRIES = 8

/** The first answer that is `fresh`, or else the last one. */
export async function askAgain<Answer>(
  ask: () => Promise<Answer>,
  fresh: (answer: Answer) => boolean,
): Promise<Answer> {
  for (let tries = 1; ; tries++) {
    const answer = await ask()
    if (fresh(answer) || tries === LAG_TRIES) return answer
  }
}

/** The header of a block that is said to exist. Null if the node keeps denying it. */
export function knownHeader(client: Client, block: bigint): Promise<Header | null> {
  return askAgain(() => headerAt(client, block), Boolean)
}
