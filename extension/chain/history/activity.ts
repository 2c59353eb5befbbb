import { decodeEventLog, getAddress, hexToString, isAddressEqual, slice, type Address } from 'viem'
import { accountAbi } from '../../../contracts/dist/abi.ts'
import { accountEvent, EVENT_TOPICS, type AccountEvent, type OperationEvent } from '../events.ts'
import type { MinedLog } from '../logs.ts'
import { tokenRequest } from '../verify/calls.ts'
import { loggedTransfers, signedEthTransfers } from '../verify/transfers.ts'
import { APPROVAL_TOPICS } from './logs.ts'

// From an account's logs to what happened to it. Pure.

export interface Movement {
  direction: 'in' | 'out'
  party: Address | null
  amount: bigint
  /** Null for ETH. */
  contract: Address | null
  tokenId?: bigint
}

export interface Activity {
  kind: 'sent' | 'received' | 'batch' | 'keyChange' | 'created'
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

function ownActivity(event: AccountEvent, log: MinedLog): Activity {
  if (event.kind === 'created') {
    const movements: Movement[] = [{ direction: 'in', party: null, amount: event.balance, contract: null }]
    return { kind: 'created', log, movements, message: '', operation: null }
  }
  return {
    kind: event.kind === 'transfer' ? 'sent' : event.kind,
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

/**
 * Any contract can claim that tokens left any address, and scammers do so to plant look-alike payees. Outside the
 * account's own operations, such a claim counts only for a contract that `mayDebit`.
 */
function tokenMovements(account: Address, log: MinedLog, mayDebit: boolean): Movement[] {
  return loggedTransfers(log).flatMap(({ from, to, amount, contract, tokenId }): Movement[] => {
    const what = { amount, contract, ...(tokenId !== undefined && { tokenId }) }
    if (amount === 0n || from === to) return []
    if (to === account) return [{ direction: 'in', party: from, ...what }]
    return from === account && mayDebit ? [{ direction: 'out', party: to, ...what }] : []
  })
}

function ethReceived(account: Address, { address, topics, data }: MinedLog): Movement[] {
  if (topics[0] !== EVENT_TOPICS.Received || !isAddressEqual(address, account)) return []
  const { sender, amount } = decodeEventLog({ abi: accountAbi, eventName: 'Received', topics, data }).args
  return amount === 0n ? [] : [{ direction: 'in', party: sender, amount, contract: null }]
}

/** `trusted` tells the contracts whose word is taken that tokens left the account without an operation. */
export function activitiesOf(
  account: Address,
  logs: readonly MinedLog[],
  trusted: (contract: Address) => boolean,
): Activity[] {
  const activities: Activity[] = []
  /** A Twofold payment is announced by its sender's event. If this account exists, it then logs the same ETH. */
  let announced: Movement | null = null
  for (const log of logs) {
    const last = activities.at(-1)
    const open = last?.log.transactionHash === log.transactionHash && last.kind !== 'created' ? last : undefined
    const event = accountEvent(log)
    if (event?.account === account) {
      activities.push(ownActivity(event, log))
      continue
    }
    if (event?.kind === 'transfer' && event.receiver === account) {
      announced = { direction: 'in', party: event.account, amount: event.amount, contract: null }
      activities.push({
        kind: 'received',
        log,
        movements: [announced],
        message: hexToString(event.message),
        operation: null,
      })
      continue
    }

    const mayDebit = !!open?.operation || trusted(getAddress(log.address))
    const movements = [...ethReceived(account, log), ...tokenMovements(account, log, mayDebit)]
    const [first] = movements
    if (!first) continue
    const echo = open && !first.contract && first.party === announced?.party && first.amount === announced.amount
    announced = null
    if (echo) continue
    if (open) open.movements.push(...movements)
    else
      activities.push({
        kind: first.direction === 'in' ? 'received' : 'sent',
        log,
        movements,
        message: '',
        operation: null,
      })
  }
  return activities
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
