import { parseArgs } from 'node:util'
import type { Hash } from 'viem'
import { checkPayment } from '../../core/chain/receiving/check.ts'
import type { BlockId, PaymentCheck } from '../../core/chain/receiving/types.ts'
import { parseChainId } from '../../core/input/chain-id.ts'
import { InputError } from '../../core/input/errors.ts'
import { revealText } from '../../core/input/text.ts'
import type { Protection } from '../../core/protocol/choice.ts'
import { readSum } from './asset.ts'
import { plainJson } from './json.ts'
import { chosenNode } from './rpc.ts'

const EXIT_CODES: Record<PaymentCheck['status'], number> = { paid: 0, refused: 1, unknown: 2, pending: 3, reorged: 4 }
const TEXT = { type: 'string' } as const

function parseWhole(text: string, problem: string): bigint {
  if (!/^\d{1,15}$/.test(text.trim())) throw new InputError(problem)
  return BigInt(text)
}

function parseSeen(text: string): BlockId {
  const [, number, hash] = /^(\d{1,15}):(0x[\da-f]{64})$/.exec(text.trim().toLowerCase()) ?? []
  if (!number) throw new InputError('--seen takes a block as an earlier answer printed it: number:hash.')
  return { number: BigInt(number), hash: hash as Hash }
}

/** `twofold check`: says whether a transaction holds the expected payment, and exits with the answer's code. */
export async function check(args: string[]): Promise<number> {
  const { values, positionals } = parseArgs({
    args,
    allowPositionals: true,
    options: {
      rpc: TEXT,
      chain: TEXT,
      to: TEXT,
      amount: TEXT,
      confirmations: TEXT,
      token: TEXT,
      message: TEXT,
      from: TEXT,
      protection: TEXT,
      'from-block': TEXT,
      seen: TEXT,
      json: { type: 'boolean' },
    },
  })
  const { chain, to, amount: least, confirmations: depth, message, from, seen, 'from-block': fromBlock } = values
  if (positionals.length !== 1 || !chain || !to || !least || !depth) {
    throw new InputError('Give one transaction hash, with --chain, --to, --amount and --confirmations.')
  }
  const [node, chainId] = [chosenNode(values.rpc), parseChainId(chain)]
  const terms = {
    chainId,
    payee: to,
    confirmations:
      depth === 'finalized' ? depth : Number(parseWhole(depth, '--confirmations takes a number, or "finalized".')),
    protection: values.protection as Protection | undefined,
    fromBlock: fromBlock === undefined ? undefined : parseWhole(fromBlock, '--from-block takes a block number.'),
    seen: seen === undefined ? null : parseSeen(seen),
    ...(message !== undefined && { message }),
    ...(from !== undefined && { payer: from }),
  } as const
  const { token, amount } = await readSum(node, chainId, least, values.token)
  const result = await checkPayment(node, positionals[0]!, { ...terms, token, amount })

  const { status, reason, summary, block } = result
  if (values.json) console.log(plainJson(result))
  else {
    console.log(`${status.toUpperCase()} (${reason}) ${revealText(summary).text}`)
    if (block) console.log(`Block: ${block.number}:${block.hash}`)
    if (status === 'paid') console.log(`Payment: ${result.payment.id}`)
  }
  return EXIT_CODES[status]
}
