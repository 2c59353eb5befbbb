import { decodeEventLog, getAddress, hexToString, isAddressEqual, slice, zeroAddress, type Address } from 'viem'
import { accountAbi } from '../../../../contracts/dist/abi.ts'
import { accountEvent, EVENT_TOPICS, type AccountEvent, type OperationEvent } from '../events.ts'
import { COIN_LOGGER, type MinedLog } from '../logs.ts'
import { tokenRequest } from '../token-calls.ts'
import { loggedTransfers, signedEthTransfers } from '../transfers.ts'
import { APPROVAL_TOPICS, wrappedBy } from './logs.ts'

// From an account's logs to what happened to it. Pure.

export interface Movement {
  direction: 'in' | 'out'
  party: Address | null
  amount: bigint
  /** Null for the chain's coin. */
  contract: Address | null
  tokenId?: bigint
  /** Set if it rests on WETH's `Deposit` or `Withdrawal`, which contracts that are no tokens emit too. */
  wrapping?: true
}

export interface Activity {
  kind: 'sent' | 'received' | 'batch' | 'cancellation' | 'keyChange' | 'created'
  /** The first of its logs. */
  log: MinedLog
  movements: Movement[]
  message: string
  /** Set if the account itself signed it. */
  operation: OperationEvent | null
}

/** Whom the account may have allowed to spend what. Only the contract can tell whether that still holds. */
export interface Grant {
  contract: Address
  spender: Address
  scope: 'amount' | 'all'
}

function kindOf(operation: OperationEvent): Activity['kind'] {
  if (operation.kind === 'transfer') return 'sent'
  return operation.kind === 'batch' && operation.calls.length === 0 ? 'cancellation' : operation.kind
}

function ownActivity(event: AccountEvent, log: MinedLog): Activity {
  if (event.kind === 'created') {
    const movements: Movement[] = [{ direction: 'in', party: null, amount: event.balance, contract: null }]
    return { kind: 'created', log, movements, message: '', operation: null }
  }
  return {
    kind: kindOf(event),
    log,
    movements: signedEthTransfers(event).map(({ to, amount }) => ({
      direction: 'out',
      party: to,
      amount,
      contract: null,
    })),
    message: event.kind === 'transfer' ? hexToString(event.message) : '',
    operation: event,
  }
}

function loggedMovements(account: Address, log: MinedLog): Movement[] {
  return loggedTransfers(log).flatMap(({ from, to, amount, contract, tokenId }): Movement[] => {
    const what = { amount, contract, ...(tokenId !== undefined && { tokenId }) }
    if (amount === 0n || from === to) return []
    if (to === account) return [{ direction: 'in', party: from, ...what }]
    // The coin leaves only by an operation, whose signed fields have told it already.
    return from === account && contract ? [{ direction: 'out', party: to, ...what }] : []
  })
}

function coinReceived(account: Address, { address, topics, data }: MinedLog): Movement[] {
  if (topics[0] !== EVENT_TOPICS.Received || !isAddressEqual(address, account)) return []
  const { sender, amount } = decodeEventLog({ abi: accountAbi, eventName: 'Received', topics, data }).args
  return amount === 0n ? [] : [{ direction: 'in', party: sender, amount, contract: null }]
}

function wrapped(account: Address, log: MinedLog): Movement[] {
  const change = wrappedBy(account, log)
  if (change === 0n) return []
  const contract = getAddress(log.address)
  const [direction, amount] = change > 0n ? (['in', change] as const) : (['out', -change] as const)
  return [{ direction, party: contract, amount, contract, wrapping: true }]
}

/** Some wrappers report a Transfer from or to the zero address as well, which is the same movement. */
function withoutDoubleWrapping(activity: Activity): Activity {
  const minters = new Set(activity.movements.filter(({ party }) => party === zeroAddress).map((it) => it.contract))
  return { ...activity, movements: activity.movements.filter((it) => !it.wrapping || !minters.has(it.contract)) }
}

/** One payment in the chain's coin is logged by up to three witnesses, in this order. */
const WITNESS = { sendingAccount: 0, chain: 1, account: 2 }

interface Witnessed {
  movement: Movement
  witness: number
}

/** A token's claim that it left the account is passed on. Whether to believe it is for the caller to decide. */
export function activitiesOf(account: Address, logs: readonly MinedLog[]): Activity[] {
  const activities: Activity[] = []
  let payment = null as Witnessed | null
  for (const log of logs) {
    const last = activities.at(-1)
    const open = last?.log.transactionHash === log.transactionHash && last.kind !== 'created' ? last : undefined
    const event = accountEvent(log)
    if (event?.account === account) {
      activities.push(ownActivity(event, log))
      payment = null
      continue
    }
    if (event?.kind === 'transfer' && event.receiver === account) {
      const movement: Movement = { direction: 'in', party: event.account, amount: event.amount, contract: null }
      const message = hexToString(event.message)
      activities.push({ kind: 'received', log, movements: [movement], message, operation: null })
      payment = { movement, witness: WITNESS.sendingAccount }
      continue
    }

    const movements = [...coinReceived(account, log), ...loggedMovements(account, log), ...wrapped(account, log)]
    const [first] = movements
    if (!first) continue
    const earlier: Witnessed | null = open ? payment : null
    const witness = isAddressEqual(log.address, COIN_LOGGER) ? WITNESS.chain : WITNESS.account
    payment = first.contract ? null : { movement: first, witness }
    const same = earlier?.movement.party === first.party && earlier.movement.amount === first.amount
    if (payment && same && earlier.witness < witness) continue
    const kind = first.direction === 'in' ? 'received' : 'sent'
    if (open) open.movements.push(...movements)
    else activities.push({ kind, log, movements, message: '', operation: null })
  }
  return activities.map(withoutDoubleWrapping)
}

/** Whom an operation pays, by its signed fields alone: no log can add to that. */
export function payeesOf(operation: OperationEvent): Address[] {
  if (operation.kind !== 'batch') return operation.kind === 'transfer' ? [operation.receiver] : []
  return operation.calls.flatMap(({ to, data }) => {
    const request = tokenRequest(data)
    return data === '0x' ? to : request?.kind === 'transfer' ? request.to : []
  })
}

export function grantsOf(account: Address, logs: readonly MinedLog[]): Grant[] {
  return logs.flatMap(({ address, topics }) => {
    const scope = (['amount', 'all'] as const).find((kind) => APPROVAL_TOPICS[kind] === topics[0])
    // ERC-721's approval of one token has a fourth topic, and ends when the token moves.
    if (!scope || topics.length !== 3 || getAddress(slice(topics[1]!, 12)) !== account) return []
    return { contract: getAddress(address), spender: getAddress(slice(topics[2]!, 12)), scope }
  })
}
