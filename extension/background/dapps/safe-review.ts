import { decodeFunctionData, encodeFunctionData, hexToString, parseAbi, slice, zeroAddress, type Hex } from 'viem'
import { probe, reading, view, type Question } from '../../core/chain/probe.ts'
import { simulateCalls } from '../../core/chain/simulate.ts'
import { formatAmount } from '../../core/input/amount.ts'
import type { Standing } from '../accounts/standing.ts'
import type { Namer } from './assets.ts'
import { balanceChanges } from './changes.ts'
import { describeCall } from './describe-call.ts'
import { rightsOfCalls } from './rights.ts'
import { APPROVE_HASH, EXECUTE, type SafeCall, type SafeTransaction } from './safe-transaction.ts'
import { fieldsOf } from './typed-data.ts'
import type { CallView, SafeView } from './views.ts'

// What the approval window shows of a Safe's transaction.

/** A longer batch is listed, but not simulated: a node without `eth_simulateV1` takes two requests for each call. */
const MAX_SIMULATED = 50

const viewsAbi = parseAbi([
  'function VERSION() view returns (string)',
  'function nonce() view returns (uint256)',
  'function getThreshold() view returns (uint256)',
  'function isOwner(address) view returns (bool)',
])

const settingsAbi = parseAbi([
  'function addOwnerWithThreshold(address Owner, uint256 Threshold)',
  'function removeOwner(address, address Owner, uint256 Threshold)',
  'function swapOwner(address, address Removed, address Added)',
  'function changeThreshold(uint256 Threshold)',
  'function enableModule(address Module)',
  'function disableModule(address, address Module)',
  'function setGuard(address Guard)',
  'function setModuleGuard(address Guard)',
  'function setFallbackHandler(address Handler)',
])

const SETTINGS: Record<(typeof settingsAbi)[number]['name'], string> = {
  addOwnerWithThreshold: 'Add an owner',
  removeOwner: 'Remove an owner',
  swapOwner: 'Replace an owner',
  changeThreshold: 'Change how many owners must sign',
  enableModule: 'Add a module, which can spend without any owner',
  disableModule: 'Remove a module',
  setGuard: 'Set a guard, which can block every transaction',
  setModuleGuard: 'Set a guard for the modules',
  setFallbackHandler: 'Set the fallback handler, which can sign messages for the Safe',
}

const DELEGATED =
  'It runs another contract’s code as the Safe itself (a delegate call). That code can take all that the Safe holds, and replace its owners.'
const ACTS_FOR_ANOTHER =
  'It approves or executes a transaction of another Safe, and Twofold cannot show what that one does. It may empty that Safe.'
const CHANGES_CONTROL = 'It changes who controls the Safe. Check each address with the other owners.'

function settingWords(data: Hex): Pick<CallView, 'title' | 'fields'> {
  if (data === '0x') return { title: 'Do nothing, which rejects other transactions of this number', fields: [] }
  try {
    const { functionName, args } = decodeFunctionData({ abi: settingsAbi, data })
    const { inputs } = settingsAbi.find(({ name }) => name === functionName)!
    const named = inputs.flatMap((input, i) => ('name' in input ? [[input.name, args[i]]] : []))
    return { title: SETTINGS[functionName], fields: fieldsOf(Object.fromEntries(named)) }
  } catch {
    return { title: `Change the Safe in a way that Twofold cannot read (${data.slice(0, 10)})`, fields: [] }
  }
}

async function callView({ safe }: SafeTransaction, call: SafeCall, name: Namer, coin: string): Promise<CallView> {
  const { to, value, data, isDelegated } = call
  if (isDelegated) return { to, value: 0n, data, title: 'Hand the Safe to another contract’s code', fields: [] }
  return to === safe ? { to, value, data, ...settingWords(data) } : describeCall(call, safe, name, coin)
}

async function refundDanger({ refund }: SafeTransaction, name: Namer, coin: string): Promise<string | false> {
  const { baseGas, gasPrice, gasToken, refundReceiver } = refund
  if (gasPrice === 0n) return false
  const payee = refundReceiver === zeroAddress ? 'whoever executes it' : refundReceiver
  const token = gasToken === zeroAddress ? { symbol: coin, decimals: 18 } : (await name(gasToken)).token
  const amount = (value: bigint): string =>
    token ? `${formatAmount(value, token.decimals)} ${token.symbol}` : `${value} units of the token ${gasToken}`
  return `The Safe also pays ${payee} for gas: up to ${amount(baseGas * gasPrice)}, and ${amount(100_000n * gasPrice)} for every 100,000 gas used. The balance changes leave that out.`
}

async function readSafe({ client, head, account }: Standing, { safe }: SafeTransaction) {
  const number = (data: Hex): Question<bigint | null> => reading(view(safe, data), (word) => word && BigInt(word))
  const callOf = (functionName: 'VERSION' | 'nonce' | 'getThreshold'): Hex =>
    encodeFunctionData({ abi: viewsAbi, functionName })
  return probe(client, head, {
    version: reading(view(safe, callOf('VERSION'), 3), (text) => text && hexToString(slice(text, 64, 69))),
    next: number(callOf('nonce')),
    threshold: number(callOf('getThreshold')),
    isOwner: number(encodeFunctionData({ abi: viewsAbi, functionName: 'isOwner', args: [account.address] })),
  })
}

/** Why the signature that is asked for may be of no use. */
function doubtsOf(standing: Standing, nonce: bigint, found: Awaited<ReturnType<typeof readSafe>>): (string | false)[] {
  const { version, next, isOwner } = found
  return [
    !isOwner && 'This account is not an owner of that Safe now. The signature would count if it became one.',
    next !== null && nonce < next && `The Safe has used number ${nonce} already, so this can never run.`,
    standing.account.version === 1 &&
      /^1\.[0-4]\./.test(version ?? '') &&
      `A Safe ${version} cannot check the signature of a version 1 account. Approve on chain, or use a version 2 account.`,
  ]
}

/** Unless it may `askNode`, the calls are only put into words. */
export async function safeView(
  standing: Standing,
  transaction: SafeTransaction,
  name: Namer,
  askNode = true,
): Promise<SafeView> {
  const { safe, calls, nonce } = transaction
  const { coin } = standing.network
  const isDelegated = calls.some((call) => call.isDelegated)
  const maySimulate = askNode && !isDelegated && calls.length <= MAX_SIMULATED
  const [found, simulation, views] = await Promise.all([
    askNode ? readSafe(standing, transaction) : null,
    maySimulate ? simulateCalls(standing.client, safe, calls) : null,
    Promise.all(calls.map((call) => callView(transaction, call, name, coin))),
  ])
  const results = simulation?.inOrder ? simulation.results : []
  const logs = results.map((result) => ('logs' in result ? result.logs : []))
  const failed = results.find((result) => 'failure' in result)
  const isSafe = !!found?.threshold && found.next !== null
  const dangers = [
    isDelegated && DELEGATED,
    calls.some(({ to, data }) => to === safe && data !== '0x') && CHANGES_CONTROL,
    calls.some(({ data }) => data.startsWith(APPROVE_HASH) || data.startsWith(EXECUTE)) && ACTS_FOR_ANOTHER,
    await refundDanger(transaction, name, coin),
  ]
  const doubts = [
    !!found && !isSafe && 'No Safe answers at this address now, so Twofold cannot tell what will be done with this.',
    ...(isSafe && nonce !== null ? doubtsOf(standing, nonce, found) : []),
    !!failed && `As things stand, it would fail: ${failed.failure}`,
  ]
  return {
    address: safe,
    threshold: isSafe ? found.threshold : null,
    nonce,
    calls: views,
    rights: await rightsOfCalls(safe, calls, logs, name),
    changes: simulation?.inOrder && !failed ? await balanceChanges(safe, logs.flat(), name) : null,
    dangers: dangers.filter((text) => text !== false),
    doubts: doubts.filter((text) => text !== false),
  }
}
