import { TwofoldError } from '../../../core/base/errors.ts'
import { paymentCall } from '../../../core/chain/tokens.ts'
import { InputError } from '../../../core/input/errors.ts'
import { choiceOf } from '../../../core/protocol/keys.ts'
import { weakeningWarning } from '../../../core/protocol/strength.ts'
import { contractVersion } from '../../../core/protocol/versions.ts'
import { feeAddressOf, needsBackup } from '../../accounts/accounts.ts'
import { BACKUP_FIRST } from '../../accounts/notices.ts'
import { standingOf, type Standing } from '../../accounts/standing.ts'
import type { KeyRecord } from '../../vault/contents.ts'
import { cargoOf, leftBehind, listed, type Parcel } from './cargo.ts'
import { planSetUpNetwork } from './funding.ts'
import { openFromAccount, openRows } from './open-rows.ts'
import { batchOf, requireKeys, withOperation } from './operation-step.ts'
import {
  blocker,
  join,
  NOTHING,
  warning,
  type Findings,
  type IntentOf,
  type Situation,
  type StepsPlan,
} from './plan.ts'
import { withGasMoved } from './rotation.ts'

// From an account of version 1 to one of version 2: the set-up, one operation that carries everything, and the gas.

type Destination = Pick<Standing, 'account' | 'contracts'> & { inForce: KeyRecord }

async function destinationOf({ wallet, network, account: old }: Situation, accountId: string): Promise<Destination> {
  const { account, contracts, inForce } = await standingOf(wallet, accountId, network.chainId)
  if (contractVersion(old.version).hasTerms || !contractVersion(account.version).hasTerms) {
    throw new InputError('A move goes from an account of version 1 to one of version 2.')
  }
  if (needsBackup(account)) throw new TwofoldError(BACKUP_FIRST.text)
  if (inForce) return { account, contracts, inForce }
  throw new TwofoldError(`This wallet does not hold the keys that rule ${account.name} here. Choose another account.`)
}

/** Funds go only where they can leave again. This throws if the network cannot be set up. */
async function setUpFor(situation: Situation, destination: Destination): Promise<StepsPlan> {
  if (destination.contracts === 'ready') return NOTHING
  const plan = await planSetUpNetwork({ ...situation, ...destination }, { kind: 'setUpNetwork' })
  const text = `${situation.network.name} lacks the contracts of ${destination.account.name}, so they are deployed first. Nothing moves until they are there.`
  return join(warning({ code: 'other', text }), plan)
}

async function coinsOf(situation: Situation, { account }: Destination): Promise<Parcel[]> {
  const to = account.address
  const amount = (await situation.balanceOf(situation.account.address)) - (await openFromAccount(situation, null))
  const parcel = { payment: { to, amount, token: null }, call: paymentCall(null, to, amount), isAdded: true }
  return amount > 0n ? [{ ...parcel, name: `The transfer of ${situation.network.coin}` }] : []
}

async function carrying(situation: Situation, parcels: readonly Parcel[]): Promise<StepsPlan> {
  if (parcels.length === 0) return NOTHING
  const description = { title: 'Move the account', payments: parcels.map(({ payment }) => payment) }
  const calls = parcels.map(({ call }) => call)
  return withOperation(situation, NOTHING, description, batchOf(situation, calls), {
    names: parcels.map(({ name }) => name),
  })
}

interface Load {
  parcels: readonly Parcel[]
  plan: StepsPlan
}

/**
 * The load with as many of `more` as go through with it. A transfer that passed alone may still refuse a contract, need
 * what another takes, or be one too many. Halving finds it in a few trials.
 */
async function loaded(situation: Situation, load: Load, more: readonly Parcel[]): Promise<Load> {
  if (more.length === 0) return load
  const parcels = [...load.parcels, ...more]
  const plan = await carrying(situation, parcels)
  if (!plan.blockers.some(({ code }) => code === 'will-fail' || code === 'too-large')) return { parcels, plan }
  if (more.length === 1) return load
  const half = Math.ceil(more.length / 2)
  return loaded(situation, await loaded(situation, load, more.slice(0, half)), more.slice(half))
}

/** What the user should know of any move, whatever the account holds. */
async function remarks(situation: Situation, destination: Destination, carried: readonly Parcel[]): Promise<Findings> {
  const { account, network } = situation
  const isBusy = (await openRows(situation)).some(({ summary }) => summary.from === account.address)
  const strangers = new Set(carried.flatMap(({ isAdded, payment }) => (isAdded ? [] : payment.token!.symbol)))
  const texts = [
    weakeningWarning(choiceOf(requireKeys(situation).keys), choiceOf(destination.inForce.keys)),
    isBusy && 'Payments that are still open keep what they need. If one does not go through, that stays behind.',
    strangers.size > 0 &&
      `Found in the history, and not added by you: ${listed([...strangers])}. Anyone can give a token any name.`,
  ]
  const stays = `These stay with the old account: allowances, positions in other contracts, connected sites, and all that is not on ${network.name}. Its address keeps receiving, so give your payers the new one.`
  return join(
    ...texts.flatMap((text) => (text ? warning({ code: 'other', text }) : [])),
    warning({ code: 'stays', text: stays }),
  )
}

export async function planMove(situation: Situation, { to, found, moveGas }: IntentOf<'move'>): Promise<StepsPlan> {
  const destination = await destinationOf(situation, to)
  const cargo = await cargoOf(situation, destination.account.address, found)
  const coins = await coinsOf(situation, destination)
  const load = await loaded(situation, { parcels: coins, plan: await carrying(situation, coins) }, cargo.parcels)
  const unfit = cargo.parcels.filter((parcel) => !load.parcels.includes(parcel)).map(({ name }) => name)
  const moved = join(
    cargo.found,
    leftBehind(unfit, 'the operation would fail or be too large with it'),
    load.parcels.length > 0 ? await setUpFor(situation, destination) : NOTHING,
    load.plan,
    await remarks(situation, destination, load.parcels),
  )
  const [oldFeeAddress, newFeeAddress] = [situation.feeAddress, feeAddressOf(destination.inForce)]
  const movesGas = moveGas && situation.route.stepsMayFollow && oldFeeAddress !== newFeeAddress
  const plan = movesGas ? await withGasMoved(situation, moved, oldFeeAddress, newFeeAddress) : moved
  return plan.steps.length > 0 ? plan : join(plan, blocker({ code: 'balance', text: 'There is nothing to move.' }))
}
