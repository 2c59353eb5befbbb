import { decodeFunctionData, parseTransaction, type Hex } from 'viem'
import { accountAbi, factoryAbi } from '../../../contracts/dist/v2.ts'
import { operationTransaction } from '../../core/protocol/calldata.ts'
import { readOperationFile } from '../../core/protocol/operation-file.ts'
import type { Proxy } from './proxy.ts'

// What an eavesdropper learns about device keys from all that leaves a wallet. It finds signatures by the type codes of
// RFC 9858, wherever they stand in a request, and so does not depend on the wallet's idea of what it has sent.

const PUBLIC_KEY = /0000000b00000007[0-9a-f]{80}/g
const SIGNATURE = /0000([0-9a-f]{4})00000007[0-9a-f]{2496}0000000b[0-9a-f]{480}/g
const REGISTER = 1

function add(seen: Map<string, Set<string>>, name: string, signature: string) {
  seen.set(name, (seen.get(name) ?? new Set()).add(signature))
}

function decoded(data: Hex) {
  try {
    const { functionName, args } = decodeFunctionData({ abi: [...accountAbi, ...factoryAbi], data })
    return functionName === 'createAndCall' ? decoded(args[2]) : args
  } catch {
    return undefined
  }
}

/** Follows all that `node` is sent. A registration counts if `owner` signed it, since estimates repeat a placeholder. */
export function recordLeaves(node: Proxy, owner: string) {
  const leaves = new Map<string, Set<string>>()
  const registrations = new Map<string, Set<string>>()
  let read = 0

  function note(text: string, data?: Hex) {
    const keys = [...text.matchAll(PUBLIC_KEY)]
    for (const signature of text.matchAll(SIGNATURE)) {
      const key = keys.findLast(({ index }) => index < signature.index)
      if (!key) throw new Error('A device signature left the wallet without its key.')
      add(leaves, `leaf ${parseInt(signature[1], 16)} of 0x${key[0]}`, signature[0])
    }
    const args = data && decoded(data)
    const [terms, auth] = [args?.[0], args?.at(-1)]
    if (terms?.change === REGISTER && auth.keys.owner === owner) {
      add(registrations, `registration of ${terms.deviceKeyHash}`, auth.pqSignature)
    }
  }

  function catchUp() {
    for (const { method, params } of node.requests.slice(read)) {
      const transaction = method === 'eth_sendRawTransaction' ? parseTransaction(params[0]) : params[0]
      note(JSON.stringify(params), transaction?.data)
    }
    read = node.requests.length
  }

  return {
    async noteFile(file: string) {
      const { data } = await operationTransaction(await readOperationFile(file))
      note(data, data)
    },
    /** The leaves of one key that have signed, in rising order. */
    leavesOf(publicKey: string) {
      catchUp()
      const names = [...leaves.keys()].filter((name) => name.endsWith(publicKey))
      return names.map((name) => Number(name.split(' ')[1])).sort((a, b) => a - b)
    },
    registrations: () => (catchUp(), registrations.size),
    /** Each leaf with two different signatures, and each key in two different registrations. */
    repeats() {
      catchUp()
      return [...leaves, ...registrations].filter(([, signatures]) => signatures.size > 1).map(([name]) => name)
    },
  }
}
