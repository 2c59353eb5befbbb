import { bytesToHex, hexToString, isHex, size, stringToHex, type Address, type Hex } from 'viem'
import { CODES } from '../../provider/wire.ts'
import { MAX_CALLS } from '../payments/plan/payments.ts'
import type { DappsContext } from './context.ts'
import { invalid, RpcError } from './errors.ts'
import {
  isAbsent,
  isAddressText,
  isBytes,
  readAddress,
  readBytes,
  readChainId,
  readList,
  readObject,
  readQuantity,
  type Fields,
} from './params.ts'
import { assertUnusedId } from './sent.ts'
import { assertOwnSignIn } from './sign-in.ts'
import { chosenNetwork, permittedAccounts, requireAccount } from './sites.ts'
import type { Ask, AskOf, Calls, Tie } from './state.ts'
import { isAddressedTo, readTypedData } from './typed-data.ts'

// From the parameters of the methods that need the keys to what the user is asked.

export const OWN_ACCOUNT =
  "Twofold refuses calls and typed data that are addressed to one of the wallet's own accounts."
export const NO_DELEGATION = 'Twofold signs no EIP-7702 authorizations: its account is a contract already.'

const MAX_MESSAGE_BYTES = 65_536
const MAX_BATCH_ID_LENGTH = 8194
/** A site's gas limit becomes its call's least gas. One above this is a guess, and the wallet's estimate is used. */
const MAX_SITE_GAS = 10_000_000n

export interface Context {
  wallet: DappsContext
  origin: string
  /** Whether the user has just clicked or typed in the page. */
  gesture: boolean
}

async function tieOf({ wallet, origin }: Context, from: unknown, field: string): Promise<Tie> {
  await requireAccount(wallet, origin)
  const account = await requireAccount(wallet, origin, isAbsent(from) ? undefined : readAddress(from, field))
  return { account, chainId: (await chosenNetwork(wallet)).chainId }
}

export function isAimedAt(ask: Ask, address: Address): boolean {
  if (ask.kind === 'calls') return ask.calls.some(({ to }) => to === address)
  return ask.kind === 'typedData' && isAddressedTo(ask.data, address)
}

/** Only for the accounts that the site knows. The window blocks the others, or a site could test who owns what. */
async function unlessOwn({ wallet, origin }: Context, ask: Ask): Promise<Ask> {
  const known = await permittedAccounts(wallet, origin)
  if (known.some(({ address }) => isAimedAt(ask, address))) throw new RpcError(CODES.unauthorized, OWN_ACCOUNT)
  return ask
}

function readCall(call: Fields, prefix: string): Calls[number] {
  if (isAbsent(call.to) || call.to === '' || call.to === '0x') {
    throw new RpcError(CODES.unsupported, 'A Twofold account cannot create contracts. Deploy through a factory.')
  }
  const [data, input] = (['data', 'input'] as const).map((name) =>
    isAbsent(call[name]) ? undefined : readBytes(call[name] === '' ? '0x' : call[name], prefix + name),
  )
  if (data && input && data !== input) throw invalid(`${prefix}data`, `and ${prefix}input differ`)
  const value = readQuantity(call.value, `${prefix}value`)
  return { to: readAddress(call.to, `${prefix}to`), value, data: data ?? input ?? '0x' }
}

/** Fees and the nonce are the wallet's own business, since the fee address sends the transaction. */
export async function askTransaction(context: Context, [first]: unknown[]): Promise<Ask> {
  const transaction = readObject(first, 'The transaction')
  const tie = await tieOf(context, transaction.from, 'from')
  const uses = (name: string, type: number): boolean =>
    Number(transaction.type) === type || readList(transaction[name] ?? [], name).length > 0
  if (uses('authorizationList', 4)) throw new RpcError(CODES.unsupported, NO_DELEGATION)
  if (uses('blobVersionedHashes', 3)) throw new RpcError(CODES.unsupported, 'A Twofold account cannot send blobs.')
  const chainId = isAbsent(transaction.chainId) ? tie.chainId : readChainId(transaction.chainId, 'chainId')
  if (chainId !== tie.chainId) throw invalid('chainId', `is ${chainId}, but the wallet is on chain ${tie.chainId}`)
  const gas = readQuantity(transaction.gas, 'gas')
  const call = { ...readCall(transaction, ''), gas: gas > MAX_SITE_GAS ? 0n : gas }
  return unlessOwn(context, { kind: 'calls', calls: [call], batchId: null, ...tie })
}

function assertOptional(capabilities: unknown, field: string): void {
  for (const [name, capability] of Object.entries(readObject(capabilities ?? {}, field))) {
    if ((capability as Fields | null)?.optional === true) continue
    throw new RpcError(CODES.unsupportedCapability, `Twofold does not support the capability ${name.slice(0, 64)}.`)
  }
}

/** EIP-5792. A batch is always atomic, so `atomicRequired` changes nothing. */
export async function askBatch(context: Context, [first]: unknown[]): Promise<Ask> {
  const batch = readObject(first, 'The batch')
  const tie = await tieOf(context, batch.from, 'from')
  const chainId = readChainId(batch.chainId, 'chainId')
  if (chainId !== tie.chainId) {
    throw new RpcError(
      CODES.unsupportedChain,
      `The batch is for chain ${chainId}, but the wallet is on chain ${tie.chainId}.`,
    )
  }
  assertOptional(batch.capabilities, 'capabilities')
  const items = readList(batch.calls, 'calls')
  if (items.length === 0) throw invalid('calls', 'is empty')
  if (items.length > MAX_CALLS) throw new RpcError(CODES.batchTooLarge, `A batch can have at most ${MAX_CALLS} calls.`)
  const calls = items.map((item, i) => {
    const call = readObject(item, `calls[${i}]`)
    assertOptional(call.capabilities, `calls[${i}].capabilities`)
    return readCall(call, `calls[${i}].`)
  })
  const batchId = batch.id ?? bytesToHex(crypto.getRandomValues(new Uint8Array(32)))
  if (typeof batchId !== 'string' || batchId === '' || batchId.length > MAX_BATCH_ID_LENGTH) {
    throw invalid('id', `must be a string of 1 to ${MAX_BATCH_ID_LENGTH} characters`)
  }
  await assertUnusedId(context.wallet, context.origin, batchId)
  return unlessOwn(context, { kind: 'calls', calls, batchId, ...tie })
}

/** Sites send the two arguments in either order. If both look like addresses, the first is the message. */
export async function readMessage(context: Context, [first, second]: unknown[]): Promise<AskOf<'message'>> {
  const [message, from] =
    isAddressText(first) && !isAddressText(second) && !isAbsent(second) ? [second, first] : [first, second]
  const tie = await tieOf(context, from, 'The address')
  if (typeof message !== 'string') throw invalid('The message', 'must be hex bytes or text')
  const bytes = isBytes(message) && isHex(message) ? (message.toLowerCase() as Hex) : stringToHex(message)
  if (size(bytes) > MAX_MESSAGE_BYTES)
    throw new RpcError(CODES.limit, `A message can have at most ${MAX_MESSAGE_BYTES} bytes.`)
  return { kind: 'message', bytes, ...tie }
}

export async function askMessage(context: Context, params: unknown[]): Promise<Ask> {
  const ask = await readMessage(context, params)
  assertOwnSignIn(hexToString(ask.bytes), context.origin)
  return ask
}

export async function askTypedData(context: Context, [first, second]: unknown[]): Promise<Ask> {
  const [from, input] = isAddressText(second) ? [second, first] : [first, second]
  const tie = await tieOf(context, from, 'The address')
  return unlessOwn(context, { kind: 'typedData', data: readTypedData(input, tie.chainId), ...tie })
}
