import {
  decodeAbiParameters,
  maxUint256,
  parseAbiItem,
  size,
  toFunctionSelector,
  type AbiFunction,
  type Address,
} from 'viem'
import { tokenRequest, type TokenRequest } from '../../core/chain/token-calls.ts'
import type { Payload } from '../../core/chain/transactions.ts'
import { formatAmount } from '../../core/input/amount.ts'
import type { NamedAsset, Namer } from './assets.ts'
import type { Fields } from './params.ts'
import { fieldsOf } from './typed-data.ts'
import type { CallView, Field } from './views.ts'

type Words = Pick<CallView, 'title' | 'fields'>
type Known = { title: string; values: Fields }

/** Longer data is shown raw: decoding it could cost many times its size. */
const MAX_DECODED_BYTES = 4096
const ROUTE = 'address[] path, address recipient, uint256 deadline'
const TAXED = 'SupportingFeeOnTransferTokens'
const FROM_COIN = 'Swap {coin} for tokens'
const TO_COIN = 'Swap tokens for {coin}'

/** Functions that many sites call. A selector says what is asked for, not what the contract will do. */
const SIGNATURES = {
  'deposit()': 'Deposit or wrap {coin}',
  'withdraw(uint256 amount)': 'Withdraw or unwrap',
  'deposit(uint256 assets, address receiver)': 'Deposit into a vault',
  'withdraw(uint256 assets, address receiver, address owner)': 'Withdraw from a vault',
  'redeem(uint256 shares, address receiver, address owner)': 'Redeem vault shares',
  'mint()': 'Mint',
  'mint(uint256 amount)': 'Mint',
  'mint(address recipient)': 'Mint',
  'mint(address recipient, uint256 amount)': 'Mint',
  'safeMint(address recipient)': 'Mint an NFT',
  'safeMint(address recipient, uint256 tokenId)': 'Mint an NFT',
  'approveHash(bytes32 hash)': 'Approve a Safe transaction by its hash',
  'claim()': 'Claim',
  'delegate(address delegate)': 'Delegate votes',
  'transferOwnership(address newOwner)': 'Give away ownership of the contract',
  'increaseAllowance(address spender, uint256 added)': 'Raise a spending right',
  'approve(address token, address spender, uint160 amount, uint48 expiration)': 'Set a spending right in Permit2',
  [`swapExactTokensForTokens(uint256 amountIn, uint256 leastOut, ${ROUTE})`]: 'Swap tokens',
  [`swapTokensForExactTokens(uint256 amountOut, uint256 mostIn, ${ROUTE})`]: 'Swap tokens',
  [`swapExactETHForTokens(uint256 leastOut, ${ROUTE})`]: FROM_COIN,
  [`swapETHForExactTokens(uint256 amountOut, ${ROUTE})`]: FROM_COIN,
  [`swapExactTokensForETH(uint256 amountIn, uint256 leastOut, ${ROUTE})`]: TO_COIN,
  [`swapTokensForExactETH(uint256 amountOut, uint256 mostIn, ${ROUTE})`]: TO_COIN,
  [`swapExactTokensForTokens${TAXED}(uint256 amountIn, uint256 leastOut, ${ROUTE})`]: 'Swap tokens',
  [`swapExactETHForTokens${TAXED}(uint256 leastOut, ${ROUTE})`]: FROM_COIN,
  [`swapExactTokensForETH${TAXED}(uint256 amountIn, uint256 leastOut, ${ROUTE})`]: TO_COIN,
}

const SWAP_BOUNDS: Record<string, string> = {
  amountIn: 'Sells',
  mostIn: 'Sells at most',
  amountOut: 'Buys',
  leastOut: 'Buys at least',
}

const KNOWN = new Map(
  Object.entries(SIGNATURES).map(([signature, title]) => {
    const item = parseAbiItem(`function ${signature}` as string) as AbiFunction
    return [toFunctionSelector(item) as string, { title, inputs: item.inputs }]
  }),
)

function amountOf({ token, standard }: NamedAsset, amount: bigint): string {
  if (!token) return `${amount} units`
  return standard === 'nft' ? `${token.symbol} #${amount}` : `${formatAmount(amount, token.decimals)} ${token.symbol}`
}

function tokenWords(request: TokenRequest, asset: NamedAsset, account: Address): Words {
  const symbol = asset.token?.symbol ?? 'a token'
  if (request.kind === 'transfer') {
    const { from = account, to, amount, tokenId } = request
    const what =
      tokenId === undefined ? amountOf(asset, amount) : `${amount === 1n ? '' : `${amount} × `}${symbol} #${tokenId}`
    const source: Field[] = from === account ? [] : [{ name: 'From', value: from }]
    return { title: `Send ${what}`, fields: [...source, { name: 'Recipient', value: to }] }
  }
  const revokes =
    request.kind === 'approveAll' ? !request.approved : request.amount === 0n && asset.standard === 'erc20'
  const title = `${revokes ? 'Revoke' : 'Give'} a spending right for ${symbol}`
  return { title, fields: [{ name: 'Spender', value: request.spender }] }
}

function decodeKnown({ data }: Payload): Known | null {
  const known = size(data) <= MAX_DECODED_BYTES && KNOWN.get(data.slice(0, 10))
  if (!known) return null
  try {
    const values = decodeAbiParameters(known.inputs, `0x${data.slice(10)}`)
    return { title: known.title, values: Object.fromEntries(known.inputs.map(({ name }, i) => [name, values[i]])) }
  } catch {
    return null // The arguments are not those of the known function.
  }
}

/** The signed bounds of a swap. Where its path names the wrapped coin, the account pays or gets the coin itself. */
async function swapFields({ title, values }: Known, sent: bigint, name: Namer, coin: string): Promise<Field[]> {
  const { path, recipient, deadline, ...given } = values
  const amounts = title === FROM_COIN ? { ['leastOut' in given ? 'amountIn' : 'mostIn']: sent, ...given } : given
  async function inWords(key: string, amount: bigint): Promise<string> {
    if (key === 'mostIn' && amount === maxUint256) return 'No limit: it can take all that it may spend'
    const sells = key.endsWith('In')
    if (title === (sells ? FROM_COIN : TO_COIN)) return `${formatAmount(amount, 18)} ${coin}`
    const token = (path as Address[]).at(sells ? 0 : -1)
    return token ? amountOf(await name(token), amount) : `${amount} units`
  }
  const bounds = Object.entries(amounts).map(async ([key, amount]) => {
    const note = key === 'leastOut' && amount === 0n ? '. With no minimum, you could get nothing' : ''
    return { name: SWAP_BOUNDS[key]!, value: (await inWords(key, amount as bigint)) + note }
  })
  return [...(await Promise.all(bounds)), ...fieldsOf({ Recipient: recipient, Deadline: deadline, Path: path })]
}

async function knownWords(call: Payload, name: Namer, coin: string): Promise<Words> {
  const known = decodeKnown(call)
  if (!known) return { title: `Call a function that Twofold cannot read (${call.data.slice(0, 10)})`, fields: [] }
  const { values } = known
  const title = known.title.replace('{coin}', () => coin)
  return { title, fields: 'path' in values ? await swapFields(known, call.value, name, coin) : fieldsOf(values) }
}

export async function describeCall(call: Payload, account: Address, name: Namer, coin: string): Promise<CallView> {
  const { to, value, data } = call
  if (data === '0x') return { to, value, data, title: `Send ${coin}`, fields: [] }
  const request = tokenRequest(data)
  return {
    to,
    value,
    data,
    ...(request ? tokenWords(request, await name(to), account) : await knownWords(call, name, coin)),
  }
}
