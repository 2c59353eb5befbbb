// Where a watch stands, as text that its user keeps. See docs/formats.md.
import type { Address, Hash } from 'viem'
import * as z from 'zod/mini'
import { addressShape, uint256Shape, wordShape } from '../../base/shapes.ts'
import { InputError } from '../../input/errors.ts'
import type { BlockId } from './types.ts'

/** A transaction that has been looked at. */
export interface Noted {
  transactionHash: Hash
  block: BlockId
  /** The ids of the payments that were reported. */
  received: string[]
  refused: string[]
  /** Whether some of it is still to be judged. */
  unknown: boolean
}

export interface Position {
  chainId: number
  payee: Address
  /** The first block that will be read again. Null until the node has told where "now" is. */
  next: bigint | null
  /** The hash of the block before `next`, once the watch has passed one. */
  parentHash: Hash | null
  noted: Noted[]
}

const FORMAT = 'twofold-watch'
const VERSION = 1

const headShape = z.object({ format: z.literal(FORMAT), version: z.int() })
const positionShape = z.object({
  chainId: z.int(),
  payee: addressShape,
  next: z.nullable(uint256Shape),
  parentHash: z.nullable(wordShape),
  noted: z.array(
    z.object({
      transactionHash: wordShape,
      block: z.object({ number: uint256Shape, hash: wordShape }),
      received: z.array(z.string()),
      refused: z.array(z.string()),
      unknown: z.boolean(),
    }),
  ),
})

export function encodeCursor(position: Position): string {
  const plain = (_key: string, value: unknown): unknown => (typeof value === 'bigint' ? `${value}` : value)
  return JSON.stringify({ format: FORMAT, version: VERSION, ...position }, plain)
}

export function decodeCursor(cursor: string, { chainId, payee }: Pick<Position, 'chainId' | 'payee'>): Position {
  const damaged = new InputError('This is no cursor of watchPayments, or it is damaged. Give fromBlock in its place.')
  let json: unknown
  try {
    json = JSON.parse(cursor.trim())
  } catch {
    throw damaged
  }
  const version = headShape.safeParse(json).data?.version ?? 0
  if (version > VERSION) throw new InputError('This cursor is from a newer release of Twofold. Update the library.')
  const position = positionShape.safeParse(json).data
  if (version !== VERSION || !position) throw damaged
  if (position.chainId === chainId && position.payee === payee) return position
  throw new InputError(`This cursor is for payments to ${position.payee} on chain ${position.chainId}.`)
}
