import type { Address } from 'viem'
import { explain } from '../../core/chain/node-errors.ts'
import type { Token } from '../../core/chain/tokens.ts'
import { formatAmount } from '../../core/input/amount.ts'
import { writeCsv } from '../../core/input/csv.ts'
import { clockOf, parseDay } from '../../core/input/day.ts'
import { InputError } from '../../core/input/errors.ts'
import { revealText } from '../../core/input/text.ts'
import { chainsInUse } from '../accounts/recovery-watch.ts'
import { requireNetwork, tokensOf } from '../accounts/settings.ts'
import type { Network } from '../accounts/views.ts'
import type { BooksContext } from './context.ts'
import { holdersOf, namesOf, ownAddressesOf } from './holders.ts'
import type { Line } from './ledger.ts'
import { networkLines, type Span } from './network.ts'
import type { Books, Period } from './views.ts'

interface Setting {
  network: Network
  added: readonly Token[]
  timeZone: string
  clock(time: number): string
  names: ReadonlyMap<Address, string>
}

const utc = clockOf('UTC')
const plain = (text = ''): string => revealText(text).text

/** A token can take any symbol, so one that could be mistaken has its address beside it, and sums by asset stay apart. */
function assetOf({ token }: Line, { network, added }: Setting): string {
  if (!token) return token === null ? network.coin : ''
  const { address, symbol } = token
  const alike = [network.coin, ...added.map((it) => it.symbol)].filter(
    (it) => it.toLowerCase() === symbol.toLowerCase(),
  )
  const isPlain = alike.length === 1 && added.some((it) => it.address === address)
  return isPlain ? plain(symbol) : `${plain(symbol)} (${address})`
}

const amountIn =
  (field: 'in' | 'out' | 'fee' | 'unexplained' | 'balance') =>
  (line: Line): string => {
    const amount = line[field]
    return amount === undefined ? '' : formatAmount(amount, line.tokenId === undefined ? line.token?.decimals : 0)
  }

const COLUMNS: Record<string, (line: Line, setting: Setting) => string> = {
  Time: ({ time }, { clock }) => (time === undefined ? '' : clock(time)),
  Network: (_, { network }) => plain(network.name),
  Account: ({ holder }) => plain(holder?.account.name),
  'Held in': ({ holder }) => (holder ? (holder.isFeeAddress ? 'Fee address' : 'Account') : ''),
  Kind: ({ kind }) => kind,
  Asset: assetOf,
  In: amountIn('in'),
  Out: amountIn('out'),
  Fee: amountIn('fee'),
  Unexplained: amountIn('unexplained'),
  Balance: amountIn('balance'),
  Counterparty: ({ party }) => party ?? '',
  Name: ({ party }, { names }) => plain(party && names.get(party)),
  Label: ({ label }) => plain(label),
  Message: ({ message }) => plain(message),
  Verdict: ({ verdict }) => verdict ?? '',
  Note: ({ note }) => plain(note),
  Address: ({ holder }) => holder?.address ?? '',
  'Token address': ({ token }) => token?.address ?? '',
  'Token ID': ({ tokenId }) => `${tokenId ?? ''}`,
  'Chain ID': (_, { network }) => `${network.chainId}`,
  Block: ({ block }) => `${block ?? ''}`,
  Transaction: ({ hash }) => hash ?? '',
  'Time zone': (_, { timeZone }) => timeZone,
  'Time (UTC)': ({ time }) => (time === undefined ? '' : utc(time)),
}

function spanOf({ from, to, timeZone }: Period): Span {
  const span = {
    start: from ? parseDay(from, timeZone).start : -Infinity,
    end: to ? parseDay(to, timeZone).end : Infinity,
  }
  if (span.end <= span.start) throw new InputError('The last day is before the first. Swap them.')
  return span
}

/** The books of all accounts on all networks in use. A network that fails has a line that says so. */
export async function exportBooks(wallet: BooksContext, period: Period): Promise<Books> {
  const { timeZone } = period
  const [clock, span] = [clockOf(timeZone), spanOf(period)]
  const [contents, settings] = await Promise.all([wallet.vault.read(), wallet.settings.get()])
  const [holders, names, own] = [holdersOf(contents), namesOf(contents), ownAddressesOf(contents)]
  const chainIds = chainsInUse(settings, (await wallet.recoveryWatch.get()).chainIds)
  const shares = chainIds.map(() => 0)

  const parts = await Promise.all(
    chainIds.map(async (chainId, i) => {
      const progress = (share: number): void => {
        shares[i] = share
        wallet.progress('books.export', shares.reduce((sum, it) => sum + it) / shares.length)
      }
      const lines = await networkLines(wallet, chainId, holders, own, span, progress).catch((error): Line[] => [
        { kind: 'Incomplete', note: `This network is missing. ${explain(error)}` },
      ])
      progress(1)
      const network = requireNetwork(settings, chainId)
      return { lines, setting: { network, added: tokensOf(settings, chainId), timeZone, clock, names } }
    }),
  )

  const cells = Object.values(COLUMNS)
  const rows = parts.flatMap(({ lines, setting }) => lines.map((line) => cells.map((cell) => cell(line, setting))))
  const networks = parts.map(({ lines, setting: { network } }) => ({
    chainId: network.chainId,
    name: network.name,
    entries: lines.filter(({ kind, token }) => token !== undefined && !kind.endsWith(' balance')).length,
    unexplained: lines.filter(({ kind }) => kind === 'Unexplained').length,
    problems: [...new Set(lines.flatMap(({ kind, note }) => (kind === 'Incomplete' ? note! : [])))],
  }))
  const complete = networks.every(({ problems }) => problems.length === 0)
  return { csv: writeCsv([Object.keys(COLUMNS), ...rows]), complete, networks }
}
