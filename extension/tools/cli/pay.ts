import { homedir } from 'node:os'
import { join } from 'node:path'
import { setTimeout } from 'node:timers/promises'
import { parseArgs } from 'node:util'
import { http, numberToHex, type Address, type Client, type Hash } from 'viem'
import { privateKeyToAccount } from 'viem/accounts'
import { connect } from '../../core/chain/node.ts'
import { addressOn } from '../../core/chain/receiving/terms.ts'
import { paymentCall } from '../../core/chain/tokens.ts'
import { receiptOf } from '../../core/chain/transactions.ts'
import { formatAmount, parseAmount } from '../../core/input/amount.ts'
import { usualCoin } from '../../core/input/coin.ts'
import { InputError } from '../../core/input/errors.ts'
import { parsePrivateKey } from '../../core/input/private-key.ts'
import { revealText } from '../../core/input/text.ts'
import { CODES } from '../../provider/wire.ts'
import { createProvider, type TwofoldProvider } from '../library/create-provider.ts'
import { fileStore } from '../library/file-store/store.ts'
import { chosenAccount } from './account.ts'
import { readSum } from './asset.ts'
import { plainJson } from './json.ts'
import { prompt } from './prompt.ts'
import { chosenUrl } from './rpc.ts'

const EXIT_CODES = { paid: 0, unpaid: 1, unknown: 2 }
const TEXT = { type: 'string' } as const
const POLL_MS = 1000
const MAX_WAIT_MS = 30 * 60_000
const AGAIN = 'Run the same command again: it pays once.'

interface Outcome {
  status: keyof typeof EXIT_CODES
  summary: string
  transactionHash?: Hash
}

/** Neither is known to be unpaid. A revert leaves the signed operation valid, and a token may pay without a log. */
async function whyFailed(node: Client, hash: Hash | undefined): Promise<string> {
  const receipt = hash && (await receiptOf(node, hash))
  return receipt?.status === 'success'
    ? `It ran in transaction ${hash}, but the token reported no transfer. Check the payee's balance before you pay anew.`
    : `It failed on the chain. ${AGAIN}`
}

/** By EIP-5792's codes. */
async function settled(provider: TwofoldProvider, node: Client, id: string): Promise<Outcome> {
  for (const until = Date.now() + MAX_WAIT_MS; Date.now() < until; await setTimeout(POLL_MS)) {
    const { status, receipts } = await provider.request({ method: 'wallet_getCallsStatus', params: [id] })
    const transactionHash = receipts?.[0]?.transactionHash
    if (status === 200) return { status: 'paid', summary: `It is in transaction ${transactionHash}.`, transactionHash }
    if (status === 400) return { status: 'unpaid', summary: 'It expired or was cancelled, and can no longer be paid.' }
    if (status > 400) return { status: 'unknown', summary: await whyFailed(node, transactionHash), transactionHash }
  }
  return { status: 'unknown', summary: `It has not been mined for half an hour. ${AGAIN}` }
}

async function wasSent(provider: TwofoldProvider, id: string): Promise<boolean> {
  try {
    return (await provider.request({ method: 'wallet_getCallsStatus', params: [id] })).status !== 400
  } catch (error) {
    if ((error as { code?: number }).code === CODES.unknownBatch) return false
    throw error
  }
}

function failed({ code, message, data }: Error & { code?: number; data?: { unpaid?: boolean } }): Outcome {
  // Running it again would change nothing.
  if (code === CODES.duplicateId) throw new InputError(message)
  return { status: data?.unpaid ? 'unpaid' : 'unknown', summary: message }
}

/** `twofold pay`: pays through the library's provider, and waits for the block. */
export async function pay(args: string[]): Promise<number> {
  const { values, positionals } = parseArgs({
    args,
    allowPositionals: true,
    options: {
      rpc: TEXT,
      id: TEXT,
      token: TEXT,
      message: TEXT,
      from: TEXT,
      'max-fee': TEXT,
      store: TEXT,
      yes: { type: 'boolean', short: 'y' },
      json: { type: 'boolean' },
    },
  })
  const id = values.id?.trim()
  const { message, store = join(homedir(), '.twofold-outbox'), 'max-fee': maxFee } = values
  if (positionals.length !== 2) throw new InputError('Give the payee and the amount: twofold pay <to> <amount>.')
  // An unset variable in a script must not turn a safeguard off.
  if (id === '' || store.trim() === '') throw new InputError('--id and --store cannot be empty.')
  if (message && values.token !== undefined) throw new InputError('A token payment cannot carry a message.')
  if (!values.yes && !process.stdin.isTTY) throw new InputError('Nobody can be asked here. Add --yes to pay.')

  const url = chosenUrl(values.rpc)
  const node = connect(url)
  const chainId = await node.getChainId()
  const coin = usualCoin(chainId)
  const to = addressOn(chainId, positionals[0], 'payee')
  const { token, amount, text } = await readSum(node, chainId, positionals[1]!, values.token)
  const { signer, firstKeys } = await chosenAccount(node, values.from)
  const { TWOFOLD_PRIVATE_KEY: payerKey } = process.env
  const provider = await createProvider({
    signer,
    firstKeys,
    payer: privateKeyToAccount(payerKey ? parsePrivateKey(payerKey) : signer.ownerKey),
    transport: http(url),
    store: fileStore(store),
    maxFee: maxFee === undefined ? undefined : parseAmount(maxFee, 18, coin),
  })
  provider.on('message', ({ type, data }) => {
    const note =
      type === 'recognised' ? 'An earlier run sent this. It is not paid again.' : (data as { text: string }).text
    console.error(revealText(note).text)
  })
  const [from] = (await provider.request({ method: 'eth_accounts' })) as [Address]
  const call = paymentCall(token, to, amount)

  console.error(`Paying ${text} from ${from} to ${to} on chain ${chainId}.`)
  if (!values.yes && !(id && (await wasSent(provider, id)))) {
    const { fee } = await provider.estimateCost(token ? { calls: [call] } : { receiver: to, amount, message })
    if (!/^y(es)?$/i.test((await prompt(`The fee is about ${formatAmount(fee)} ${coin}. Pay? [y/N] `)).trim())) {
      console.error('Nothing was paid.')
      return EXIT_CODES.unpaid
    }
  }

  const batch = {
    version: '2.0.0',
    id,
    from,
    chainId: numberToHex(chainId),
    atomicRequired: true,
    calls: [{ to: call.to, data: call.data, value: numberToHex(call.value) }],
    capabilities: message ? { message: { text: message } } : undefined,
  }
  const outcome = await provider
    .request({ method: 'wallet_sendCalls', params: [batch] })
    .then((sent) => settled(provider, node, sent.id))
    .catch(failed)
  console.log(values.json ? plainJson(outcome) : `${outcome.status.toUpperCase()} ${revealText(outcome.summary).text}`)
  return EXIT_CODES[outcome.status]
}
