import { decodeAbiParameters, parseAbiItem, size, toFunctionSelector, type AbiFunction, type Address } from 'viem'
import type { Payload } from '../../chain/transactions.ts'
import { tokenRequest, type TokenRequest } from '../../chain/verify/calls.ts'
import { formatAmount } from '../../input/amount.ts'
import type { CallView, Field } from '../views/dapps.ts'
import type { NamedAsset, Namer } from './assets.ts'
import type { Fields } from './params.ts'
import { fieldsOf } from './typed-data.ts'

type Words = Pick<CallView, 'title' | 'fields'>

/** Longer data is shown raw: decoding it could cost many times its size. */
const MAX_DECODED_BYTES = 4096
const ROUTE = 'address[] path, address recipient, uint256 deadline'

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
  'claim()': 'Claim',
  'delegate(address delegate)': 'Delegate votes',
  'transferOwnership(address newOwner)': 'Give away ownership of the contract',
  'increaseAllowance(address spender, uint256 added)': 'Raise a spending right',
  'approve(address token, address spender, uint160 amount, uint48 expiration)': 'Set a spending right in Permit2',
  [`swapExactTokensForTokens(uint256 amountIn, uint256 leastOut, ${ROUTE})`]: 'Swap tokens',
  [`swapTokensForExactTokens(uint256 amountOut, uint256 mostIn, ${ROUTE})`]: 'Swap tokens',
  [`swapExactETHForTokens(uint256 leastOut, ${ROUTE})`]: 'Swap {coin} for tokens',
  [`swapETHForExactTokens(uint256 amountOut, ${ROUTE})`]: 'Swap {coin} for tokens',
  [`swapExactTokensForETH(uint256 amountIn, uint256 leastOut, ${ROUTE})`]: 'Swap tokens for {coin}',
  [`swapTokensForExactETH(uint256 amountOut, uint256 mostIn, ${ROUTE})`]: 'Swap tokens for {coin}',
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

function decodeKnown({ data }: Payload): { title: string; values: Fields } | null {
  const known = size(data) <= MAX_DECODED_BYTES && KNOWN.get(data.slice(0, 10))
  if (!known) return null
  try {
    const values = decodeAbiParameters(known.inputs, `0x${data.slice(10)}`)
    return { title: known.title, values: Object.fromEntries(known.inputs.map(({ name }, i) => [name, values[i]])) }
  } catch {
    return null // The arguments are not those of the known function.
  }
}

/** The signed bounds of a swap, in the tokens at the two ends of its path. */
async function swapFields({ path, recipient, deadline, ...amounts }: Fields, name: Namer): Promise<Field[]> {
  const bounds = Object.entries(amounts).map(async ([key, amount]) => {
    const token = (path as Address[]).at(key.endsWith('In') ? 0 : -1)
    const value = token ? amountOf(await name(token), amount as bigint) : `${amount} units`
    return { name: SWAP_BOUNDS[key]!, value }
  })
  return [...(await Promise.all(bounds)), ...fieldsOf({ Recipient: recipient, Deadline: deadline, Path: path })]
}

async function knownWords(call: Payload, name: Namer, coin: string): Promise<Words> {
  const known = decodeKnown(call)
  if (!known) return { title: `Call a function that Twofold cannot read (${call.data.slice(0, 10)})`, fields: [] }
  const { values } = known
  const title = known.title.replace('{coin}', () => coin)
  return { title, fields: 'path' in values ? await swapFields(values, name) : fieldsOf(values) }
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
