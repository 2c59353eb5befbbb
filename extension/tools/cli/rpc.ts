import type { PublicClient } from 'viem'
import { connect } from '../../core/chain/node.ts'
import { InputError } from '../../core/input/errors.ts'
import { parseRpcUrl } from '../../core/input/rpc-url.ts'

/** The node of `--rpc`. A URL with an API key can come from the environment, where other users do not see it. */
export function chosenUrl(rpc: string | undefined): string {
  const url = rpc ?? process.env.TWOFOLD_RPC
  if (!url) throw new InputError('Name the node with --rpc <url>, or in TWOFOLD_RPC. There is no default.')
  return parseRpcUrl(url)
}

export function chosenNode(rpc: string | undefined): PublicClient {
  return connect(chosenUrl(rpc))
}
