import { getAddress, hexToString, isAddressEqual, slice, zeroAddress, type Address } from 'viem'
import type { AccountNote, CreatedEvent } from '../../protocol/records.ts'
import { accountEvent, notesAmong, receivedIn, type OperationEvent } from '../events.ts'
import { COIN_LOGGER, type MinedLog } from '../logs.ts'
import { repaymentOf, requestedMovement, signedCoinMovements } from '../movement-calls.ts'
import { loggedMovements, withoutDoubleWrapping, wrappedMovements, type Reported } from '../movement-logs.ts'
import { movementId, type Movement } from '../movement.ts'
import { PERMIT2, PERMIT2_TOPICS } from '../permit2.ts'
import { purposeOf, type Purpose } from '../verify/purpose.ts'
import { APPROVAL_TOPICS } from './logs.ts'

// From an account's logs to what happened to it. Pure.

export interface Activity {
  kind: 'sent' | 'received' | 'created' | Exclude<Purpose, 'transfer'>
  /** The first of its logs. */
  log: MinedLog
  /** Each is to or from the account. What it held at its creation comes from the zero address. */
  movements: Reported[]
  message: string
  /** Set if the account itself signed it. */
  operation: OperationEvent | null
}

/** Whom the account may have allowed to spend what. Only the contract can tell whether that still holds. */
export interface Grant {
  contract: Address
  spender: Address
  /** With `permit2`, `contract` is the token, and Permit2 keeps the allowance. */
  scope: 'amount' | 'all' | 'permit2'
}

function kindOf(operation: OperationEvent): Activity['kind'] {
  const purpose = purposeOf(operation)
  return purpose === 'transfer' ? 'sent' : purpose
}

function ownActivity(event: CreatedEvent | OperationEvent, log: MinedLog): Activity {
  if (event.kind === 'created') {
    const movements: Movement[] = [{ from: zeroAddress, to: event.account, amount: event.balance, contract: null }]
    return { kind: 'created', log, movements, message: '', operation: null }
  }
  return {
    kind: kindOf(event),
    log,
    movements: signedCoinMovements(event),
    message: event.kind === 'transfer' ? hexToString(event.message) : '',
    operation: event,
  }
}

/** Adds what the account logs apart from an operation's event. The repayment is paid last, and so comes last. */
function completed(activity: Activity, notes: readonly AccountNote[]): Activity {
  const { operation } = activity
  const movements = withoutDoubleWrapping(activity.movements)
  if (!operation) return { ...activity, movements }
  const repayment = repaymentOf(operation, notes)
  const voided = notes.filter((note) => note.kind === 'voided').find(({ nonce }) => nonce === operation.nonce)
  return {
    ...activity,
    movements: repayment?.amount ? [...movements, repayment] : movements,
    operation: voided ? { ...operation, voidsFrom: voided.first } : operation,
  }
}

/** The coin leaves only by an operation, whose signed fields have told it already. */
function ownMovements(account: Address, log: MinedLog): Movement[] {
  return loggedMovements(log).filter(
    ({ from, to, amount, contract }) =>
      amount > 0n && from !== to && (to === account || (from === account && contract)),
  )
}

function coinReceived(account: Address, log: MinedLog): Movement[] {
  const received = isAddressEqual(log.address, account) && receivedIn(log)
  if (!received) return []
  const { sender, amount } = received
  return amount === 0n ? [] : [{ from: sender, to: account, amount, contract: null }]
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
    if (event?.kind === 'keysShown') continue
    if (event?.account === account) {
      activities.push(ownActivity(event, log))
      payment = null
      continue
    }
    if (event?.kind === 'transfer' && event.receiver === account) {
      const movement: Movement = { from: event.account, to: account, amount: event.amount, contract: null }
      const message = hexToString(event.message)
      activities.push({ kind: 'received', log, movements: [movement], message, operation: null })
      payment = { movement, witness: WITNESS.sendingAccount }
      continue
    }

    const movements = [...coinReceived(account, log), ...ownMovements(account, log), ...wrappedMovements(account, log)]
    const [first] = movements
    if (!first) continue
    const earlier: Witnessed | null = open ? payment : null
    const witness = isAddressEqual(log.address, COIN_LOGGER) ? WITNESS.chain : WITNESS.account
    payment = first.contract ? null : { movement: first, witness }
    if (earlier && earlier.witness < witness && movementId(earlier.movement) === movementId(first)) continue
    const kind = first.to === account ? 'received' : 'sent'
    if (open) open.movements.push(...movements)
    else activities.push({ kind, log, movements, message: '', operation: null })
  }
  const notes = notesAmong(logs, account)
  return activities.map((activity) => completed(activity, notes))
}

/** Whom an operation pays, by its signed fields alone: no log can add to that. */
export function payeesOf(operation: OperationEvent): Address[] {
  if (operation.kind !== 'batch') return operation.kind === 'transfer' ? [operation.receiver] : []
  return operation.calls.flatMap((call) =>
    call.data === '0x' ? call.to : (requestedMovement(operation.account, call)?.to ?? []),
  )
}

export function grantsOf(account: Address, logs: readonly MinedLog[]): Grant[] {
  return logs.flatMap(({ address, topics }): Grant | [] => {
    const named = (position: number): Address => getAddress(slice(topics[position]!, 12))
    if (isAddressEqual(address, PERMIT2) && PERMIT2_TOPICS.includes(topics[0]!) && topics.length === 4) {
      return named(1) === account ? { contract: named(2), spender: named(3), scope: 'permit2' } : []
    }
    const scope = (['amount', 'all'] as const).find((kind) => APPROVAL_TOPICS[kind] === topics[0])
    // ERC-721's approval of one token has a fourth topic, and ends when the token moves.
    if (!scope || topics.length !== 3 || named(1) !== account) return []
    return { contract: getAddress(address), spender: named(2), scope }
  })
}
