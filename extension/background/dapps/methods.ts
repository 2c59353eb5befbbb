import { numberToHex } from 'viem'
import { CODES } from '../../provider/wire.ts'
import { networksOf } from '../accounts/settings.ts'
import { disconnect } from './desk.ts'
import { invalid, RpcError } from './errors.ts'
import { askAddChain, askSwitch, askWatchAsset } from './network-asks.ts'
import { transactionCount } from './nonces.ts'
import { isAbsent, readAddress, readChainId, readList, readObject } from './params.ts'
import { passRead, READ_METHODS } from './reads.ts'
import { batchStatus, lookUp } from './receipts.ts'
import { requireBatch } from './sent.ts'
import { askBatch, askMessage, askTransaction, askTypedData, NO_DELEGATION, type Context } from './signing-asks.ts'
import { chosenNetwork, permissionsOf, requireAccount, visibleAddresses } from './sites.ts'
import type { Ask } from './state.ts'

/** A method is answered at once, or becomes a question to the user. */
export type Method = (context: Context, params: unknown[]) => Promise<{ result: unknown } | { ask: Ask }>

type Step<Result> = (context: Context, params: unknown[]) => Promise<Result>

const answers =
  (step: Step<unknown>): Method =>
  async (context, params) => ({ result: (await step(context, params)) ?? null })

/** With nothing to ask, the answer is null. */
const asks =
  (step: Step<Ask | null>): Method =>
  async (context, params) => {
    const ask = await step(context, params)
    return ask ? { ask } : { result: null }
  }

const refuses =
  (message: string): Method =>
  () =>
    Promise.reject(new RpcError(CODES.unsupported, message))

function assertAccountsPermission(first: unknown): void {
  if (!('eth_accounts' in readObject(first, 'The permissions')))
    throw invalid('The permissions', 'must name eth_accounts')
}

async function capabilities({ wallet, origin }: Context, [address, wanted]: unknown[]): Promise<object> {
  await requireAccount(wallet, origin, isAbsent(address) ? undefined : readAddress(address, 'The address'))
  const known = networksOf(await wallet.settings.get()).map(({ chainId }) => chainId)
  const asked = isAbsent(wanted) ? known : readList(wanted, 'The chain ids').map((id) => readChainId(id, 'A chain id'))
  const supported = known.filter((chainId) => asked.includes(chainId))
  return Object.fromEntries(supported.map((chainId) => [numberToHex(chainId), { atomic: { status: 'supported' } }]))
}

const reads = READ_METHODS.map((method): [string, Method] => [
  method,
  answers(({ wallet, origin }, params) => passRead(wallet, origin, method, params)),
])

const USE_V4 = 'Twofold signs typed data through eth_signTypedData_v4 only.'

/** Everything that a web page can ask. */
export const METHODS: Record<string, Method> = {
  ...Object.fromEntries(reads),
  eth_getTransactionReceipt: answers(({ wallet, origin }, params) =>
    lookUp(wallet, origin, 'eth_getTransactionReceipt', params),
  ),
  eth_getTransactionByHash: answers(({ wallet, origin }, params) =>
    lookUp(wallet, origin, 'eth_getTransactionByHash', params),
  ),
  eth_getTransactionCount: answers(({ wallet, origin }, params) => transactionCount(wallet, origin, params)),

  eth_chainId: answers(async ({ wallet }) => numberToHex((await chosenNetwork(wallet)).chainId)),
  net_version: answers(async ({ wallet }) => `${(await chosenNetwork(wallet)).chainId}`),
  web3_clientVersion: answers(async () => 'Twofold'),
  wallet_switchEthereumChain: asks(askSwitch),
  wallet_addEthereumChain: asks(askAddChain),
  wallet_watchAsset: asks(askWatchAsset),

  eth_accounts: answers(({ wallet, origin }) => visibleAddresses(wallet, origin)),
  eth_coinbase: answers(async ({ wallet, origin }) => (await visibleAddresses(wallet, origin))[0]),
  async eth_requestAccounts({ wallet, origin }) {
    const result = await visibleAddresses(wallet, origin)
    return result.length > 0 ? { result } : { ask: { kind: 'connect', permissions: false } }
  },
  wallet_getPermissions: answers(({ wallet, origin }) => permissionsOf(wallet, origin)),
  wallet_requestPermissions: asks(async (_context, [first]) => {
    assertAccountsPermission(first)
    return { kind: 'connect', permissions: true }
  }),
  wallet_revokePermissions: answers(async ({ wallet, origin }, [first]) => {
    assertAccountsPermission(first)
    await disconnect(wallet, origin)
  }),

  eth_sendTransaction: asks(askTransaction),
  // viem tries this name after an error, and reports what it gets from it.
  wallet_sendTransaction: asks(askTransaction),
  wallet_sendCalls: asks(askBatch),
  wallet_getCapabilities: answers(capabilities),
  wallet_getCallsStatus: answers(({ wallet, origin }, [id]) => batchStatus(wallet, origin, id)),
  wallet_showCallsStatus: answers(async ({ wallet, origin, gesture }, [id]) => {
    const sent = await requireBatch(wallet, origin, id)
    if (gesture) await wallet.window?.showEntry(sent.id)
  }),
  personal_sign: asks(askMessage),
  eth_signTypedData_v4: asks(askTypedData),
  // Whatever version 3 can express, version 4 hashes alike.
  eth_signTypedData_v3: asks(askTypedData),

  eth_sign: refuses('Twofold refuses eth_sign, which signs a hash that nobody can read. Use personal_sign.'),
  eth_signTransaction: refuses(
    'A Twofold account is a contract, and cannot sign a transaction. Use eth_sendTransaction.',
  ),
  eth_signTypedData: refuses(USE_V4),
  eth_signTypedData_v1: refuses(USE_V4),
  eth_signAuthorization: refuses(NO_DELEGATION),
  wallet_signAuthorization: refuses(NO_DELEGATION),
}
